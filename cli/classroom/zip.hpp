// Writes a ZIP archive, with no compression, whose bytes depend only on its entries.
#pragma once

#include <string>
#include <vector>

namespace pram::cli {

struct ZipEntry {
  std::string name, contents;
  bool is_executable = false;
};

std::string zip_archive(const std::vector<ZipEntry>& entries);

}  // namespace pram::cli
