// The crash schedules under which an answer is run again.
#pragma once

#include <cstdint>
#include <vector>

#include "pram/options.hpp"

namespace pram::classroom {

struct Schedule {
  std::vector<Failure> failures;
  Adversary adversary;
};

// At most `most` schedules for a run that takes `span` steps when nobody crashes, the simplest first. If
// there is room, they hold every single crash, and every way for all but one to crash in the same step.
std::vector<Schedule> crash_schedules(const std::vector<std::int64_t>& present, std::int64_t span,
                                      std::int64_t most, std::uint64_t seed);

}  // namespace pram::classroom
