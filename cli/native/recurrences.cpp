#include <algorithm>

#include "algorithms/benchmark/serial.hpp"
#include "cli/native/counterparts.hpp"
#include "cli/native/trial.hpp"

namespace pram::native {
namespace {

template <class T>
struct Recurrence {
  std::vector<T> a, b;
  T initial = 0;
  std::int64_t modulus = 0;  // 0 for none
};

template <class T>
std::vector<T> last_or_zero(const std::vector<T>& values) {
  return {values.empty() ? 0 : values.back()};
}

// An output that is one number is the last x.
template <class T>
void compare_solution(Timing& timing, const Output& simulated, const std::vector<T>& x,
                      const std::vector<double>& bounds = {}) {
  if (!simulated.data.bounds.empty()) return compare(timing, simulated, x, bounds);
  compare(timing, simulated, last_or_zero(x), bounds.empty() ? bounds : last_or_zero(bounds));
}

template <class T>
Timing solve_directly(const Recurrence<T>& problem, const Output& simulated,
                      const std::vector<double>& bounds = {}) {
  std::vector<T> x(problem.a.size());
  return run_trial({x.size(), [&] { linear_recurrence(problem.a, problem.b, x, problem.initial); },
                    [&] { serial::linear_recurrence<T>(problem.a, problem.b, x, problem.initial); },
                    [&](Timing& timing) { compare_solution(timing, simulated, x, bounds); }});
}

std::int64_t modulus_of(const FinishedRun& run) {
  const std::vector<Output>& parameters = run.result.parameters;
  const bool has_modulus = std::any_of(parameters.begin(), parameters.end(),
                                       [](const Output& parameter) { return parameter.name == "modulus"; });
  return has_modulus ? only_cell<std::int64_t>(run.parameter("modulus")) : 0;
}

std::vector<std::uint64_t> residues(const std::vector<std::int64_t>& numbers, std::int64_t modulus) {
  std::vector<std::uint64_t> reduced(numbers.size());
  std::transform(numbers.begin(), numbers.end(), reduced.begin(),
                 [=](std::int64_t x) { return x % modulus + (x % modulus < 0 ? modulus : 0); });
  return reduced;
}

Timing solve(const Recurrence<std::int64_t>& problem, const Output& simulated) {
  const std::int64_t modulus = problem.modulus;
  if (modulus <= 0) return solve_directly(problem, simulated);
  const std::vector<std::uint64_t> a = residues(problem.a, modulus), b = residues(problem.b, modulus);
  const std::uint64_t initial = residues({problem.initial}, modulus).front();
  std::vector<std::uint64_t> x(a.size());
  const auto check = [&](Timing& timing) {
    compare_solution(timing, simulated, std::vector<std::int64_t>(x.begin(), x.end()));
    timing.caveat = "with a modulus, it works without vectors";
  };
  return run_trial({x.size(), [&] { modular_recurrence(a, b, x, modulus, initial); },
                    [&] { serial::modular_recurrence(a, b, x, modulus, initial); }, check});
}

Timing solve(const Recurrence<double>& problem, const Output& simulated) {
  if (problem.modulus != 0) throw NoCounterpart("the kernel for reals has no modulus");
  const std::size_t size = problem.a.size();
  std::vector<double> magnitudes(size);
  serial::linear_recurrence<double>(absolute(problem.a), absolute(problem.b), magnitudes,
                                    std::abs(problem.initial));
  return solve_directly(problem, simulated, rounding_bounds(std::move(magnitudes), 2 * size));
}

// Calls `use` with a zero of the type to solve in.
template <class Use, class... Arrays>
Timing with_finite(Use&& use, const Arrays&... arrays) {
  (require_finite(arrays), ...);
  return with_number_type(use, arrays...);
}

}  // namespace

Timing time_recurrence(const FinishedRun& run) {
  const Data &a = run.input(0), &b = run.input(1), &initial = run.parameter("x0");
  if (a.size() != b.size()) throw NoCounterpart("the kernel needs as many offsets as factors");
  const auto time = [&]<class T>(T) {
    return solve(Recurrence<T>{cells<T>(a), cells<T>(b), only_cell<T>(initial), modulus_of(run)},
                 run.output(0));
  };
  return with_finite(time, a, b, initial);
}

Timing time_decode_digits(const FinishedRun& run) {
  const Data &digits = run.input(0), &base = run.parameter("base");
  const auto time = [&]<class T>(T) {
    const Recurrence<T> horner{std::vector<T>(digits.size(), only_cell<T>(base)), cells<T>(digits), 0,
                               modulus_of(run)};
    return solve(horner, run.output(0));
  };
  return with_finite(time, digits, base);
}

Timing time_polynomial(const FinishedRun& run) {
  const Data &coefficients = run.input(0), &x = run.input(1);
  const auto time = [&]<class T>(T) {
    Recurrence<T> horner{std::vector<T>(coefficients.size(), only_cell<T>(x)), cells<T>(coefficients), 0,
                         modulus_of(run)};
    std::reverse(horner.b.begin(), horner.b.end());
    return solve(horner, run.output(0));
  };
  return with_finite(time, coefficients, x);
}

}  // namespace pram::native
