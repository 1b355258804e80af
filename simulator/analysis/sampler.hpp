// Fills the rows of a sweep, over n or over P, and shares the budget out between rows and seeds.
#pragma once

#include <vector>

#include "simulator/analysis/sweep.hpp"

namespace pram {

struct SweepPoint {
  std::int64_t size = 0;
  std::optional<std::int64_t> processors;
};

std::vector<SweepPoint> points_at(const std::vector<std::int64_t>& sizes, const Options& options);

// Takes the points in order, until one fails or the budget is spent. The plan's own sizes are ignored.
Sweep sample(const Program& program, const Options& options, const SweepPlan& plan,
             const std::vector<SweepPoint>& points);

}  // namespace pram
