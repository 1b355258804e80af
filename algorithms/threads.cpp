#include "algorithms/threads.hpp"

#include <atomic>
#include <utility>

#include "algorithms/scheduler.hpp"

namespace pram::inline kernels {
namespace {

thread_local int most_threads = 1;

// oneTBB orders the start and end of the work already. These say so in a way that ThreadSanitizer can see.
struct Fork {
  const std::function<void()>* work;
  std::atomic<bool> started = false;
  std::atomic<int> finished = 0;
};

void join_in(void* argument) {
  Fork& fork = *static_cast<Fork*>(argument);
  static_cast<void>(fork.started.load(std::memory_order_acquire));
  (*fork.work)();
  fork.finished.fetch_add(1, std::memory_order_release);
}

}  // namespace

int take_thread_count() { return std::exchange(most_threads, 1); }

namespace impl {

int thread_count(Execution execution, std::size_t pieces) {
  if (pieces <= 1 || execution.threads == 1) return 1;
  const int available = available_threads();
  const int allowed = execution.threads > 0 ? std::min(execution.threads, available) : available;
  return static_cast<int>(std::min<std::size_t>(allowed, pieces));
}

void on_threads(int threads, const std::function<void()>& work) {
  if (threads == 1) return work();
  most_threads = std::max(most_threads, threads);
  Fork fork{&work};
  fork.started.store(true, std::memory_order_release);
  schedule(threads, join_in, &fork);
  static_cast<void>(fork.finished.load(std::memory_order_acquire));
}

void for_each_tile(const Tiling& tiling, int threads, const std::function<void(std::size_t, Range)>& work) {
  const std::size_t count = tiling.count();
  // Neighbouring tiles go to one thread, for the prefetcher's sake, in batches small enough to share fairly.
  const Tiling batches{count, std::max<std::size_t>(1, count / (32 * threads))};
  std::atomic<std::size_t> claimed = 0;
  on_threads(threads, [&] {
    for (std::size_t batch = claimed++; batch < batches.count(); batch = claimed++) {
      for (std::size_t tile = batches[batch].begin; tile < batches[batch].end; ++tile)
        work(tile, tiling[tile]);
    }
  });
}

}  // namespace impl
}  // namespace pram::inline kernels
