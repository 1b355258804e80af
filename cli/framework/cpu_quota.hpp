// A container may see every core of its host, and yet be allowed the time of only a few.
#pragma once

#include <filesystem>
#include <optional>

namespace pram::cli {

// The least quota of this process's control groups and those above them, in cores, rounded up.
// `root` holds proc/ and sys/.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace pram::cli
