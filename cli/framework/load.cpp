#include "cli/framework/load.hpp"

#include <fmt/format.h>

#include "cli/framework/files.hpp"
#include "cli/framework/refusal.hpp"
#include "programs/library.hpp"
#include "simulator/language/syntax/limits.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown) && !fs::is_directory(path, unknown);
}

// One byte past the limit is enough for the parser to refuse it.
Source read_source(const fs::path& path) {
  return {path == "-" ? "<stdin>" : path.lexically_normal().string(),
          read_file(path, syntax::kMaxSourceBytes + 1)};
}

[[noreturn]] void refuse_missing(const std::string& name) {
  std::error_code unknown;
  if (fs::is_directory(name, unknown)) {
    refuse("file", {}, fmt::format("`{}` is a folder, not a program", name));
  }
  const std::string stem = fs::path(name).stem();
  const auto close = library_source(stem) ? stem : closest_name(stem, library_names());
  refuse("file", {}, fmt::format("there is no file or library program called `{}`", name),
         close ? fmt::format("did you mean the library's `{}`?", *close) : "`pram list` shows the library");
}

std::optional<Source> find_beside(const std::string& name, const Source& user) {
  const fs::path path = fs::path(user.name).parent_path() / (name + ".pram");
  std::error_code unknown;
  // A student's own scan.pram that says `use scan` means the library's.
  if (!is_file(path) || fs::equivalent(path, user.name, unknown)) return std::nullopt;
  return read_source(path);
}

}  // namespace

Source load_source(const std::string& path_or_name) {
  if (path_or_name == "-" || is_file(path_or_name)) return read_source(path_or_name);
  if (auto source = library_source(path_or_name)) return std::move(*source);
  if (is_file(path_or_name + ".pram")) return read_source(path_or_name + ".pram");
  refuse_missing(path_or_name);
}

Loader file_loader() { return library_loader(find_beside); }

Program parse_program(const std::string& path_or_name) {
  return Program(load_source(path_or_name), file_loader());
}

Program load_program(const std::string& path_or_name) {
  Program program = parse_program(path_or_name);
  if (!program.errors().empty()) throw FailedRun{run(program, {}), program.sources()};
  return program;
}

}  // namespace pram::cli
