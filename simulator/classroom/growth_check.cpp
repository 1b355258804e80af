// A mark cannot be "undecided". Where a formula gives the counts exactly, its leading term decides, whatever
// the constants. Elsewhere the classifier's opinion is set against a plain fact, the drift: how much the
// ratio of the count to the bound has risen over the last few doublings.
#include "simulator/classroom/growth_check.hpp"

#include <algorithm>
#include <cmath>

namespace pram::classroom {
namespace {

using Counts = std::vector<Measurement>;

constexpr std::size_t kDriftDoublings = 4;
// A further factor of log n drifts by 1.4 up to n = 16384. A negative lower-order term drifts by about 1.1.
constexpr double kSlightDrift = 1.03, kClearDrift = 1.25;
constexpr std::size_t kTailSizes = 7;

// Pairs of sizes are averaged, since rounded roots and logarithms make counts zigzag.
double drift(const Counts& counts, const Growth& bound) {
  const auto pair_at = [&](std::size_t at) {
    return ratio_to(bound, counts[at]) + ratio_to(bound, counts[at - 1]);
  };
  const std::size_t last = counts.size() - 1;
  const double earlier = pair_at(last - std::min(kDriftDoublings, last - 1));
  return pair_at(last) / std::max(earlier, 1e-9);
}

std::optional<GrowthCheck> by_formula(const Classification& found, const Growth& bound) {
  if (found.formula.empty() || !found.growth) return std::nullopt;
  return GrowthCheck{*found.growth <= bound, true, found.growth};
}

bool is_within(Answer opinion, double drift) {
  return opinion == Answer::yes || drift < (opinion == Answer::no ? kSlightDrift : kClearDrift);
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
  if (counts.size() < 3) return {};
  const Classification found = classify(counts);
  if (const auto exact = by_formula(found, bound)) return *exact;
  // A serial base case, or blocks of a fixed size, follow another formula until n outgrows them.
  if (counts.size() > kTailSizes) {
    const auto tail = by_formula(classify({counts.end() - kTailSizes, counts.end()}), bound);
    if (tail) return *tail;
  }
  const bool within = is_within(found.at_most(bound), drift(counts, bound));
  const bool agrees = found.growth && (*found.growth <= bound) == within;
  return {within, false, agrees ? found.growth : std::nullopt};
}

}  // namespace pram::classroom
