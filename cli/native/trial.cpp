#include "cli/native/trial.hpp"

#include <fmt/core.h>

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

Timing time_beside(std::size_t elements, const std::function<void()>& kernel,
                   const std::function<void()>& loop) {
  take_thread_count();
  kernel();
  const std::vector<double> seconds = benchmark::best_times({{kernel}, {loop}}, seconds_to_spend(elements));
  return {.target = instruction_set(),
          .threads = take_thread_count(),
          .elements = static_cast<std::int64_t>(elements),
          .seconds = seconds[0],
          .serial_seconds = seconds[1],
          .matches = true};
}

template <class T>
void compare(Timing& timing, const Output& simulated, const std::vector<T>& computed,
             const std::vector<double>& bounds, const std::vector<bool>& skipped) {
  const std::vector<T> expected = cells<T>(simulated.data);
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

std::vector<double> absolute(std::vector<double> numbers) {
  for (double& number : numbers) number = std::abs(number);
  return numbers;
}

}  // namespace pram::native
