// A count that grows more slowly than lg n is a staircase: flat, but for a rise of one round now and then.
// Its class lies in where it rises. From one rise to the next, lg n gains the same for log n, however wide
// the base; it doubles or trebles for log log n; and it explodes for log* n.
#pragma once

#include <vector>

#include "simulator/analysis/classify.hpp"

namespace pram {

// The classes that the rises of `rounds` leave open, each times `step`, and the slowest first. None if it is
// no staircase, or if its one early rise is just a threshold in the program.
std::vector<Growth> staircase_classes(const Measurements& rounds, const Growth& step);

}  // namespace pram
