// A mark cannot be "undecided". Where a formula gives the counts exactly, its leading term decides, whatever
// the constants. Elsewhere the classifier's opinion is set against a plain fact: how the ratio of the count
// to the bound has moved over the last few doublings.
#include "simulator/classroom/growth_check.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pram::classroom {
namespace {

using Counts = std::vector<Measurement>;

constexpr std::size_t kDriftDoublings = 4;
// A further factor of log n drifts by 1.4 up to n = 16384. A negative lower-order term drifts by about 1.1.
constexpr double kSlightDrift = 1.03, kClearDrift = 1.25;
constexpr std::size_t kTailSizes = 7;

// The ratio to the bound, `back` doublings before the last.
double ratio_back(const Counts& counts, const Growth& bound, std::size_t back) {
  return ratio_to(bound, counts[counts.size() - 1 - back]);
}

// How far the ratio has risen above its highest value from four to `farthest` doublings ago. Pairs of sizes
// are summed, since rounded roots and logarithms make counts zigzag.
double drift(const Counts& counts, const Growth& bound, std::size_t farthest = kDriftDoublings) {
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
Counts increments(Counts counts) {
  for (std::size_t k = counts.size() - 1; k > 0; --k) counts[k].count -= counts[k - 1].count;
  return counts;
}

// The ratio's last three rises, the latest first, each over `stride` doublings.
std::array<double, 3> last_rises(const Counts& counts, const Growth& bound, std::size_t stride) {
  std::array<double, 3> rises{};
  for (std::size_t k = 0; k < rises.size() && counts.size() > rises.size() * stride; ++k) {
    rises.at(k) = ratio_back(counts, bound, k * stride) - ratio_back(counts, bound, (k + 1) * stride);
  }
  return rises;
}

// Equal rises are the mark of a further factor of log n, however small its constant is. The stride finds one
// that is rounded to a base such as 8.
bool rises_steadily(const Counts& counts, const Growth& bound) {
  for (std::size_t stride = 1; stride <= 4; ++stride) {
    const std::array<double, 3> rises = last_rises(counts, bound, stride);
    const auto [least, most] = std::minmax({rises[0], rises[1], rises[2]});
    if (least > 1e-4 * ratio_back(counts, bound, 0) && least > 0.93 * most) return true;
  }
  return false;
}

// Past a threshold, the ratio jumps to a new level, or climbs to it by rises that halve.
bool levels_off(const Counts& counts, const Growth& bound) {
  const std::array<double, 3> rises = last_rises(counts, bound, 1);
  const bool is_flat = rises[0] + rises[1] + rises[2] < (kSlightDrift - 1) * ratio_back(counts, bound, 0);
  return is_flat || (std::abs(rises[0]) < 0.7 * rises[1] && rises[1] < 0.7 * rises[2]);
}

bool still_rises(const Counts& counts, const Growth& bound) {
  const std::array<double, 3> rises = last_rises(counts, bound, 1);
  return std::min({rises[0], rises[1], rises[2]}) > 1e-4 * ratio_back(counts, bound, 0) &&
         rises[0] > 0.7 * rises[1];
}

std::optional<GrowthCheck> by_formula(const Classification& found, const Growth& bound) {
  if (found.formula.empty() || !found.growth) return std::nullopt;
  // Blocks of lg n rounded to a power of two look fixed for many doublings, so a formula that holds only
  // from some size on leaves a failure in doubt.
  const bool within = *found.growth <= bound;
  return GrowthCheck{within, within || found.formula_from <= 16 ? Certainty::exact : Certainty::doubtful,
                     found.growth};
}

bool seems_within(Answer opinion, const Counts& counts, const Growth& bound) {
  if (rises_steadily(counts, bound) || (bound.power > 0 && rises_steadily(increments(counts), bound)))
    return false;
  if (opinion == Answer::yes || levels_off(counts, bound)) return true;
  if (opinion == Answer::no) return drift(counts, bound) < kSlightDrift;
  // A tree with hundreds of children to a node gains a level only every several doublings.
  return drift(counts, bound) < kClearDrift || drift(counts, bound, 2 * kDriftDoublings) < kSlightDrift;
}

GrowthCheck by_evidence(const Classification& found, const Counts& counts, const Growth& bound) {
  const bool within = seems_within(found.at_most(bound), counts, bound);
  const bool is_clear = within && drift(counts, bound) < kSlightDrift && !still_rises(counts, bound);
  const bool agrees = found.growth && (*found.growth <= bound) == within;
  return {within, is_clear ? Certainty::clear : Certainty::doubtful, agrees ? found.growth : std::nullopt};
}

}  // namespace

std::optional<Growth> parse_bound(std::string text, const std::string& size) {
  if (size != "n" && text.find('n') != std::string::npos) return std::nullopt;
  std::replace(text.begin(), text.end(), size.front(), 'n');
  return parse_growth(text);
}

std::string bound_text(const Growth& growth, const std::string& size) {
  std::string text = to_string(growth);
  std::replace(text.begin(), text.end(), 'n', size.front());
  return text;
}

double ratio_to(const Growth& bound, const Measurement& count) {
  const double n = std::max(2.0, static_cast<double>(count.size)), lg = std::log2(n);
  return count.count / (std::pow(n, bound.power) * std::pow(lg, bound.logs) *
                        std::pow(std::max(1.0, std::log2(lg)), bound.log_logs));
}

GrowthCheck check_growth(const Counts& counts, const Growth& bound) {
  if (counts.size() < 4) return {};
  const Classification found = classify(counts);
  if (const auto exact = by_formula(found, bound)) return *exact;
  // A serial base case, or blocks of a fixed size, follow another formula until n outgrows them.
  if (counts.size() > kTailSizes) {
    const auto tail = by_formula(classify({counts.end() - kTailSizes, counts.end()}), bound);
    if (tail) return *tail;
  }
  return by_evidence(found, counts, bound);
}

}  // namespace pram::classroom
