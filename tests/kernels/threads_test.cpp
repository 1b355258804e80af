// The threaded paths, on more threads than there are cores, so that some lose theirs in the middle of a tile.
// tools/races.sh runs these under ThreadSanitizer.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <atomic>
#include <chrono>
#include <thread>

#include "algorithms/benchmark/serial.hpp"
#include "algorithms/benchmark/workloads.hpp"
#include "algorithms/tiles.hpp"
#include "tests/kernels/arrays.hpp"

namespace pram::test {
namespace {

constexpr int kManyThreads = 8;

void on_many_threads(const std::function<void()>& work) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, kManyThreads);
  tbb::task_arena(kManyThreads).execute(work);
}

TEST(Threads, EveryBenchmarkedKernelMatchesItsLoop) {
  on_many_threads([] {
    for (const benchmark::Workload& workload : benchmark::workloads()) {
      const benchmark::Measurement found = benchmark::measure(workload, kThreadedLength, {}, 0);
      EXPECT_TRUE(found.kernel.correct) << workload.name;
      EXPECT_GT(found.threads, 1) << workload.name;
    }
  });
}

TEST(Threads, KeepToALimitOnTheWholeProcess) {
  on_many_threads([] {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 3);
    EXPECT_EQ(benchmark::measure(benchmark::workloads()[0], kThreadedLength, {}, 0).threads, 3);
  });
}

TEST(Threads, TheBenchmarkNoticesAContenderThatDoesNothing) {
  const std::array<benchmark::Contender, 1> idle{{{"idle", [](const benchmark::Arrays&) {}}}};
  for (const benchmark::Workload& workload : benchmark::workloads()) {
    EXPECT_FALSE(benchmark::measure(workload, 100, {}, 0, idle).peers[0].correct) << workload.name;
  }
}

TEST(Threads, FloatResultsHaveTheSameBitsOnAnyNumberOfThreads) {
  const auto a = random_fractions<float>(kThreadedLength, 1), b = random_fractions<float>(a.size(), 2);
  const auto starts = random_flags(a.size(), 0.00002, 3);
  const auto results = [&](Execution how) {
    std::vector<float> all(3 * a.size());
    pram::inclusive_scan(a, all, ScanOp::add, how);
    segmented_scan(a, starts, std::span(all).subspan(a.size()), ScanOp::add, how);
    linear_recurrence(a, b, std::span(all).subspan(2 * a.size()), 1, how);
    all.push_back(reduce(a, ScanOp::add, how));
    return all;
  };
  const std::vector<float> alone = results({1});
  on_many_threads([&] {
    for (int threads = 2; threads <= kManyThreads; ++threads) {
      EXPECT_TRUE(same_bits(results({threads, ScanMethod::look_back}), alone));
      EXPECT_TRUE(same_bits(results({threads, ScanMethod::three_phase}), alone));
    }
  });
}

TEST(Threads, ShortArraysAndALimitOfOneStartNone) {
  std::vector<std::int32_t> numbers(kThreadedLength);
  take_thread_count();
  pram::inclusive_scan(std::span(numbers).first(1000), numbers);
  pram::inclusive_scan(numbers, numbers, ScanOp::add, {1, ScanMethod::look_back});
  radix_sort(numbers, Execution{1});
  EXPECT_EQ(take_thread_count(), 1);
}

TEST(Threads, SeveralCallersMayScanInPlaceAtOnce) {
  const auto values = random_numbers<std::int64_t>(kThreadedLength, 1);
  std::vector<std::int64_t> expected(values.size());
  serial::inclusive_scan<std::int64_t>(values, expected);
  const auto scan_often = [&] {
    for (int turn = 0; turn < 10; ++turn) {
      std::vector<std::int64_t> sums = values;
      pram::inclusive_scan(sums, sums);
      EXPECT_TRUE(same_bits(sums, expected));
    }
  };
  std::vector<std::thread> callers;
  callers.reserve(4);
  while (callers.size() < 4) callers.emplace_back(scan_often);
  for (std::thread& caller : callers) caller.join();
}

TEST(Threads, WalkersThatMeetInAMalformedListStillRefuseIt) {
  std::vector<std::int32_t> next = list_through(shuffled_nodes(kThreadedLength, 1)), ranks(next.size());
  // The sum of the links stays as it was.
  for (std::size_t i = 0; i + 1 < next.size(); i += 2) {
    const std::int32_t sum = next[i] + next[i + 1];
    next[i] = sum / 2;
    next[i + 1] = sum - sum / 2;
  }
  on_many_threads([&] { EXPECT_THROW(rank_list(next, ranks), std::invalid_argument); });
}

// A sum in place, in which the first thread to reach tile 0 stands still until another has summarised it too.
struct StalledSum {
  static inline std::atomic<int> visits;

  static std::uint64_t* cells(const impl::ScanJob& job) { return static_cast<std::uint64_t*>(job.out); }

  static impl::Summary summarize(const impl::ScanJob& job, impl::Range range) {
    if (range.begin == 0 && visits.fetch_add(1, std::memory_order_relaxed) == 0) {
      for (int i = 0; i < 30'000 && visits.load(std::memory_order_relaxed) == 1; ++i) pause();
    } else if (range.begin == 0) {
      for (int i = 0; i < 20; ++i) pause();  // long enough for the owner to overwrite the tile, if it may
    }
    return {serial::reduce<std::uint64_t>({cells(job) + range.begin, range.size()})};
  }
  static impl::Summary combine(const impl::ScanJob&, impl::Summary left, impl::Summary right) {
    return {left.value + right.value};
  }
  static std::uint64_t scan(const impl::ScanJob& job, impl::Range range, impl::Summary before, std::size_t) {
    for (std::size_t i = range.begin; i < range.end; ++i) cells(job)[i] = before.value += cells(job)[i];
    return before.value;
  }
  static void pause() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }
};

TEST(Threads, LookBackGoesOnWithoutAThreadThatHasStopped) {
  std::vector<std::uint64_t> sums = random_numbers<std::uint64_t>(1000, 1), expected(sums.size());
  serial::inclusive_scan<std::uint64_t>(sums, expected);
  const impl::ScanKernel kernel{StalledSum::summarize, StalledSum::combine, StalledSum::scan, 8, 8, false};
  const impl::ScanJob job{.values = sums.data(), .out = sums.data(), .size = sums.size()};
  StalledSum::visits = 0;
  on_many_threads([&] { impl::run_scan(kernel, job, {}, {2, ScanMethod::look_back}); });
  EXPECT_EQ(StalledSum::visits, 2);
  EXPECT_TRUE(same_bits(sums, expected));
}

}  // namespace
}  // namespace pram::test
