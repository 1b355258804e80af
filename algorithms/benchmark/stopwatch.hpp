// Timing calls that take anything from nanoseconds to seconds.
#pragma once

#include <functional>
#include <vector>

namespace pram::benchmark {

struct Task {
  std::function<void()> run;    // without one, the time is infinite
  std::function<void()> reset;  // if there is one, it precedes every call and is not timed
};

double time_once(const Task& task);

// The best time of one call of each task, in seconds. The tasks take turns, so that a passing load falls on
// them alike, until each has had `seconds`. Every task is called at least once.
std::vector<double> best_times(const std::vector<Task>& tasks, double seconds);

}  // namespace pram::benchmark
