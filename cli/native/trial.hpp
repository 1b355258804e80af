// Timing a kernel beside its loop, and comparing its output with the simulator's.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "cli/native/native.hpp"

namespace pram::native {

struct Trial {
  std::size_t elements;
  std::function<void()> kernel, loop;  // they may share an output
  std::function<void(Timing&)> check;  // of the kernel's output
};

// Calls the kernel once and checks it, before any loop has run. Then it times the two.
Timing run_trial(const Trial& trial);

// Records the first cell of `simulated` that the kernel's output misses by more than its bound, or at all if
// there are no bounds. Cells that `skipped` flags are not looked at.
template <class T>
void compare(Timing& timing, const Output& simulated, const std::vector<T>& computed,
             const std::vector<double>& bounds = {}, const std::vector<bool>& skipped = {});

// How far two ways to group the same operations can differ: each cell's magnitude, which is what it would be
// if no operand were negative, times 2^-52 for each of its roundings.
std::vector<double> rounding_bounds(std::vector<double> magnitudes, std::size_t roundings);

std::vector<double> absolute(std::span<const double> numbers);

}  // namespace pram::native
