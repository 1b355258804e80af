// The judge of growth: it names the class of a count from its values at several sizes, and compares it with a
// bound. Sweeps and marks both rest on it.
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
  int runs = 1;            // `count` is the mean of this many runs
  bool is_random = false;  // the program's counts depend on the seed
};
using Measurements = std::vector<Measurement>;  // their sizes are distinct and ascending

enum class Answer : std::uint8_t { yes, no, undecided };

struct Classification {
  enum class Obstacle : std::uint8_t { no_fit, too_few_sizes, sizes_too_close };

  std::optional<Growth> growth;    // nothing means "undecided"
  std::vector<Growth> candidates;  // the classes that the counts leave open, slowest first; none if none fits
  std::string formula;             // such as "2 n - lg n - 2", if one gives the counts exactly
  std::int64_t formula_from = 0;   // the smallest size at which that was checked
  bool formula_needs_powers = false;     // it is exact at the powers of two, and not at the other sizes
  double base = 0;                       // of exponential growth
  bool is_worse_between = false;         // the powers of two alone would give too low a class
  Obstacle obstacle = Obstacle::no_fit;  // why there are no candidates

  // Does the count grow no faster than `bound`? This can be known where the class itself is not.
  Answer at_most(const Growth& bound) const;
};

// Works best on every power of two from 2 up, each with its size_above(): ten such pairs settle most exact
// counts, whatever their lower-order terms.
Classification classify(const Measurements& measurements);

// The size that stands for all those between a power of two and the next. It is odd, far from both and has
// nearly every bit set, so whatever a program does about awkward sizes, it does there.
inline std::int64_t size_above(std::int64_t power) { return power + power / 2 - 1; }
inline bool is_power_of_two(std::int64_t size) { return size > 0 && (size & (size - 1)) == 0; }

Measurements at_powers(const Measurements& all);
// Each is listed under the power of two below it, since that is what its formula is in.
Measurements between_powers(const Measurements& all);

// For a mark, which cannot be "undecided".
struct BoundCheck {
  Classification found;
  bool is_within = false;   // as found.at_most() says, or failing that, by the trend of the last few sizes
  bool is_settled = false;  // larger sizes are unlikely to change it
  bool is_worse_between = false;
};

BoundCheck check_bound(const Measurements& measurements, const Growth& bound);

}  // namespace pram
