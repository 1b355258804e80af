#pragma once

#include <filesystem>

namespace pram::cli {

// Throws Refusal unless an HTML page may be written there: the name suits one, and any file that has the name
// is an earlier page of ours.
void check_page_file(const std::filesystem::path& path);

}  // namespace pram::cli
