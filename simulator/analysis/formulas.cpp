#include "simulator/analysis/formulas.hpp"

#include <algorithm>
#include <cmath>

namespace pram {
namespace {

using Role = Term::Role;

class Search {
 public:
  Search(const std::vector<Measurement>& measurements, const std::vector<double>& noise,
         const std::function<void(const Formula&)>& visit)
      : measurements_(measurements),
        noise_(noise),
        visit_(visit),
        formula_{{}, LeastSquares(column([](const Measurement& m) { return m.count; }))} {
    for (const Term& term : all_terms()) {
      if (!is_in_reach(term)) continue;
      terms_.push_back(&term);
      columns_.push_back(column([&](const Measurement& m) { return term.at(static_cast<double>(m.size)); }));
    }
  }

  void run(int most_terms) {
    staircases_follow_ = most_terms <= kShortFormula;
    most_terms = std::min(most_terms, static_cast<int>(measurements_.size()) - 2);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const bool is_brief = terms_[i]->role == Role::staircase || terms_[i]->role == Role::rival;
      if (most_terms > 0) add(i, is_brief ? std::min(most_terms, kShortFormula) : most_terms);
    }
  }

 private:
  template <class Function>
  LeastSquares::Column column(Function value) const {
    LeastSquares::Column values;
    for (std::size_t i = 0; i < noise_.size(); ++i) values.push_back(value(measurements_[i]) / noise_[i]);
    return values;
  }

  bool is_in_reach(const Term& term) const {
    const auto first = static_cast<double>(measurements_.front().size);
    const auto last = static_cast<double>(measurements_.back().size);
    // One rise could be any threshold in the program; it takes two to make a staircase.
    if (term.role == Role::staircase && term.rounds(last) - term.rounds(first) < 2) return false;
    constexpr double kSmallestCoefficient = 1e-5;
    return term.at(last) * kSmallestCoefficient <= std::max(1.0, measurements_.back().count);
  }

  bool may_follow(const Term& term) const {
    if (term.growth == formula_.terms.back()->growth) return false;
    if (term.role != Role::staircase) return term.role == Role::common;
    // Two staircases together can mimic almost any few jumps.
    return staircases_follow_ && term.growth.logs == 0 && formula_.leading().role != Role::staircase;
  }

  void add(std::size_t term, int room) {
    if (!formula_.fit.push(columns_[term])) return;
    formula_.terms.push_back(terms_[term]);
    visit_(formula_);
    for (std::size_t next = term + 1; room > 1 && next < terms_.size(); ++next) {
      if (may_follow(*terms_[next])) add(next, room - 1);
    }
    formula_.terms.pop_back();
    formula_.fit.pop();
  }

  const std::vector<Measurement>& measurements_;
  const std::vector<double>& noise_;
  const std::function<void(const Formula&)>& visit_;
  Formula formula_;
  bool staircases_follow_ = false;
  std::vector<const Term*> terms_;
  std::vector<LeastSquares::Column> columns_;
};

}  // namespace

void for_each_formula(const std::vector<Measurement>& measurements, const std::vector<double>& noise,
                      int most_terms, const std::function<void(const Formula&)>& visit) {
  Search(measurements, noise, visit).run(most_terms);
}

std::vector<Measurement> without_first(const std::vector<Measurement>& measurements, std::size_t count) {
  return {measurements.begin() + static_cast<std::ptrdiff_t>(count), measurements.end()};
}

}  // namespace pram
