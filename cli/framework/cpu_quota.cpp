#include "cli/framework/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

#include "simulator/inputs/option_text.hpp"

namespace pram::cli {
namespace {

constexpr double kNoQuota = std::numeric_limits<double>::infinity();

// Version 2 of control groups has both numbers in one file, and version 1 has a file for each. For no quota
// they write "max" and -1.
double quota_in(const std::filesystem::path& group) {
  double time = 0, period = 0;
  std::ifstream(group / "cpu.max") >> time >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> time;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return time > 0 && period > 0 ? time / period : kNoQuota;
}

// A container may have its own group mounted as the top one, and then the folders below it do not exist.
double least_quota(std::filesystem::path mount, const std::filesystem::path& group) {
  double least = quota_in(mount);
  for (const auto& name : group.relative_path()) least = std::min(least, quota_in(mount /= name));
  return least;
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  double least = kNoQuota;
  std::ifstream lines(root / "proc/self/cgroup");
  // A line is NUMBER:CONTROLLERS:GROUP, and version 2 names no controllers.
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    for (const std::string& controller : inputs::split(controllers, ',')) {
      if (!controller.empty() && controller != "cpu") continue;
      least = std::min(least, least_quota(root / "sys/fs/cgroup" / controller, group));
    }
  }
  return least == kNoQuota ? std::nullopt : std::optional(static_cast<int>(std::ceil(least)));
}

}  // namespace pram::cli
