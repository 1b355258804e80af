#include "simulator/analysis/terms.hpp"

#include <algorithm>
#include <cmath>

namespace pram {
namespace {

using Role = Term::Role;

// A loop that takes square roots turns a whole number of times, and where that number rises depends on the
// loop's test and its rounding. The outermost offsets give ceil(lg lg n) and floor(lg lg n).
void add_staircases(std::vector<Term>& terms, double power) {
  const std::vector<double> offsets = {0.001, 0.12, 0.25, 0.34, 0.45, 0.62, 0.8, 0.999};
  for (const double offset : offsets) terms.push_back({{power, 0, 1}, Role::staircase, 0.1, offset});
}

void add_rivals(std::vector<Term>& terms) {
  for (int twelfths = 3; twelfths < 36; ++twelfths) {
    if (twelfths % 6 != 0) terms.push_back({{twelfths / 12.0}, Role::rival, 0.0005});
  }
  // Divide and conquer with three halves, or seven: Karatsuba and Strassen.
  for (const double parts : {3.0, 7.0}) terms.push_back({{std::log2(parts)}, Role::rival, 0.002});
}

std::vector<Term> make_terms() {
  std::vector<Term> terms = {
      {{0, 0, 0}},
      {{0, 0, 1}, Role::common, 0.2},
      {{0, 1, -1}, Role::leading, 0.005},
      {{0, 1, 0}},
      {{0, 1, 1}, Role::leading, 0.01},
      {{0, 2, 0}},
      {{0, 3, 0}, Role::common, 0.05},
      {{0, 4, 0}, Role::leading, 0.002},
      {{0.5, 0, 0}, Role::common, 0.3},
      {{0.5, 1, 0}, Role::leading, 0.01},
      {{1, -1, 0}, Role::common, 0.02},
      {{1, 0, 0}},
      {{1, 0, 1}, Role::common, 0.05},
      {{1, 1, 0}},
      {{1, 1, 1}, Role::leading, 0.003},
      {{1, 2, 0}, Role::common, 0.3},
      {{1, 3, 0}, Role::leading, 0.01},
      {{1.5, 0, 0}, Role::common, 0.1},
      {{1.5, 1, 0}, Role::leading, 0.003},
      {{2, 0, 0}},
      {{2, 1, 0}, Role::common, 0.1},
      {{2, 2, 0}, Role::leading, 0.01},
      {{2.5, 0, 0}, Role::leading, 0.005},
      {{3, 0, 0}, Role::common, 0.3},
      {{3, 1, 0}, Role::leading, 0.03},
      {{4, 0, 0}, Role::leading, 0.03},
  };
  add_staircases(terms, 0);
  add_staircases(terms, 1);
  add_rivals(terms);
  std::stable_sort(terms.begin(), terms.end(),
                   [](const Term& a, const Term& b) { return a.growth > b.growth; });
  return terms;
}

}  // namespace

double Term::rounds(double n) const {
  const double log_log = std::log2(std::log2(n));
  return role == Role::staircase ? std::floor(log_log + offset) : log_log;
}

double Term::at(double n) const {
  // Dividing by log log n must not blow up where that is 0.
  const double log_log = growth.log_logs < 0 ? std::max(1.0, rounds(n)) : rounds(n);
  return std::pow(n, growth.power) * std::pow(std::log2(n), growth.logs) * std::pow(log_log, growth.log_logs);
}

const std::vector<Term>& all_terms() {
  static const std::vector<Term> terms = make_terms();
  return terms;
}

}  // namespace pram
