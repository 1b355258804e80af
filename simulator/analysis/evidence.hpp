// Classes for counts that no formula gives exactly, through rounding or chance. Every short formula is
// weighed by Bayes' rule, and a class is named only if its formulas take nearly all the weight.
#pragma once

#include <set>
#include <vector>

#include "simulator/analysis/classify.hpp"

namespace pram {

// Each of `set_aside_choices` is a number of leading measurements that a formula may leave unexplained.
Classification weigh_evidence(const std::vector<Measurement>& measurements,
                              const std::set<std::size_t>& set_aside_choices);

}  // namespace pram
