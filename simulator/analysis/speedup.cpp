#include "simulator/analysis/speedup.hpp"

#include <algorithm>

#include "simulator/analysis/sampler.hpp"

namespace pram {
namespace {

// For runs that only prepare a sweep.
SweepPlan scouting(const SweepPlan& plan, std::int64_t share) {
  return {.budget = plan.budget == 0 ? 0 : plan.budget / share + 1,
          .seconds = plan.seconds / static_cast<double>(share),
          .seeds = 1,
          .unnoted = plan.unnoted,
          .prepare = plan.prepare};
}

// The run with as many processors as the program can use: its peak, or one for each cell if it asks for P.
std::optional<SweepRow> widest_run(const Program& program, const Options& options, const SweepPlan& plan) {
  const SweepPoint point{options.size.value_or(0), takes_processors(program) ? options.size : std::nullopt};
  const Sweep sweep = sample(program, options, scouting(plan, 1), {point});
  return sweep.rows.empty() ? std::nullopt : std::optional(sweep.rows.front());
}

std::optional<double> find_knee(const ProcessorSweep& sweep, const std::optional<SweepRow>& widest) {
  double least_span = sweep.rows.front().span;
  for (const SweepRow& row : sweep.rows) least_span = std::min(least_span, row.span);
  if (widest && widest->span < 0.5 * least_span) least_span = widest->span;
  if (least_span == 0 || sweep.serial_time < 2 * least_span) return std::nullopt;
  return sweep.serial_time / least_span;
}

}  // namespace

ProcessorSweep sweep_processors(const Program& program, const Options& options,
                                std::vector<std::int64_t> processors, const SweepPlan& plan) {
  const std::int64_t size = options.size.value_or(0);
  const std::optional<SweepRow> widest = widest_run(program, options, plan);
  if (processors.empty()) {
    const std::int64_t peak = widest ? static_cast<std::int64_t>(widest->processors) : 0;
    processors = powers_of_two(1, std::max(size, peak));
  }
  std::vector<SweepPoint> points = {{size, 1}};
  for (const std::int64_t count : processors) {
    if (count > 1) points.push_back({size, count});
  }
  ProcessorSweep sweep{sample(program, options, plan, points), size};
  if (!sweep.skipped.empty() && sweep.skipped.front().processors == 1) {
    return {{.failure = sweep.skipped.front()}, size};
  }
  if (sweep.rows.empty()) return sweep;
  sweep.serial_time = sweep.rows.front().time;
  sweep.knee = find_knee(sweep, widest);
  return sweep;
}

std::int64_t size_for_processor_sweep(const Program& program, const Options& options, const SweepPlan& plan) {
  constexpr std::int64_t kSmallest = 16, kLargest = 65536, kRowsExpected = 16;
  std::vector<SweepPoint> points;
  for (const std::int64_t size : powers_of_two(kSmallest, kLargest)) points.push_back({size, 1});
  const Sweep sweep = sample(program, options, scouting(plan, kRowsExpected), points);
  return sweep.rows.empty() ? kSmallest : sweep.rows.back().size;
}

}  // namespace pram
