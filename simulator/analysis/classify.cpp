// The powers of two give the cleanest counts, so the class comes from them first. It then has to hold at the
// other sizes too.
#include "simulator/analysis/classify.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "simulator/analysis/exact.hpp"
#include "simulator/analysis/exponential.hpp"
#include "simulator/analysis/ladder.hpp"
#include "simulator/analysis/trend.hpp"

namespace pram {
namespace {

using Obstacle = Classification::Obstacle;

constexpr std::size_t kLongLadder = 8;

bool is_between(std::int64_t size) {
  return size >= 5 && (size + 1) % 3 == 0 && is_power_of_two((size + 1) / 3);
}

// Sizes that at least nearly double, counted back from the largest.
Measurements thinned(const Measurements& all) {
  Measurements kept;
  for (auto each = all.rbegin(); each != all.rend(); ++each) {
    if (kept.empty() || 1.7 * static_cast<double>(each->size) <= static_cast<double>(kept.back().size))
      kept.push_back(*each);
  }
  return {kept.rbegin(), kept.rend()};
}

// A count over the larger of those at the powers of two around it; 0 past the last of them.
double excess(const Measurement& row, const Measurements& powers) {
  const auto above =
      std::find_if(powers.begin(), powers.end(), [&](const Measurement& m) { return m.size > row.size; });
  if (above == powers.begin() || above == powers.end()) return 0;
  return (row.count + 1) / (std::max(above->count, std::prev(above)->count) + 1);
}

// Counts that stay within a constant factor of their neighbours are in their neighbours' class.
bool outgrows(const Measurements& between, const Measurements& powers) {
  std::vector<double> ratios;  // the latest first
  for (auto row = between.rbegin(); row != between.rend(); ++row) {
    if (const double ratio = excess(*row, powers); ratio > 0) ratios.push_back(ratio);
  }
  if (ratios.size() < 4) return !ratios.empty() && ratios[0] > 1.1;  // too few to show a trend
  const bool is_random = between.back().is_random;
  if (!is_random && ratios[0] > ratios[1] && ratios[1] > ratios[2] && ratios[2] > 1) return true;
  const auto highest = [&](std::size_t from, std::size_t to) {
    return *std::max_element(ratios.begin() + from, ratios.begin() + std::min(to, ratios.size()));
  };
  return highest(0, 3) > (is_random ? 1.5 : 1.1) * std::max(1.0, highest(3, 7));
}

// The class of the greater of two counts.
Classification greater_of(const Classification& powers, const Classification& between) {
  if (powers.candidates.empty()) return powers;
  if (between.candidates.empty()) return {.is_worse_between = true, .obstacle = between.obstacle};
  if (between.candidates.back() <= powers.candidates.front()) return powers;
  std::set<Growth> open;
  for (const Growth& a : powers.candidates) {
    for (const Growth& b : between.candidates) open.insert(std::max(a, b));
  }
  return {.growth = open.size() == 1 ? between.growth : std::nullopt,
          .candidates = {open.begin(), open.end()},
          .is_worse_between = between.candidates.front() > powers.candidates.back() || powers.growth};
}

Classification classify_both_ladders(const Measurements& all, const Measurements& powers) {
  const Classification found = classify_ladder(powers, all);
  const Measurements between = between_powers(all);
  if (outgrows(between, powers)) return greater_of(found, classify_ladder(between));
  if (const auto exact = classify_ladder_exactly(between)) {
    if (Classification both = greater_of(found, *exact); both.is_worse_between) return both;
  }
  // A program may be slow at sizes that are on neither ladder, and the user may have listed one.
  const bool has_outlier = std::any_of(all.begin(), all.end(), [&](const Measurement& row) {
    return row.size > 64 && !is_between(row.size) && excess(row, powers) > 8;
  });
  return has_outlier ? Classification{.is_worse_between = true} : found;
}

// For sizes such as 4, 6, 8, ... Over a narrow range any rounded logarithm looks constant, so only a
// polynomial is believed, and only if a logarithm would have risen twice.
std::optional<Classification> polynomial_class(const Measurements& all) {
  constexpr std::size_t kFewestRows = 6, kMostRows = 48;
  for (const std::int64_t step : {1, 2, 4}) {
    Measurements rows;
    const std::size_t stride = all.size() / kMostRows + 1;
    for (std::size_t k = 0; k < all.size(); k += stride) {
      if (all[k].size % step == 0) rows.push_back(all[k]);
    }
    for (int dropped = 0; dropped < 3 && rows.size() >= kFewestRows; ++dropped, rows.erase(rows.begin())) {
      if (rows.back().size < 4 * rows.front().size) break;
      const std::optional<ExactFormula> exact = exact_formula(rows);
      if (!exact || !exact->is_polynomial() || exact->leading().growth == Growth{}) continue;
      Classification found = exact->classification(all);
      if (found.formula_needs_powers) found = {found.growth, found.candidates};
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

Answer Classification::at_most(const Growth& bound) const {
  // Exponentials are one class here, although 3^n is not within 2^n.
  if (candidates.empty() || (candidates.back() == kExponential && bound == kExponential))
    return Answer::undecided;
  if (candidates.back() <= bound) return Answer::yes;
  return candidates.front() > bound ? Answer::no : Answer::undecided;
}

Measurements at_powers(const Measurements& all) {
  Measurements powers = all;
  std::erase_if(powers, [](const Measurement& m) { return m.size < 2 || !is_power_of_two(m.size); });
  return powers;
}

Measurements between_powers(const Measurements& all) {
  Measurements between;
  for (const Measurement& m : all) {
    if (is_between(m.size)) between.push_back({(m.size + 1) / 3 * 2, m.count, m.runs, m.is_random});
  }
  return between;
}

Classification classify(const Measurements& measurements) {
  Measurements all = measurements;
  std::erase_if(all, [](const Measurement& m) { return m.size < 2; });  // logarithms vanish there
  if (all.size() < kFewestSizes) return {.obstacle = Obstacle::too_few_sizes};
  if (const auto base = exponential_base(all)) return {kExponential, {kExponential}, "", 0, false, *base};
  const Measurements powers = at_powers(all);
  if (powers.size() < kLongLadder && powers.size() < all.size()) {
    if (const auto polynomial = polynomial_class(all)) return *polynomial;
  }
  if (is_ladder(powers)) return classify_both_ladders(all, powers);
  const Measurements spread = thinned(all);
  if (is_ladder(spread) && spread.back().size >= 100 * spread.front().size)
    return classify_ladder(spread, all);
  return {.obstacle =
              all.back().size < 100 * all.front().size ? Obstacle::sizes_too_close : Obstacle::too_few_sizes};
}

BoundCheck check_bound(const Measurements& measurements, const Growth& bound) {
  const Measurements powers = at_powers(measurements), between = between_powers(measurements);
  if (powers.size() < 4) return {};
  BoundCheck check{classify(measurements)};
  const Answer answer = check.found.at_most(bound);
  const bool is_worse = check.found.is_worse_between && between.size() >= 4;
  const Measurements& worst = is_worse ? between : powers;
  check.is_within = answer == Answer::yes || (answer == Answer::undecided && seems_within(powers, bound) &&
                                              seems_within(worst, bound));
  check.is_worse_between = is_worse && seems_within(powers, bound);
  // Blocks of lg n rounded to a power of two look fixed for many doublings, so a formula that holds only from
  // some size on leaves a failure in doubt.
  const bool is_exact = !check.found.formula.empty() && (check.is_within || check.found.formula_from <= 16);
  check.is_settled = is_exact || (check.is_within && has_settled(worst, bound));
  return check;
}

}  // namespace pram
