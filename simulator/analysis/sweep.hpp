// Runs a program at growing sizes, on generated inputs, and names the classes of its work and span.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/analysis/budget.hpp"
#include "simulator/analysis/classify.hpp"

namespace pram {

struct SweepPlan {
  std::vector<std::int64_t> sizes;  // ascending; if empty, the powers of two from `smallest` to `largest`
  std::int64_t smallest = 2, largest = 1 << 20;
  std::int64_t budget = kDefaultBudget;  // the sweep ends before a run that would pass it; 0 for none
  double seconds = 0;                    // of processor time, as a second budget; 0 for none
  int seeds = 0;  // runs for each row; 0 for one, or several if the counts depend on the seed
  // Makes the options of one run from a copy that has its size and seed. The default generates the inputs.
  std::function<void(Options&)> prepare;
  // Sees the first run of each row, if it succeeded.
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

struct Sweep {
  std::vector<SweepRow> rows;
  bool is_random = false;  // the counts depend on the seed
  bool out_of_budget = false;
  bool abandoned_run = false;  // the budget ran out in the middle of a run, which may have had no end
  // Rows that the program does not take: it failed at the smallest sizes, or needed a number to be whole.
  std::vector<SweepFailure> skipped;
  std::optional<SweepFailure> failure;  // the run that ended the sweep, if its status was not `ok`
};

struct SizeSweep : Sweep {
  Classification work, span;
};

SizeSweep sweep_sizes(const Program& program, const Options& options, const SweepPlan& plan = {});

// The class of any column, such as &SweepRow::cost.
Classification classify(const std::vector<SweepRow>& rows, double SweepRow::*count);

// Whether Options::size changes any input or parameter that `options.values` leaves open.
bool has_size(const Program& program, Options options);

// Whether Options::processors changes what the program does, and not only how its steps are scheduled.
bool takes_processors(const Program& program);

std::vector<std::int64_t> powers_of_two(std::int64_t smallest, std::int64_t largest);

}  // namespace pram
