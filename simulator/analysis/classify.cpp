// The slope of a log-log plot is fooled by any large lower-order term, so whole formulas are fitted instead,
// and the class is that of the leading term. Most programs' counts at powers of two follow a short formula
// exactly. The others are left to evidence.hpp.
#include "simulator/analysis/classify.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "simulator/analysis/evidence.hpp"
#include "simulator/analysis/formulas.hpp"

namespace pram {
namespace {

using Measurements = std::vector<Measurement>;

constexpr std::size_t kFewestSizes = 5;
constexpr std::size_t kMostSizes = 64;

double lg(const Measurement& measurement) { return std::log2(static_cast<double>(measurement.size)); }

// How many of the first measurements to try setting aside as special cases, such as n < P. Over the rest,
// lg n must more than double, or a staircase of log log n could pass for a constant.
std::set<std::size_t> set_aside_choices(const Measurements& all) {
  std::size_t most = 0;
  while (all.size() - most > kFewestSizes + 2 && 2 * lg(all[most + 1]) < lg(all.back())) ++most;
  return {0, std::min<std::size_t>(most, 2), std::min(most, most / 2 + 1), most};
}

bool is_exact(const Formula& formula, const Measurements& measurements) {
  const double tolerance = 1e-4 + 1e-14 * measurements.back().count;
  // Rounding alone can mimic a staircase of tiny steps.
  const double least_coefficient = formula.leading().role == Term::Role::staircase ? 0.01 : 1e-7;
  return formula.fit.spare_rows() >= 3 && formula.fit.squared_residual() < tolerance * tolerance &&
         formula.fit.coefficients()[0] > least_coefficient;
}

// The shortest formula that gives every one of the counts, if no other class has one as short.
std::optional<Classification> exact_class(const Measurements& measurements,
                                          int most_terms = LeastSquares::kMostColumns) {
  const std::vector<double> even(measurements.size(), 1);
  for (const int length : {1, kShortFormula, LeastSquares::kMostColumns}) {
    if (length > most_terms) break;
    std::map<int, std::map<Growth, std::string>> by_length;
    for_each_formula(measurements, even, length, [&](const Formula& formula) {
      if (!is_exact(formula, measurements)) return;
      by_length[formula.fit.columns()][formula.leading().growth] = to_string(formula);
    });
    if (by_length.empty()) continue;
    if (by_length.begin()->second.size() > 1) break;
    const auto& [growth, text] = *by_length.begin()->second.begin();
    return Classification{growth, {growth}, text, measurements.front().size};
  }
  return std::nullopt;
}

// Square roots and halved logarithms are rounded at other sizes, but not at powers of four.
std::optional<Classification> exact_class_at_squares(Measurements squares) {
  std::erase_if(squares, [](const Measurement& m) { return std::fmod(lg(m), 2) != 0; });
  for (std::size_t count = 0; count < 2 && squares.size() >= kFewestSizes + count; ++count) {
    if (const auto exact = exact_class(without_first(squares, count))) {
      return Classification{exact->growth, exact->candidates};
    }
  }
  return std::nullopt;
}

// A serial base case, or blocks of a fixed size, follow another formula until n outgrows them. The last few
// sizes alone are too few to show a staircase of log log n, so they cannot name a class that it may multiply.
std::optional<Classification> exact_class_of_tail(const Measurements& all) {
  for (std::size_t count = 1; count + kFewestSizes + 2 <= all.size(); ++count) {
    if (all.back().size / 64 < all[count].size) break;
    auto exact = exact_class(without_first(all, count), kShortFormula);
    if (!exact) continue;
    const bool is_safe = !exact->formula.empty() && exact->growth != Growth{} && exact->growth != Growth{1};
    return is_safe ? exact : std::nullopt;
  }
  return std::nullopt;
}

// Leaves out n = 0 and 1, where logarithms vanish, and thins a long list so that the search stays quick.
Measurements usable(const Measurements& measurements) {
  Measurements kept;
  const std::size_t stride = measurements.size() / kMostSizes + 1;
  for (std::size_t i = 0; i < measurements.size(); ++i) {
    const bool is_due = (measurements.size() - 1 - i) % stride == 0;
    if (is_due && measurements[i].size >= 2) kept.push_back(measurements[i]);
  }
  return kept;
}

}  // namespace

Answer Classification::at_most(const Growth& bound) const {
  if (candidates.empty()) return Answer::undecided;
  if (candidates.back() <= bound) return Answer::yes;
  return candidates.front() > bound ? Answer::no : Answer::undecided;
}

Classification classify(const std::vector<Measurement>& measurements) {
  const Measurements all = usable(measurements);
  // Over a narrow range of sizes, any rounded logarithm looks constant.
  if (all.size() < kFewestSizes || all.back().size / 16 < all.front().size) return {};
  if (std::all_of(all.begin(), all.end(), [](const Measurement& m) { return m.count == 0; })) {
    return {Growth{}, {Growth{}}, "0", all.front().size};
  }
  const std::set<std::size_t> choices = set_aside_choices(all);
  std::optional<Classification> found;
  for (const std::size_t count : choices) {
    if (!found) found = exact_class(without_first(all, count));
  }
  if (!found) found = exact_class_at_squares(all);
  if (!found) found = exact_class_of_tail(all);
  if (!found) found = weigh_evidence(all, choices);
  if (found->growth == Growth{} && 2 * lg(all.front()) >= lg(all.back())) {
    return {std::nullopt, {Growth{}, Growth{0, 0, 1}}};
  }
  return *found;
}

}  // namespace pram
