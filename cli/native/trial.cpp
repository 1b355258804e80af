#include "cli/native/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "algorithms/benchmark/stopwatch.hpp"
#include "cli/native/finished_run.hpp"
#include "pram/kernels.hpp"

namespace pram::native {
namespace {

// For each contender: time for a few calls, however short or long the input.
double seconds_to_spend(std::size_t elements) { return std::clamp(5e-9 * elements, 0.0003, 0.03); }

std::string cell_name(const Output& output, std::size_t cell) {
  if (output.data.bounds.empty()) return output.name;
  return fmt::format("{}[{}]", output.name, output.data.bounds[0].first + static_cast<std::int64_t>(cell));
}

void record_mismatch(Timing& timing, std::string sentence) {
  if (timing.matches) timing.mismatch = std::move(sentence);
  timing.matches = false;
}

bool within(double simulated, double computed, double bound) {
  if (std::isfinite(simulated) && !std::isfinite(computed)) {
    throw NoCounterpart("grouped as the kernel groups them, these reals overflow");
  }
  return std::isfinite(simulated) && std::abs(simulated - computed) <= bound;
}

}  // namespace

Timing run_trial(const Trial& trial) {
  Timing timing{
      .target = instruction_set(), .elements = static_cast<std::int64_t>(trial.elements), .matches = true};
  take_thread_count();
  trial.kernel();
  trial.check(timing);
  const auto seconds =
      benchmark::best_times({{trial.kernel}, {trial.loop}}, seconds_to_spend(trial.elements));
  timing.threads = take_thread_count();
  timing.seconds = seconds[0];
  timing.serial_seconds = seconds[1];
  return timing;
}

template <class T>
void compare(Timing& timing, const Output& simulated, const std::vector<T>& computed,
             const std::vector<double>& bounds, const std::vector<bool>& skipped) {
  const Cells<T> expected(simulated.data);
  if (expected.size() != computed.size()) {
    return record_mismatch(timing, fmt::format("{} has {} cells in the simulator and {} in the kernel",
                                               simulated.name, expected.size(), computed.size()));
  }
  for (const double bound : bounds) {
    if (std::isfinite(bound)) timing.tolerance = std::max(timing.tolerance, bound);
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (!skipped.empty() && skipped[i]) continue;
    const bool written = simulated.data.garbage.empty() || !simulated.data.garbage[i];
    if (written &&
        (expected[i] == computed[i] || (!bounds.empty() && within(expected[i], computed[i], bounds[i])))) {
      continue;
    }
    return record_mismatch(
        timing, fmt::format("{} is {} in the simulator and {} in the kernel", cell_name(simulated, i),
                            to_string(simulated.data.at(i)), computed[i]));
  }
}

template void compare(Timing&, const Output&, const std::vector<std::int64_t>&, const std::vector<double>&,
                      const std::vector<bool>&);
template void compare(Timing&, const Output&, const std::vector<double>&, const std::vector<double>&,
                      const std::vector<bool>&);

std::vector<double> rounding_bounds(std::vector<double> magnitudes, std::size_t roundings) {
  using Limits = std::numeric_limits<double>;
  // Below the smallest normal number, an error is no longer relative.
  for (double& bound : magnitudes) bound = std::max(bound, Limits::min()) * Limits::epsilon() * roundings;
  return magnitudes;
}

std::vector<double> absolute(std::span<const double> numbers) {
  std::vector<double> sizes(numbers.size());
  std::transform(numbers.begin(), numbers.end(), sizes.begin(), [](double x) { return std::abs(x); });
  return sizes;
}

}  // namespace pram::native
