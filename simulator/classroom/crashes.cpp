#include "simulator/classroom/crashes.hpp"

#include <algorithm>
#include <array>

namespace pram::classroom {
namespace {

using Processors = std::vector<std::int64_t>;

// The schedules that crash processors in one step only, by number: first each alone, then all but each.
Schedule one_step_schedule(const Processors& present, std::int64_t span, std::int64_t number) {
  const auto count = static_cast<std::int64_t>(present.size());
  const std::int64_t chosen = present[number % count], step = 1 + number / count % span;
  const bool crashes_alone = number < count * span;
  Schedule schedule;
  for (const std::int64_t p : present) {
    if ((p == chosen) == crashes_alone) schedule.failures.push_back({p, step});
  }
  return schedule;
}

// The rates are set by the run's length, so that later crashes fall in the recovery from earlier ones.
Schedule random_schedule(std::int64_t span, std::uint64_t number) {
  constexpr std::array kKinds = {Adversary::Kind::rate, Adversary::Kind::half, Adversary::Kind::leaders};
  constexpr std::array<double, 4> kCrashesInARun = {1, 0.5, 2, 4};
  const double rate = kCrashesInARun[number % kCrashesInARun.size()] / static_cast<double>(span);
  return {{}, {kKinds[number % kKinds.size()], std::min(rate, 0.5)}};
}

}  // namespace

std::vector<Schedule> crash_schedules(const Processors& present, std::int64_t span, std::int64_t most,
                                      std::uint64_t seed) {
  if (present.size() < 2 || span == 0 || most == 0) return {};
  const auto count = static_cast<std::int64_t>(present.size());
  const std::int64_t all = (count == 2 ? 1 : 2) * count * span;
  const std::int64_t planned = std::min(all, most * 2 / 3);
  std::vector<Schedule> schedules;
  for (std::int64_t k = 0; k < planned; ++k) {
    const auto shift = static_cast<std::int64_t>((seed + k) * 0x9e3779b1 % (all / planned));
    schedules.push_back(one_step_schedule(present, span, k * all / planned + shift));
  }
  // With two processors there can be only one crash.
  const std::int64_t drawn = count == 2 && planned == all ? 0 : std::min(most - planned, planned / 2 + 1);
  for (std::int64_t k = 0; k < drawn; ++k) schedules.push_back(random_schedule(span, seed + k));
  return schedules;
}

}  // namespace pram::classroom
