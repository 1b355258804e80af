#include "simulator/analysis/terms.hpp"

#include <algorithm>
#include <cmath>

namespace pram {
namespace {

using Role = Term::Role;

// A loop that takes square roots turns a whole number of times, and where that number rises depends on the
// loop's test and its rounding. The outermost offsets give ceil(lg lg n) and floor(lg lg n).
void add_log_log_staircases(std::vector<Term>& terms, double power) {
  const std::vector<double> offsets = {0.001, 0.12, 0.25, 0.34, 0.45, 0.62, 0.8, 0.999};
  for (const double offset : offsets) terms.push_back({{power, 0, 1}, Role::staircase, 0.1, offset});
  for (const double offset : {0.001, 0.999}) terms.push_back({{power, 1, 1}, Role::staircase, 0, offset});
}

// The height of a wide tree rises so seldom that it could be taken for log log n.
void add_log_staircases(std::vector<Term>& terms, double power) {
  for (const double base : {8, 10, 16, 32, 50, 64, 100, 128, 200, 256, 512}) {
    for (const double offset : {0.001, 0.999})
      terms.push_back({{power, 1}, Role::staircase, 0.02, offset, base});
  }
}

void add_rivals(std::vector<Term>& terms) {
  for (int twelfths = 3; twelfths < 36; ++twelfths) {
    if (twelfths % 6 != 0 && twelfths != 9) terms.push_back({{twelfths / 12.0}, Role::rival, 0.0005});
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
      {{0, 2, 0}},
      {{0, 3, 0}, Role::common, 0.05},
      {{0, 4, 0}, Role::leading, 0.002},
      {{0.5, 0, 0}, Role::common, 0.3},
      {{0.5, 1, 0}, Role::common, 0.01},
      {{0.75, 0, 0}, Role::common, 0.005},
      {{1, -1, 0}, Role::common, 0.05},
      {{1, -1, 1}, Role::common, 0.05},  // from lg(n / lg n) rounds on n / lg n processors
      {{1, 0, 0}},
      {{1, 0, 1}, Role::common, 0.05},
      {{1, 1, 0}},
      {{1, 2, 0}, Role::common, 0.1},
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
  for (const double power : {0, 1}) {
    add_log_log_staircases(terms, power);
    add_log_staircases(terms, power);
  }
  add_rivals(terms);
  std::stable_sort(terms.begin(), terms.end(),
                   [](const Term& a, const Term& b) { return a.growth > b.growth; });
  return terms;
}

}  // namespace

double Term::rounds(double n) const {
  return std::floor((growth.log_logs == 0 ? std::log2(n) / std::log2(base) : std::log2(std::log2(n))) +
                    offset);
}

Growth Term::step() const { return {growth.power, growth.log_logs == 0 ? growth.logs - 1 : growth.logs}; }

double Term::at(double n) const {
  double log = std::log2(n), log_log = std::log2(log);
  if (role == Role::staircase) (growth.log_logs == 0 ? log : log_log) = rounds(n);
  if (growth.log_logs < 0) log_log = std::max(1.0, log_log);  // a divisor must not be 0
  return std::pow(n, growth.power) * std::pow(log, growth.logs) * std::pow(log_log, growth.log_logs);
}

const std::vector<Term>& all_terms() {
  static const std::vector<Term> terms = make_terms();
  return terms;
}

}  // namespace pram
