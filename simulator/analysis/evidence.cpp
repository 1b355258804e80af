#include "simulator/analysis/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "simulator/analysis/formulas.hpp"

namespace pram {
namespace {

using Numbers = LeastSquares::Numbers;

// All weights here are natural logarithms.
constexpr double kImpossible = -std::numeric_limits<double>::infinity();

double value_of(const Term& term, const Measurement& at) { return term.at(static_cast<double>(at.size)); }

bool is_smooth_log_log(const Term& term) {
  return term.growth.log_logs > 0 && term.role != Term::Role::staircase;
}

// What a formula misses may grow like the count itself, or like one of a few classes below it. The part that
// is chance shrinks with the number of runs. It is larger at the smallest sizes, which have their own quirks.
std::vector<std::vector<double>> noise_shapes(const Measurements& measurements) {
  std::vector<std::vector<double>> shapes;
  const auto add = [&](const auto& shape) {
    auto& noise = shapes.emplace_back();
    for (const Measurement& m : measurements) {
      noise.push_back(shape(m) * (1 + 8 / static_cast<double>(m.size)) * std::sqrt(0.2 + 0.8 / m.runs));
    }
  };
  add([](const Measurement& m) { return m.count + 1; });
  for (const Growth growth : {Growth{0}, Growth{0, 1}, Growth{0.5}, Growth{1}, Growth{1.5}}) {
    const auto shape = [&](const Measurement& m) { return value_of({growth}, m); };
    if (shape(measurements.back()) <= measurements.back().count + 1) add(shape);
  }
  return shapes;
}

// Favours few and everyday terms, coefficients of any magnitude but seldom tiny, and terms that do not
// cancel.
double prior_weight(const Formula& formula, const Numbers& coefficients, const Measurement& last) {
  constexpr double kDensityOfMagnitudes = 0.05, kSmallCoefficient = 0.2;
  double prior = 1, gross = 0;
  for (std::size_t j = 0; j < formula.terms.size(); ++j) {
    const double size = std::abs(coefficients[j]);
    prior *= formula.terms[j]->prior * kDensityOfMagnitudes / std::max(size, kSmallCoefficient);
    gross += size * value_of(*formula.terms[j], last);
  }
  // A leading term that is still the lesser part at the largest size is more often a trick of the noise, the
  // more so if it would be a fraction of a statement.
  const bool is_minor = coefficients[0] * value_of(formula.leading(), last) < 0.6 * last.count;
  if (is_minor) prior *= 0.1;
  if (is_smooth_log_log(formula.leading()) && formula.leading().growth.power > 0) prior *= 0.1;
  if (is_minor || formula.leading().role == Term::Role::staircase) prior *= std::min(1.0, coefficients[0]);
  return std::log(prior) - 3 * std::log(std::max(1.0, gross / (last.count + 1)));
}

// The chance of the scaled counts, with the coefficients and the size of the noise integrated out.
double likelihood_weight(const LeastSquares& fit, double least_residual) {
  const double half = fit.spare_rows() / 2.0;
  const double residual = fit.squared_residual() + least_residual;
  return std::log(std::tgamma(half) / fit.volume()) - half * std::log(std::numbers::pi * residual);
}

// A count that is set aside could have been anything within about its distance from the next.
double set_aside_weight(const Measurements& all, std::size_t count) {
  double weight = 0;
  for (std::size_t i = 0; i < count; ++i)
    weight -= 1 + std::log(2 + std::abs(all[i + 1].count - all[i].count));
  return weight;
}

// A formula with a term that the counts do not call for is left to the same formula without it.
bool is_supported(const LeastSquares& fit, const Numbers& coefficients) {
  if (coefficients[0] <= 0) return false;
  const Numbers errors = fit.standard_errors();
  for (int j = 0; j < fit.columns(); ++j) {
    if (std::abs(coefficients[j]) <= 2 * errors[j]) return false;
  }
  return true;
}

class Evidence {
 public:
  void gather(const Measurements& measurements, const std::vector<double>& noise, double base_weight) {
    double least_residual = 0;
    for (const double size : noise) {
      base_weight -= std::log(size);
      least_residual += 0.001 / (size * size);
    }
    for_each_formula(measurements, noise, 4, [&](const Formula& formula) {
      const Numbers coefficients = formula.fit.coefficients();
      if (!is_supported(formula.fit, coefficients)) return;
      const double weight = base_weight + likelihood_weight(formula.fit, least_residual) +
                            prior_weight(formula, coefficients, measurements.back());
      if (weight == kImpossible) return;
      const double error =
          std::sqrt(formula.fit.squared_residual() / formula.fit.spare_rows()) * noise.back();
      add({weight, formula.leading(), error});
    });
  }

  Classification verdict(const Measurements& measurements) const {
    const Measurement& last = measurements.back();
    if (best_.weight == kImpossible || best_.error > 0.25 * (last.count + 1)) return {};
    Classification result{std::nullopt, likely_classes()};
    // Noise this large would hide a further factor of log n.
    const Growth next{best_.leading.growth.power, best_.leading.growth.logs + 1};
    if (best_.error > 0.3 * value_of({next}, last) && result.candidates.back() < next) {
      result.candidates.push_back(next);
    }
    // Within any range that can be run, a smooth log log n is as good a fit to something that levels off.
    const Growth plain{best_.leading.growth.power, best_.leading.growth.logs};
    if (is_smooth_log_log(best_.leading) && plain < result.candidates.front()) {
      result.candidates.insert(result.candidates.begin(), plain);
    }
    if (result.candidates.size() == 1 && best_.leading.role != Term::Role::rival) {
      result.growth = result.candidates.front();
    }
    return result;
  }

 private:
  struct Weighed {
    double weight = kImpossible;
    Term leading;
    double error = 0;  // at the largest size
  };

  void add(const Weighed& formula) {
    double& sum = weights_.try_emplace(formula.leading.growth, kImpossible).first->second;
    sum = std::max(sum, formula.weight) + std::log1p(std::exp(-std::abs(sum - formula.weight)));
    heaviest_class_ = std::max(heaviest_class_, sum);
    if (formula.weight > best_.weight) best_ = formula;
  }

  std::vector<Growth> likely_classes() const {
    constexpr double kLongestOdds = 20;
    std::vector<Growth> classes;
    for (const auto& [growth, weight] : weights_) {
      if (weight > heaviest_class_ - std::log(kLongestOdds)) classes.push_back(growth);
    }
    return classes;
  }

  std::map<Growth, double> weights_;
  double heaviest_class_ = kImpossible;
  Weighed best_;
};

}  // namespace

Classification weigh_evidence(const Measurements& measurements,
                              const std::set<std::size_t>& set_aside_choices) {
  Evidence evidence;
  for (const std::size_t count : set_aside_choices) {
    const Measurements rest = without_first(measurements, count);
    for (const std::vector<double>& noise : noise_shapes(rest)) {
      evidence.gather(rest, noise, set_aside_weight(measurements, count));
    }
  }
  return evidence.verdict(measurements);
}

}  // namespace pram
