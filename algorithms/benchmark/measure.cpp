#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "algorithms/benchmark/stopwatch.hpp"
#include "algorithms/benchmark/workloads.hpp"
#include "algorithms/memory.hpp"

namespace pram::benchmark {
namespace {

constexpr float kRoundingBound = 1e-4F;  // the recurrence's values are of the order of 1

// Ordinary pages, as a caller's vector would have.
class Storage {
 public:
  template <class T>
  std::span<T> allocate(std::size_t size) {
    std::byte* block = blocks_.emplace_back(size * sizeof(T) + impl::kLineBytes).data();
    return {reinterpret_cast<T*>(block + impl::bytes_until(block, impl::kLineBytes)), size};
  }

 private:
  std::vector<std::vector<std::byte>> blocks_;
};

class Trial {
 public:
  Trial(const Workload& workload, std::size_t size, Execution execution) : workload_(workload) {
    for (auto* words : {&arrays_.in, &arrays_.second_in, &arrays_.out, &arrays_.second_out}) {
      *words = storage_.allocate<std::uint32_t>(size);
    }
    arrays_.flags = storage_.allocate<std::uint8_t>(size);
    arrays_.execution = execution;
    workload.generate(arrays_);
  }

  Task task(const Contender& contender) const {
    Task task{[this, contender] { contender.run(arrays_); }};
    if (workload_.sorts)
      task.reset = [this, contender] { (contender.pack ? contender.pack : copy_inputs)(arrays_); };
    return task;
  }

  Task copy_task() const {
    return {[this] { std::memcpy(arrays_.out.data(), arrays_.in.data(), arrays_.in.size_bytes()); }};
  }

  // Runs a contender once, on spoilt outputs. The first contender's outputs are the ones to match.
  Time check(const Contender& contender) {
    for (const auto words : {arrays_.out, arrays_.second_out})
      std::fill(words.begin(), words.end(), 0xDEADBEEF);
    const double seconds = time_once(task(contender));
    if (contender.unpack) contender.unpack(arrays_);
    const auto out = workload_.output_size ? arrays_.out.first(workload_.output_size(arrays_)) : arrays_.out;
    if (!expected_)
      expected_ = {{out.begin(), out.end()}, {arrays_.second_out.begin(), arrays_.second_out.end()}};
    return {seconds, same(out, expected_->first) && same(arrays_.second_out, expected_->second)};
  }

 private:
  using Words = std::vector<std::uint32_t>;

  static void copy_inputs(const Arrays& arrays) {
    std::copy(arrays.in.begin(), arrays.in.end(), arrays.out.begin());
    std::copy(arrays.second_in.begin(), arrays.second_in.end(), arrays.second_out.begin());
  }

  bool same(std::span<std::uint32_t> found, const Words& expected) const {
    return std::equal(found.begin(), found.end(), expected.begin(), [&](std::uint32_t a, std::uint32_t b) {
      if (a == b || !workload_.rounds) return a == b;
      return std::abs(std::bit_cast<float>(a) - std::bit_cast<float>(b)) <= kRoundingBound;
    });
  }

  const Workload& workload_;
  Storage storage_;
  Arrays arrays_;
  std::optional<std::pair<Words, Words>> expected_;
};

}  // namespace

Measurement measure(const Workload& workload, std::size_t size, Execution execution, double seconds,
                    std::span<const Contender> peers) {
  Trial trial(workload, size, execution);
  std::vector<Contender> contenders{{"serial", workload.serial}, {"kernel", workload.kernel}};
  contenders.insert(contenders.end(), peers.begin(), peers.end());

  take_thread_count();
  std::vector<Time> times;
  std::vector<Task> tasks;
  for (const Contender& contender : contenders) {
    times.push_back(trial.check(contender));
    // A call of several seconds needs no second try.
    tasks.push_back(times.back().seconds < 2 * seconds + 1 ? trial.task(contender) : Task{});
  }
  tasks.push_back(trial.copy_task());
  const std::vector<double> best = best_times(tasks, seconds);
  for (std::size_t i = 0; i < times.size(); ++i) times[i].seconds = std::min(times[i].seconds, best[i]);
  return {times[1], times[0], best.back(), {times.begin() + 2, times.end()}, take_thread_count()};
}

}  // namespace pram::benchmark
