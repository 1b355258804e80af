// Runs a program at one size on more and more processors, and sets its time beside Brent's bound.
#pragma once

#include "simulator/analysis/sweep.hpp"

namespace pram {

struct ProcessorSweep : Sweep {
  std::int64_t size = 0;
  double serial_time = 0;  // this program's, at P = 1
  // Where the line of perfect speed-up meets the most that any P can give: the serial time over the least
  // span. Nothing if more processors do not help.
  std::optional<double> knee;

  double speedup(const SweepRow& row) const { return row.time > 0 ? serial_time / row.time : 1; }
  double efficiency(const SweepRow& row) const { return speedup(row) / row.processors; }
};

// No schedule of whole steps takes longer than this.
inline double brent_bound(const SweepRow& row) { return row.work / row.processors + row.span; }

// The size is `options.size`. `processors` ascends; if it is empty, P doubles from 1 to as many as the
// program can use. The first row is always that of P = 1.
ProcessorSweep sweep_processors(const Program& program, const Options& options,
                                std::vector<std::int64_t> processors, const SweepPlan& plan = {});

// The largest power of two, up to 65,536, at which a whole sweep over P fits the plan's budget.
std::int64_t size_for_processor_sweep(const Program& program, const Options& options, const SweepPlan& plan);

}  // namespace pram
