// Classes from a ladder: sizes that double, or nearly.
#pragma once

#include <optional>

#include "simulator/analysis/classify.hpp"

namespace pram {

constexpr std::size_t kFewestSizes = 5;

// Whether there are enough sizes, far enough apart, to say anything.
bool is_ladder(const Measurements& rungs);

// `all` may hold further sizes, at which an exact formula is tried too.
Classification classify_ladder(const Measurements& rungs, const Measurements& all = {});

// Nothing unless a formula gives the counts exactly.
std::optional<Classification> classify_ladder_exactly(const Measurements& rungs);

}  // namespace pram
