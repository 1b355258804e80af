// Growth that is faster than the powers of n that formulas are made of.
#pragma once

#include <optional>

#include "simulator/analysis/classify.hpp"

namespace pram {

constexpr double kSteepestPower = 4.5;

// Whether the largest counts rise faster than n^4 does.
bool is_steep(const Measurements& measurements);

// The factor by which the largest counts grow for each 1 that is added to n, if it is steady.
std::optional<double> exponential_base(const Measurements& measurements);

}  // namespace pram
