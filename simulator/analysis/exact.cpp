#include "simulator/analysis/exact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace pram {
namespace {

double tolerance_for(const Measurements& rows) { return 1e-4 + 1e-14 * rows.back().count; }

bool is_exact(const Formula& formula, const Measurements& measurements) {
  const double tolerance = tolerance_for(measurements);
  // Rounding alone can mimic a staircase of tiny steps.
  const double least_coefficient = formula.leading().role == Term::Role::staircase ? 0.01 : 1e-7;
  return formula.fit.spare_rows() >= 3 && formula.fit.squared_residual() < tolerance * tolerance &&
         formula.fit.coefficients()[0] > least_coefficient;
}

bool has_spelling(const std::vector<const Term*>& terms) {
  return std::none_of(terms.begin(), terms.end(), [](const Term* term) {
    return term->role == Term::Role::staircase || term->role == Term::Role::rival;
  });
}

// Staircases of different classes can rise at the same sizes. Their class is settled later, so they are not
// rivals here.
std::pair<Growth, bool> family_of(const Term& leading) {
  const bool is_staircase = leading.role == Term::Role::staircase;
  return {is_staircase ? leading.step() : leading.growth, is_staircase};
}

struct Fraction {
  double above = 0, below = 1;
};

// The first convergent of the continued fraction that is near enough.
Fraction nearest_fraction(double number, double tolerance) {
  Fraction before{1, 0}, now{std::round(number), 1};
  for (double rest = number - now.above; std::abs(number - now.above / now.below) > tolerance && rest != 0;) {
    const double whole = std::round(1 / rest);
    rest = 1 / rest - whole;
    before = std::exchange(now, {whole * now.above + before.above, whole * now.below + before.below});
  }
  return now.below < 0 ? Fraction{-now.above, -now.below} : now;
}

bool gives(const std::vector<const Term*>& terms, const std::vector<Fraction>& fractions,
           const Measurements& rows) {
  return std::all_of(rows.begin(), rows.end(), [&](const Measurement& row) {
    double sum = 0;
    for (std::size_t j = 0; j < terms.size(); ++j)
      sum += fractions[j].above * terms[j]->at(static_cast<double>(row.size)) / fractions[j].below;
    return std::abs(sum - row.count) < tolerance_for(rows);
  });
}

// None if the coefficients are not simple fractions.
std::vector<Fraction> fractions_of(const ExactFormula& formula) {
  constexpr double kLargestDenominator = 1 << 20;
  for (const double precision : {1e-4, 1e-6, 1e-9, 1e-12}) {
    std::vector<Fraction> fractions;
    for (std::size_t j = 0; j < formula.terms.size(); ++j) {
      const double number = formula.coefficients[j];
      fractions.push_back(nearest_fraction(number, precision * std::min(1.0, std::abs(number))));
      if (fractions.back().below > kLargestDenominator) return {};
    }
    if (gives(formula.terms, fractions, formula.rows)) return fractions;
  }
  return {};
}

// In a formula the base of a logarithm matters, so it is written lg.
std::string term_text(const Term& term, const Fraction& size) {
  std::string name = to_string(term.growth);
  for (auto at = name.find("log"); at != std::string::npos; at = name.find("log")) name.replace(at, 3, "lg");
  std::string number = fmt::format("{:.0f}", std::abs(size.above));
  if (size.below != 1) number += fmt::format("/{:.0f}", size.below);
  if (name == "1") return number;
  return number == "1" ? name : number + " " + name;
}

}  // namespace

bool ExactFormula::is_polynomial() const {
  return std::all_of(terms.begin(), terms.end(),
                     [](const Term* term) { return term->growth == Growth{std::floor(term->growth.power)}; });
}

Classification ExactFormula::classification(const Measurements& all) const {
  Classification found{leading().growth, {leading().growth}};
  const std::vector<Fraction> fractions = has_spelling(terms) ? fractions_of(*this) : std::vector<Fraction>{};
  if (fractions.empty()) return found;
  for (std::size_t j = 0; j < terms.size(); ++j) {
    if (j > 0) found.formula += fractions[j].above < 0 ? " - " : " + ";
    found.formula += term_text(*terms[j], fractions[j]);
  }
  found.formula_from = rows.front().size;
  Measurements later = all;
  std::erase_if(later, [&](const Measurement& m) { return m.size < found.formula_from; });
  if (gives(terms, fractions, later)) return found;
  found.formula_needs_powers = true;
  return gives(terms, fractions, at_powers(later)) && at_powers(rows).size() == rows.size()
             ? found
             : Classification{found.growth, found.candidates};
}

std::optional<ExactFormula> exact_formula(const Measurements& measurements, int most_terms) {
  const std::vector<double> even(measurements.size(), 1);
  for (const int length : {1, kShortFormula, LeastSquares::kMostColumns}) {
    if (length > most_terms) break;
    std::map<int, std::map<std::pair<Growth, bool>, ExactFormula>> by_length;
    for_each_formula(measurements, even, length, [&](const Formula& formula) {
      if (!is_exact(formula, measurements)) return;
      ExactFormula& kept = by_length[formula.fit.columns()][family_of(formula.leading())];
      if (kept.terms.empty() || has_spelling(formula.terms))
        kept = {formula.terms, formula.fit.coefficients(), measurements};
    });
    if (by_length.empty()) continue;
    if (by_length.begin()->second.size() > 1) break;
    return by_length.begin()->second.begin()->second;
  }
  return std::nullopt;
}

}  // namespace pram
