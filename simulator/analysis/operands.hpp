// A program builds the operands of its own fns, so the only way to learn them is to watch it run.
#pragma once

#include <vector>

#include "pram/simulator.hpp"

namespace pram {

// For each of Header::operators, a sample of the values that it is called with.
std::vector<std::vector<Value>> sample_operands(const Program& program, const Options& options);

}  // namespace pram
