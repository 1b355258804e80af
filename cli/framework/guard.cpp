#include "cli/framework/guard.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "cli/framework/files.hpp"
#include "simulator/language/syntax/parser.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

// A file is known by its device and inode, which every link to it and every spelling of its path share.
struct Guarded {
  std::mutex mutex;
  std::multimap<std::pair<dev_t, ino_t>, fs::path> inputs;
  std::set<fs::path> outputs;
};

Guarded& guarded() {
  static Guarded all;
  return all;
}

void add_input(const struct stat& status, const fs::path& path) {
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return;
  const std::lock_guard lock(guarded().mutex);
  const auto [first, last] = guarded().inputs.equal_range({status.st_dev, status.st_ino});
  if (std::any_of(first, last, [&](const auto& input) { return input.second == path; })) return;
  guarded().inputs.insert({{status.st_dev, status.st_ino}, path});
}

// The path is looked at again, since an editor may have removed an input and so freed its inode.
bool is_input(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  const std::lock_guard lock(guarded().mutex);
  const auto [first, last] = guarded().inputs.equal_range({status.st_dev, status.st_ino});
  std::error_code gone;
  return std::any_of(first, last,
                     [&](const auto& input) { return fs::equivalent(input.second, path, gone); });
}

fs::path resolved(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
}

void check_format(const fs::path& path) {
  constexpr std::string_view kOthers[] = {".pdf", ".ps",   ".eps",  ".png", ".jpg", ".jpeg", ".gif",  ".svg",
                                          ".mp4", ".doc",  ".docx", ".odt", ".rtf", ".xls",  ".xlsx", ".ods",
                                          ".ppt", ".pptx", ".tex",  ".npy", ".gz",  ".tgz",  ".tar"};
  const std::string ending = ending_of(path);
  if (std::find(std::begin(kOthers), std::end(kOthers), ending) == std::end(kOthers)) return;
  refuse("file", {},
         fmt::format("{} would not be a {} file: pram does not write that format", path.string(), ending),
         "name it for the format that --help gives; a browser can print a page, and a spreadsheet opens CSV");
}

}  // namespace

void protect_file(std::FILE* file, const fs::path& path) {
  if (struct stat status{}; fstat(fileno(file), &status) == 0)
    add_input(status, file == stdin ? "/dev/stdin" : path);
}

void protect(const fs::path& path) {
  if (struct stat status{}; stat(path.c_str(), &status) == 0) add_input(status, path);
}

bool is_program_file(const fs::path& path) {
  constexpr std::size_t kLongest = 1 << 17;  // longer than what people type, and quick to parse
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return false;
  if (ending_of(path) == ".pram" || ending_of(resolved(path)) == ".pram") return true;
  if (fs::file_size(path, unknown) > kLongest) return false;
  std::vector<Diagnostic> errors;
  const ast::Module module = parse(peek_file(path, kLongest), 0, errors);
  return errors.empty() && !(module.body.empty() && module.procs.empty() && module.fns.empty());
}

void check_output(const fs::path& path) {
  const auto stop = [&](const std::string& harm) {
    refuse("file", {}, fmt::format("writing {} would {}", path.string(), harm), "give another name");
  };
  if (is_input(path)) stop("replace a file that this command reads");
  if (is_program_file(path)) stop("replace a program");
  for (fs::path folder = resolved(path); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (is_input(folder)) stop(fmt::format("change {}, which this command reads", folder.string()));
  }
  check_format(path);
}

void claim_output(const fs::path& path) {
  const std::lock_guard lock(guarded().mutex);
  if (guarded().outputs.insert(resolved(path)).second) return;
  refuse("file", {}, fmt::format("two outputs would both be written to {}", path.string()),
         "give each a file of its own");
}

void release_outputs() {
  const std::lock_guard lock(guarded().mutex);
  guarded().outputs.clear();
}

}  // namespace pram::cli
