// A sweep gives every size in a header the same value, as m = n in `input T[n], Pat[m]`.
#pragma once

#include <string>
#include <vector>

#include "simulator/analysis/sweep.hpp"

namespace pram {

// The header's sizes that Options::size decides, and `param n`.
std::vector<std::string> growing_sizes(const Program& program, Options options);

// Equal sizes can be a special case: a pattern as long as its text fits in one place only. This sweeps again
// with each input in turn at half its length, and withdraws any class that is then exceeded.
void test_tie(const Program& program, const Options& options, const SweepPlan& plan, SizeSweep& sweep);

}  // namespace pram
