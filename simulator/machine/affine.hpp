// Arithmetic on values that are lines in the lane number. Where the result is again a line or an interval, a
// few operations on its two ends stand for the whole column, and prove that no lane fails.
#pragma once

#include <optional>

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

// op(a, b) on the lanes from `first` to `last`, or nothing if it has to be computed lane by lane.
std::optional<Lanes> apply_to_lines(Opcode op, Lanes a, Lanes b, Lane first, Lane last);

// The corners of the rectangle that holds some lanes of a grid.
struct Corners {
  Lane top, bottom, left, right;
  Corners(Lane first, Lane last, Lane width)
      : top(first / width),
        bottom(last / width),
        left(top == bottom ? first % width : 0),
        right(top == bottom ? last % width : width - 1) {}
};

// Likewise where one operand is a grid, and the other a grid or a line.
std::optional<Grid> apply_to_grids(Opcode op, Lanes a, Lanes b, Lane first, Lane last);

// Whether a grid has no value twice on those lanes, as far as its strides show.
bool is_one_to_one(const Grid& grid, Lane first, Lane last);

}  // namespace pram::machine
