// The slope of a log-log plot is fooled by any large lower-order term, so whole formulas are fitted instead,
// and the class is that of the leading term. Most programs' counts at powers of two follow a short formula
// exactly. The others are left to evidence.hpp, whose opinion must agree with the trend of the last counts.
#include "simulator/analysis/ladder.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "simulator/analysis/evidence.hpp"
#include "simulator/analysis/exact.hpp"
#include "simulator/analysis/exponential.hpp"
#include "simulator/analysis/staircase.hpp"
#include "simulator/analysis/trend.hpp"

namespace pram {
namespace {

double lg(const Measurement& measurement) { return std::log2(static_cast<double>(measurement.size)); }

// How many of the first measurements to try setting aside as special cases, such as n < P. Over the rest,
// lg n must more than double, or a staircase of log log n could pass for a constant.
std::set<std::size_t> set_aside_choices(const Measurements& all) {
  std::size_t most = 0;
  while (all.size() - most > kFewestSizes + 2 && 2 * lg(all[most + 1]) < lg(all.back())) ++most;
  return {0, std::min<std::size_t>(most, 2), std::min(most, most / 2 + 1), most};
}

// Square roots and halved logarithms are rounded at other sizes, but not at powers of four.
std::optional<ExactFormula> exact_at_squares(Measurements squares) {
  // They stand for the other sizes only if those cost no more than their neighbours.
  for (std::size_t k = squares.size() / 2; k + 1 < squares.size(); ++k) {
    if (squares[k].count > 1.1 * std::max(squares[k - 1].count, squares[k + 1].count) + 1)
      return std::nullopt;
  }
  std::erase_if(squares, [](const Measurement& m) { return std::fmod(lg(m), 2) != 0; });
  for (std::size_t count = 0; count < 2 && squares.size() >= kFewestSizes + count; ++count) {
    auto exact = exact_formula(without_first(squares, count));
    // Half of the sizes are too few to show where a staircase rises.
    if (exact && exact->leading().role != Term::Role::staircase) return exact;
  }
  return std::nullopt;
}

// A serial base case, or blocks of a fixed size, follow another formula until n outgrows them. The last few
// sizes alone are too few to show a staircase of log log n, so they cannot name a class that it may multiply.
std::optional<ExactFormula> exact_in_tail(const Measurements& all) {
  for (std::size_t count = 1; count + kFewestSizes + 2 <= all.size(); ++count) {
    if (all.back().size / 64 < all[count].size) break;
    auto exact = exact_formula(without_first(all, count), kShortFormula);
    if (!exact) continue;
    const Classification found = exact->classification(all);
    const bool is_safe = !found.formula.empty() && found.growth != Growth{} && found.growth != Growth{1};
    return is_safe ? exact : std::nullopt;
  }
  return std::nullopt;
}

std::optional<ExactFormula> exact_on_ladder(const Measurements& rungs) {
  for (const std::size_t count : set_aside_choices(rungs)) {
    if (auto exact = exact_formula(without_first(rungs, count))) return exact;
  }
  return std::nullopt;
}

Classification one_of(std::vector<Growth> classes) {
  return {classes.size() == 1 ? std::optional(classes.front()) : std::nullopt, std::move(classes)};
}

Classification widened(const Classification& found, const std::vector<Growth>& others) {
  std::set<Growth> open(found.candidates.begin(), found.candidates.end());
  open.insert(others.begin(), others.end());
  return open.size() == found.candidates.size() ? found : one_of({open.begin(), open.end()});
}

// The class of counts that are a whole number of rounds, each of n^power.
std::optional<Classification> by_rounds(const Measurements& rungs, double power) {
  Measurements rounds = rungs;
  for (Measurement& m : rounds) m.count = ratio_to(Growth{power}, m);
  const std::vector<Growth> classes = staircase_classes(rounds, Growth{power});
  return classes.empty() ? std::nullopt : std::optional(one_of(classes));
}

Classification by_formula(const ExactFormula& exact, const Measurements& rungs, const Measurements& all) {
  const Term& leading = exact.leading();
  const bool is_staircase = leading.role == Term::Role::staircase;
  const Growth step = is_staircase ? leading.step() : leading.growth;
  // The sizes that were set aside may hold the rises of a slow staircase.
  if (exact.rows.size() < rungs.size() && step == Growth{step.power}) {
    if (const auto rounds = by_rounds(rungs, step.power)) return *rounds;
  }
  if (is_staircase) {
    Measurements rounds = exact.rows;
    for (Measurement& m : rounds) m.count = leading.rounds(static_cast<double>(m.size));
    const std::vector<Growth> classes = staircase_classes(rounds, step);
    return one_of(classes.empty() ? std::vector{step, step * kLogLog, step * kLog} : classes);
  }
  return exact.classification(all);
}

// The everyday classes that the counts have stopped outgrowing, and the next one up if they outgrow them all.
std::vector<Growth> classes_by_trend(const Measurements& rungs, const std::vector<Growth>& candidates) {
  const Growth &least = candidates.front(), &most = candidates.back();
  Measurements gained = rungs;  // so that a large constant does not hide the trend
  for (Measurement& m : gained) m.count -= rungs.front().count;
  std::vector<Growth> classes;
  for (const Growth lower : {Growth{0}, Growth{0, 1}, Growth{0, 2}, Growth{1}, Growth{1, 1}, Growth{2}}) {
    if (lower < least && stops_rising(gained, lower)) classes.push_back(lower);
  }
  if (hides_a_logarithm(rungs, most)) classes.push_back(Growth{most.power, most.logs + 1});
  if (least == kLog && rungs.back().is_random && bends_below_a_logarithm(rungs))
    classes.push_back({0, 1, -1});
  return classes;
}

Classification by_evidence(const Measurements& rungs) {
  constexpr std::int64_t kSmallestTop = 128;
  if (rungs.back().size < kSmallestTop) return {.obstacle = Classification::Obstacle::too_few_sizes};
  if (is_steep(rungs)) return {};
  Classification found = weigh_evidence(rungs, set_aside_choices(rungs));
  const Growth most = found.candidates.empty() ? Growth{} : found.candidates.back();
  if (const auto rounds = by_rounds(rungs, most.power)) return *rounds;
  if (found.candidates.empty()) return found;
  return widened(found, classes_by_trend(rungs, found.candidates));
}

}  // namespace

// Over a narrow range of sizes, any rounded logarithm looks constant.
bool is_ladder(const Measurements& rungs) {
  return rungs.size() >= kFewestSizes && rungs.back().size / 16 >= rungs.front().size;
}

std::optional<Classification> classify_ladder_exactly(const Measurements& rungs) {
  const std::optional<ExactFormula> exact = is_ladder(rungs) ? exact_on_ladder(rungs) : std::nullopt;
  return exact ? std::optional(by_formula(*exact, rungs, rungs)) : std::nullopt;
}

Classification classify_ladder(const Measurements& rungs, const Measurements& all) {
  if (!is_ladder(rungs)) return {.obstacle = Classification::Obstacle::too_few_sizes};
  const Measurements& counts = all.empty() ? rungs : all;
  if (std::all_of(counts.begin(), counts.end(), [](const Measurement& m) { return m.count == 0; })) {
    return {Growth{}, {Growth{}}, "0", rungs.front().size};
  }
  std::optional<ExactFormula> exact = exact_on_ladder(rungs);
  if (!exact) exact = exact_at_squares(rungs);
  if (!exact) exact = exact_in_tail(rungs);
  const Classification found = exact ? by_formula(*exact, rungs, counts) : by_evidence(rungs);
  const bool is_narrow = 2 * lg(rungs.front()) >= lg(rungs.back());
  return found.growth == Growth{} && is_narrow ? widened(found, {kLogLog}) : found;
}

}  // namespace pram
