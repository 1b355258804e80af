#include "simulator/analysis/exponential.hpp"

#include <algorithm>
#include <cmath>

namespace pram {
namespace {

// The largest that is well below `later`, so that rounding between neighbouring sizes does not count.
const Measurement* well_before(const Measurements& measurements, const Measurement& later) {
  const auto found = std::find_if(measurements.rbegin(), measurements.rend(),
                                  [&](const Measurement& m) { return 4 * m.size <= 3 * later.size; });
  return found == measurements.rend() || found->count <= 0 ? nullptr : &*found;
}

double rate(const Measurement& earlier, const Measurement& later) {
  return std::log(later.count / earlier.count) / static_cast<double>(later.size - earlier.size);
}

}  // namespace

bool is_steep(const Measurements& measurements) {
  const Measurement& last = measurements.back();
  const Measurement* before = well_before(measurements, last);
  return before &&
         last.count / before->count >
             std::pow(static_cast<double>(last.size) / static_cast<double>(before->size), kSteepestPower);
}

// From one stretch to the next, the rate falls by a quarter for any power of n, and rises by a sixth for n!.
std::optional<double> exponential_base(const Measurements& measurements) {
  if (!is_steep(measurements)) return std::nullopt;
  const Measurement &last = measurements.back(), &middle = *well_before(measurements, last);
  const Measurement* first = well_before(measurements, middle);
  if (!first) return std::nullopt;
  const double later = rate(middle, last), earlier = rate(*first, middle);
  if (later < 0.9 * earlier || later > 1.08 * earlier) return std::nullopt;
  return std::exp(later);
}

}  // namespace pram
