// Runs a program at growing sizes, on generated inputs, and names the classes of its work and span.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/analysis/classify.hpp"

namespace pram {

// A budget counts and never times, so a sweep gives the same table on every machine. A unit of work or a
// generated cell costs 1, and a step costs this much.
constexpr std::int64_t budget_per_step = 50;

struct SweepPlan {
  std::vector<std::int64_t> sizes;  // if empty: the powers of two from `smallest` to `largest`
  std::int64_t smallest = 2, largest = 1 << 20;
  std::int64_t budget = 150'000'000;  // the sweep ends before a size that would pass it; 0 for none
  int seeds = 0;  // runs at each size; 0 for one, or several if the counts depend on the seed
  // Makes the options of one run from a copy that has its size and seed. The default generates the inputs.
  std::function<void(Options&)> prepare;
  // Sees the first run at each size, if it succeeded.
  std::function<void(const Options&, const Result&)> on_run;
};

// Means over the runs at one size and one P.
struct SweepRow {
  std::int64_t size = 0;
  int runs = 0;
  double work = 0, span = 0, time = 0, cost = 0, processors = 0, live_processor_steps = 0;
  double seconds = 0;
};

struct SweepFailure {
  std::int64_t size = 0;
  std::optional<std::int64_t> processors;
  std::uint64_t seed = 0;
  Result result;
};

struct SizeSweep {
  std::vector<SweepRow> rows;
  Classification work, span;
  bool out_of_budget = false;
  std::optional<SweepFailure> failure;  // the run that ended the sweep, if its status was not `ok`
};

SizeSweep sweep_sizes(const Program& program, const Options& options, const SweepPlan& plan = {});

}  // namespace pram
