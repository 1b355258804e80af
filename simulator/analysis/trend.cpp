#include "simulator/analysis/trend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "simulator/analysis/least_squares.hpp"

namespace pram {
namespace {

constexpr std::size_t kDriftDoublings = 4;
// A further factor of log n drifts by 1.4 up to n = 16384. A negative lower-order term drifts by about 1.1.
constexpr double kSlightDrift = 1.03, kClearDrift = 1.25;

// The ratio to the bound, `back` doublings before the last.
double ratio_back(const Measurements& counts, const Growth& bound, std::size_t back) {
  return ratio_to(bound, counts[counts.size() - 1 - back]);
}

// How far the ratio has risen above its highest value from four to `farthest` doublings ago. Pairs of sizes
// are summed, since rounded roots and logarithms make counts zigzag.
double drift(const Measurements& counts, const Growth& bound, std::size_t farthest = kDriftDoublings) {
  const auto pair_at = [&](std::size_t back) {
    back = std::min(back, counts.size() - 2);
    return ratio_back(counts, bound, back) + ratio_back(counts, bound, back + 1);
  };
  double earlier = 1e-9;
  for (std::size_t back = kDriftDoublings; back <= farthest; ++back)
    earlier = std::max(earlier, pair_at(back));
  return pair_at(0) / earlier;
}

// These grow as a polynomial count does, and have no constant term.
Measurements increments(Measurements counts) {
  for (std::size_t k = counts.size() - 1; k > 0; --k) counts[k].count -= counts[k - 1].count;
  return counts;
}

// The ratio's last three rises, the latest first, each over `stride` doublings.
std::array<double, 3> last_rises(const Measurements& counts, const Growth& bound, std::size_t stride) {
  std::array<double, 3> rises{};
  for (std::size_t k = 0; k < rises.size() && counts.size() > rises.size() * stride; ++k) {
    rises.at(k) = ratio_back(counts, bound, k * stride) - ratio_back(counts, bound, (k + 1) * stride);
  }
  return rises;
}

// Equal rises are the mark of a further factor of log n, however small its constant is. The stride finds one
// that is rounded to a base such as 8.
bool rises_steadily(const Measurements& counts, const Growth& bound) {
  for (std::size_t stride = 1; stride <= 4; ++stride) {
    const std::array<double, 3> rises = last_rises(counts, bound, stride);
    const auto [least, most] = std::minmax({rises[0], rises[1], rises[2]});
    if (least > 1e-4 * ratio_back(counts, bound, 0) && least > 0.93 * most) return true;
  }
  return false;
}

// Past a threshold, such as a fixed block size, the ratio climbs to a new level by rises that halve.
bool converges(const std::array<double, 3>& rises) {
  return std::abs(rises[0]) < 0.7 * rises[1] && rises[1] < 0.7 * rises[2];
}

// The gain for each doubling, by least squares over the rows from `begin` up to `end`.
double slope(const Measurements& counts, std::size_t begin, std::size_t end) {
  LeastSquares::Column values, places, weights;
  for (std::size_t k = begin; k < end; ++k) {
    weights.push_back(std::sqrt(counts[k].runs));
    values.push_back(weights.back() * counts[k].count);
    places.push_back(weights.back() * static_cast<double>(k));
  }
  LeastSquares fit(values);
  fit.push(places);
  fit.push(weights);
  return fit.coefficients()[0];
}

}  // namespace

double ratio_to(const Growth& growth, const Measurement& count) {
  const double n = std::max(2.0, static_cast<double>(count.size)), lg = std::log2(n);
  return count.count / (std::pow(n, growth.power) * std::pow(lg, growth.logs) *
                        std::pow(std::max(1.0, std::log2(lg)), growth.log_logs));
}

bool stops_rising(const Measurements& counts, const Growth& growth) {
  const std::array<double, 3> rises = last_rises(counts, growth, 1);
  return rises[0] + rises[1] + rises[2] <= 0 || converges(rises);
}

bool hides_a_logarithm(const Measurements& counts, const Growth& growth) {
  return rises_steadily(counts, growth) || (growth.power > 0 && rises_steadily(increments(counts), growth));
}

bool bends_below_a_logarithm(const Measurements& counts) {
  const std::size_t middle = counts.size() / 2;
  return middle >= 4 && slope(counts, middle, counts.size()) < 0.9 * slope(counts, 1, middle + 1);
}

bool seems_within(const Measurements& counts, const Growth& bound) {
  if (hides_a_logarithm(counts, bound)) return false;
  const std::array<double, 3> rises = last_rises(counts, bound, 1);
  const bool is_flat = rises[0] + rises[1] + rises[2] < (kSlightDrift - 1) * ratio_back(counts, bound, 0);
  if (is_flat || converges(rises)) return true;
  // A tree with hundreds of children to a node gains a level only every several doublings.
  return drift(counts, bound) < kClearDrift || drift(counts, bound, 2 * kDriftDoublings) < kSlightDrift;
}

bool has_settled(const Measurements& counts, const Growth& bound) {
  const std::array<double, 3> rises = last_rises(counts, bound, 1);
  const bool still_rises = std::min({rises[0], rises[1], rises[2]}) > 1e-4 * ratio_back(counts, bound, 0) &&
                           rises[0] > 0.7 * rises[1];
  return drift(counts, bound) < kSlightDrift && !still_rises;
}

}  // namespace pram
