// Runs a program at growing sizes, on generated inputs, and names the classes of its work and span.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/analysis/budget.hpp"
#include "simulator/analysis/classify.hpp"
#include "simulator/inputs/generate.hpp"

namespace pram {

struct SweepPlan {
  std::vector<std::int64_t> sizes;  // ascending; if empty, the powers of two from `smallest` to `largest`
  std::int64_t smallest = 2, largest = 1 << 20;
  std::int64_t budget = kDefaultBudget;  // the sweep ends before a run that would pass it; 0 for none
  double seconds = 0;                    // of processor time, as a second budget; 0 for none
  int seeds = 0;                 // runs for each row; 0 for one, or several if the counts depend on the seed
  std::optional<Growth> serial;  // overrides the program's `#: serial` note
  Unnoted unnoted = Unnoted::keys;  // a program that fails on keys, and not on digits, gets digits
  bool skips_failures = false;      // no failure ends the sweep
  // Makes the options of one run from a copy that has its size and seed. The default generates the inputs.
  std::function<void(Options&)> prepare;
  // Sees the first run of each row, if it succeeded.
  std::function<void(const Options&, const Result&)> on_run;

  // For runs that only support a sweep: a part of its budget, or of the default one, and nothing else of it.
  SweepPlan share(double part) const;
};

// Means over the runs at one size and one P.
struct SweepRow {
  std::int64_t size = 0;
  int runs = 0;
  bool is_random = false;  // the counts depend on the seed, in this row or another
  double work = 0, span = 0, time = 0, cost = 0, processors = 0, live_processor_steps = 0;
  double seconds = 0;
};

struct SweepFailure {
  std::int64_t size = 0;
  std::optional<std::int64_t> processors;
  std::uint64_t seed = 0;
  Result result;

  const Diagnostic& reason() const {
    return result.errors.empty() ? result.violations.front().diagnostic : result.errors.front();
  }
};

struct Sweep {
  std::vector<SweepRow> rows;
  bool is_random = false;  // the counts depend on the seed
  bool out_of_budget = false;
  bool abandoned_run = false;  // the budget ran out in the middle of a run, which may have had no end
  // Rows that the program does not take: it failed at the smallest sizes, or needed a number to be whole.
  std::vector<SweepFailure> skipped;
  std::optional<SweepFailure> failure;          // the run that ended the sweep, if its status was not `ok`
  std::optional<SweepFailure> failure_on_keys;  // the reason, if the rows are on digits
};

struct CountClass {
  struct Untied {
    std::string input;  // the one that was half as long
    Classification when_equal, when_halved;
  };
  std::string name;  // "work", "span", "time" or "live_processor_steps"
  double SweepRow::*count = nullptr;
  Classification found;
  std::optional<Growth> claimed;  // by the program's note, where it was run as that note assumes
  std::optional<Untied> untied;   // why a class that tied sizes gave was withdrawn
};

struct SizeSweep : Sweep {
  // The classes also rest on sizes that were not asked for: the powers of two, and sizes between them.
  std::vector<SweepRow> further_rows;
  std::vector<SweepFailure> further_failures;
  std::vector<std::string> tied_sizes;  // the header's sizes, if there are several: each of them is n
  std::vector<CountClass> classes;      // of the work, the span, and then any others that apply
  std::optional<Growth> serial;

  const Classification& work() const { return classes.at(0).found; }
  const Classification& span() const { return classes.at(1).found; }
  Answer is_work_efficient() const { return serial ? work().at_most(*serial) : Answer::undecided; }
  std::vector<SweepRow> all_rows() const;  // by size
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
