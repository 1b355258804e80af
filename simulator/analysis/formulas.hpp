// Fits every short sum of terms to some measurements.
#pragma once

#include <functional>
#include <vector>

#include "simulator/analysis/classify.hpp"
#include "simulator/analysis/least_squares.hpp"
#include "simulator/analysis/terms.hpp"

namespace pram {

struct Formula {
  std::vector<const Term*> terms;  // the leading one first
  LeastSquares fit;

  const Term& leading() const { return *terms.front(); }
};

// Staircases and rivals are many, so they are tried only in formulas of up to this many terms.
constexpr int kShortFormula = 3;

// `noise` gives the size of each measurement's error, up to a common factor. Every formula that `visit` sees
// has at most `most_terms` terms, and at least two measurements more than that.
void for_each_formula(const std::vector<Measurement>& measurements, const std::vector<double>& noise,
                      int most_terms, const std::function<void(const Formula&)>& visit);

std::vector<Measurement> without_first(const std::vector<Measurement>& measurements, std::size_t count);

}  // namespace pram
