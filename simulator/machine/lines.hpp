// Arithmetic on values that are lines in the lane number. Where the result is again a line or an interval, a
// few operations on its two ends stand for the whole column, and prove that no lane fails.
#pragma once

#include <optional>

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

// op(a, b) on the lanes from `first` to `last`, or nothing if it has to be computed lane by lane.
std::optional<Lanes> apply_to_lines(Opcode op, Lanes a, Lanes b, Lane first, Lane last);

}  // namespace pram::machine
