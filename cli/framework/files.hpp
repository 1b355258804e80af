// Reading and writing files. Every function throws a Refusal that names the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace pram::cli {

// A file's bytes, or its text as UTF-8 if it was saved as UTF-16. "-" is standard input. No output may
// replace the file afterwards. Reading stops after `most` bytes, so that a huge or endless file costs
// nothing; the result then has that size.
std::string read_file(const std::filesystem::path& path, std::size_t most);

// The start of a file, to tell what kind it is. It does not become an input.
std::string peek_file(const std::filesystem::path& path, std::size_t most);

// In lower case, with its dot.
std::string ending_of(const std::filesystem::path& path);

// A file that takes its place whole, on commit(), or not at all: an error, a full disk or Ctrl-C leaves what
// was there before. It refuses what guard.hpp forbids. Several threads may each write their own.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return stream_; }
  void check();  // throws if a write has failed
  void commit();

 private:
  void discard();

  std::filesystem::path path_, target_;  // as the user wrote it, and with its links followed
  std::string draft_;                    // empty for a pipe or device, which is written directly
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view text);

// Each path, and its text. None is written if one of them is refused.
using Outputs = std::vector<std::pair<std::filesystem::path, std::string>>;
void write_files(const Outputs& outputs);

}  // namespace pram::cli
