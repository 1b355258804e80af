// The functions of n from which the classifier builds formulas.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/analysis/growth.hpp"

namespace pram {

struct Term {
  enum class Role : std::uint8_t {
    common,     // may stand anywhere in a formula
    leading,    // may only lead one
    staircase,  // has a logarithm rounded to whole rounds; may lead, or stand in a short formula
    rival,      // an odd power, there so that no class nearby is named in its place
  };
  Growth growth;
  Role role = Role::common;
  double prior =
      1;  // how often programs have this class, beside the everyday ones; 0 if it takes an exact fit
  double offset = 0;  // of a staircase: it rises where the logarithm + offset passes a whole number
  double base = 2;    // of a staircase of log n, as opposed to one of log log n

  double at(double n) const;
  double rounds(double n) const;  // the height of a staircase
  Growth step() const;            // the class of one of its rounds
};

// Fastest-growing first.
const std::vector<Term>& all_terms();

}  // namespace pram
