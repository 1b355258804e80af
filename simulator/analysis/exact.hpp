// Looks for a short formula that gives every count exactly.
#pragma once

#include <optional>
#include <vector>

#include "simulator/analysis/formulas.hpp"

namespace pram {

struct ExactFormula {
  std::vector<const Term*> terms;  // the leading one first
  LeastSquares::Numbers coefficients{};
  Measurements rows;  // those that it was fitted to

  const Term& leading() const { return *terms.front(); }
  bool is_polynomial() const;

  // The class of its leading term. `all` are the counts against which to say where it holds.
  Classification classification(const Measurements& all) const;
};

// The shortest such formula, if no other class has one as short.
std::optional<ExactFormula> exact_formula(const Measurements& measurements,
                                          int most_terms = LeastSquares::kMostColumns);

}  // namespace pram
