#include "cli/framework/data_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "cli/framework/files.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

struct DataReference {
  std::string path, column;
};

bool can_open(const std::string& path) {
  std::error_code unknown;
  return path == "-" || fs::exists(path, unknown);
}

// FILE or FILE:COLUMN. Either part may hold colons of its own, so the disk decides where they divide.
DataReference parse_reference(std::string text) {
  // The shell leaves a ~ after the @ alone.
  if (const char* home = std::getenv("HOME"); home && text.starts_with("~/")) text.replace(0, 1, home);
  std::size_t colon = text.find(':');
  if (colon == std::string::npos || can_open(text)) return {text};
  while (!can_open(text.substr(0, colon)) && colon != text.rfind(':')) colon = text.find(':', colon + 1);
  return {text.substr(0, colon), text.substr(colon + 1)};
}

std::string shown(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_within(const std::string& path, std::int64_t mebibytes) {
  const std::uintmax_t most = std::min<std::int64_t>(mebibytes, 1 << 30) << 20;
  std::error_code no_size;
  if (fs::file_size(path, no_size) <= most || no_size) {
    std::string text = read_file(path, most + 1);
    if (text.size() <= most) return text;
  }
  refuse("limit", {},
         fmt::format("{} is larger than the limit for a data file, {} MiB; --max-file-size raises it",
                     shown(path), mebibytes));
}

// Kept for the life of the process, since a pipe can be read only once: two inputs may be columns of one.
const std::string& piped_text(const std::string& path, std::int64_t mebibytes) {
  static std::map<std::string, std::string> pipes;
  const auto found = pipes.find(path);
  return found != pipes.end() ? found->second : pipes[path] = read_within(path, mebibytes);
}

SavedData read_data(const DataReference& file, const Expected& expected,
                    const request::DataFileRules& rules) {
  const FileHints hints{file.column, rules.decimal};
  std::error_code unknown;
  if (fs::is_regular_file(file.path, unknown)) {
    return read_saved(read_within(file.path, rules.mebibytes), expected, hints);
  }
  return read_saved(piped_text(file.path, rules.mebibytes), expected, hints);
}

}  // namespace

request::FileReader data_file_reader(const request::DataFileRules& rules) {
  return [rules](const std::string& name, const std::string& reference, const Expected& expected) {
    const DataReference file = parse_reference(reference);
    if (file.path.empty())
      refuse("option", {}, fmt::format("--set {}: a file's name must follow the @", name));
    try {
      SavedData saved = read_data(file, expected, rules);
      if (!saved.remark.empty()) print_note(fmt::format("{}: {}", shown(file.path), saved.remark));
      return std::move(saved.data);
    } catch (const std::invalid_argument& fault) {
      refuse("input", {}, fmt::format("cannot read {} from {}: {}", name, shown(file.path), fault.what()));
    }
  };
}

}  // namespace pram::cli
