#include "algorithms/benchmark/stopwatch.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

namespace pram::benchmark {
namespace {

constexpr int kTurns = 5;
constexpr double kShortestSample = 20e-6;  // about a thousand readings of the clock
// A call may owe most of its time to one interruption, so it gets further turns while they cost less than
// this.
constexpr double kSecondsForRetries = 0.1;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Record {
  double best = std::numeric_limits<double>::infinity();
  double spent = 0;
  long calls_per_sample = 1;

  void sample(const Task& task) {
    const double before_reset = now();
    if (task.reset) task.reset();
    const double start = now();
    for (long call = 0; call < calls_per_sample; ++call) task.run();
    const double end = now();
    best = std::min(best, std::max(end - start, 1e-9) / calls_per_sample);
    spent += std::max(end - before_reset, 1e-9);
    if (!task.reset && end - start < kShortestSample) calls_per_sample *= 2;
  }
};

}  // namespace

double time_once(const Task& task) {
  Record record;
  record.sample(task);
  return record.best;
}

std::vector<double> best_times(const std::vector<Task>& tasks, double seconds) {
  std::vector<Record> records(tasks.size());
  for (int turn = 1; turn <= kTurns; ++turn) {
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (!tasks[i].run) continue;
      if (turn == 1 || records[i].best * turn < kSecondsForRetries) records[i].sample(tasks[i]);
      while (records[i].spent < seconds * turn / kTurns) records[i].sample(tasks[i]);
    }
  }
  std::vector<double> times(tasks.size());
  std::transform(records.begin(), records.end(), times.begin(), [](const Record& one) { return one.best; });
  return times;
}

}  // namespace pram::benchmark
