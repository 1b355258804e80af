// Reading and writing files. Every function throws a Refusal that names the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace pram::cli {

// Reads no more than `most` bytes, so that a huge or endless file costs nothing. "-" is standard input.
std::string read_file(const std::filesystem::path& path, std::size_t most);

// A file that takes its place whole, on commit(), or not at all: an error, a full disk or Ctrl-C leaves what
// was there before. Several threads may each write their own.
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

}  // namespace pram::cli
