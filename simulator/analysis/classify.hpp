// Names the growth class of a count from its values at several sizes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/analysis/growth.hpp"

namespace pram {

struct Measurement {
  std::int64_t size = 0;
  double count = 0;
  int runs = 1;  // `count` is the mean of this many runs
};

enum class Answer : std::uint8_t { yes, no, undecided };

struct Classification {
  std::optional<Growth> growth;    // nothing means "undecided"
  std::vector<Growth> candidates;  // the classes that the counts leave open, slowest first; none if none fits
  std::string formula;             // such as "2 n - lg n - 2", if one gives the counts exactly
  std::int64_t formula_from = 0;   // the smallest size at which that was checked

  // Does the count grow no faster than `bound`? This can be known where the class itself is not.
  Answer at_most(const Growth& bound) const;
};

// Works best on every power of two from 2 up: ten of them settle most exact counts, whatever their
// lower-order terms, and fewer than five settle nothing. The sizes must be distinct and ascending.
Classification classify(const std::vector<Measurement>& measurements);

}  // namespace pram
