#include <algorithm>

#include "algorithms/benchmark/serial.hpp"
#include "cli/native/counterparts.hpp"
#include "cli/native/trial.hpp"

namespace pram::native {
namespace {

// The library's recurrence keeps an integer exact up to half of this, and past that its nearest residue.
constexpr std::int64_t kPrime = (std::int64_t{1} << 61) - 1;

template <class T>
struct Recurrence {
  std::vector<T> a, b;
  T initial = 0;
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

bool stays_exact(const Recurrence<std::int64_t>& problem) {
  __int128_t x = problem.initial;
  for (std::size_t i = 0; i < problem.a.size(); ++i) {
    x = problem.a[i] * x + problem.b[i];
    if (x > kPrime / 2 || x < -kPrime / 2) return false;
  }
  return true;
}

std::uint64_t residue(std::int64_t x) { return x % kPrime + (x % kPrime < 0 ? kPrime : 0); }
std::int64_t nearest_to_zero(std::int64_t residue) {
  return residue > kPrime / 2 ? residue - kPrime : residue;
}

std::vector<std::uint64_t> residues(const std::vector<std::int64_t>& numbers) {
  std::vector<std::uint64_t> reduced(numbers.size());
  std::transform(numbers.begin(), numbers.end(), reduced.begin(), residue);
  return reduced;
}

Timing solve(const Recurrence<std::int64_t>& problem, const Output& simulated) {
  if (stays_exact(problem)) return solve_directly(problem, simulated);
  const std::vector<std::uint64_t> a = residues(problem.a), b = residues(problem.b);
  const std::uint64_t initial = residue(problem.initial);
  std::vector<std::uint64_t> x(a.size());
  const auto check = [&](Timing& timing) {
    std::vector<std::int64_t> centred(x.size());
    std::transform(x.begin(), x.end(), centred.begin(), nearest_to_zero);
    compare_solution(timing, simulated, centred);
    timing.caveat = "the values outgrow 60 bits, so it works modulo 2^61 - 1, without vectors";
  };
  return run_trial({x.size(), [&] { modular_recurrence(a, b, x, kPrime, initial); },
                    [&] { serial::modular_recurrence(a, b, x, kPrime, initial); }, check});
}

Timing solve(const Recurrence<double>& problem, const Output& simulated) {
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
    return solve(Recurrence<T>{cells<T>(a), cells<T>(b), only_cell<T>(initial)}, run.output(0));
  };
  return with_finite(time, a, b, initial);
}

Timing time_decode_digits(const FinishedRun& run) {
  const Data &digits = run.input(0), &base = run.parameter("base");
  const auto time = [&]<class T>(T) {
    const Recurrence<T> horner{std::vector<T>(digits.size(), only_cell<T>(base)), cells<T>(digits)};
    return solve(horner, run.output(0));
  };
  return with_finite(time, digits, base);
}

Timing time_polynomial(const FinishedRun& run) {
  const Data &coefficients = run.input(0), &x = run.input(1);
  const auto time = [&]<class T>(T) {
    Recurrence<T> horner{std::vector<T>(coefficients.size(), only_cell<T>(x)), cells<T>(coefficients)};
    std::reverse(horner.b.begin(), horner.b.end());
    return solve(horner, run.output(0));
  };
  return with_finite(time, coefficients, x);
}

}  // namespace pram::native
