#include "cli/framework/cpu_quota.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <string>

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

// The quota on a machine with this /proc/self/cgroup, and these files in /sys/fs/cgroup.
std::optional<int> quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  const fs::path root = testing::TempDir() + "pram-quota-" + std::to_string(getpid());
  const auto write = [](const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const std::optional<int> quota = cpu_quota(root);
  fs::remove_all(root);
  return quota;
}

TEST(CpuQuota, IsRoundedUpToWholeCores) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuota, IsTheLeastOfTheGroupAndThoseAboveIt) {
  EXPECT_EQ(quota_with("0::/a/b:c/d", {{"a/cpu.max", "max 100000"},
                                       {"a/b:c/cpu.max", "400000 100000"},
                                       {"a/b:c/d/cpu.max", "800000 100000"},
                                       {"other/cpu.max", "100000 100000"}}),
            4);
}

TEST(CpuQuota, ReadsVersionOneInAContainerThatSeesOnlyItsOwnGroup) {
  EXPECT_EQ(quota_with("5:cpuset:/box\n4:cpu,cpuacct:/box\n0::/",
                       {{"cpu/cpu.cfs_quota_us", "150000"}, {"cpu/cpu.cfs_period_us", "50000"}}),
            3);
}

TEST(CpuQuota, IsAbsentWhereNoneIsSet) {
  EXPECT_FALSE(quota_with("0::/", {{"cpu.max", "max 100000"}}));
  EXPECT_FALSE(quota_with("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}));
  EXPECT_FALSE(quota_with("", {}));
}

}  // namespace
}  // namespace pram::cli
