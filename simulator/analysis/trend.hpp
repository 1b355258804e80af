// A plain fact to set against any fit: how the ratio of the counts to a class has moved over the last few
// doublings. The counts are at sizes that double, and there are at least four.
#pragma once

#include "simulator/analysis/classify.hpp"

namespace pram {

// A count over the class's value at its size. It levels off if the count is within the class.
double ratio_to(const Growth& growth, const Measurement& count);

bool stops_rising(const Measurements& counts, const Growth& growth);

// Whether the ratio rises as it would if the counts had a further factor of log n, however small.
bool hides_a_logarithm(const Measurements& counts, const Growth& growth);

// Whether the counts gain less with each doubling, as log n / log log n does, where log n gains the same.
bool bends_below_a_logarithm(const Measurements& counts);

// A best guess, which gives the benefit of the doubt.
bool seems_within(const Measurements& counts, const Growth& bound);

bool has_settled(const Measurements& counts, const Growth& bound);

}  // namespace pram
