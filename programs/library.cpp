#include "programs/library.hpp"

#include <algorithm>
#include <utility>

#include "programs/embedded.hpp"

namespace pram {

std::span<const EmbeddedFile> library_files();

namespace {

constexpr std::string_view kFolder = "<library>/";
constexpr std::string_view kExtension = ".pram";

std::string_view program_name(const EmbeddedFile& file) {
  return file.name.substr(0, file.name.size() - kExtension.size());
}

}  // namespace

std::vector<std::string> library_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : library_files()) names.emplace_back(program_name(file));
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> library_topics() {
  return {"Sums and scans",    "Packing",           "Sorting and merging",     "Lists and trees",
          "Scans in disguise", "Concurrent access", "Crashes and dirty memory"};
}

std::optional<Source> library_source(std::string_view name) {
  for (const EmbeddedFile& file : library_files()) {
    if (program_name(file) == name)
      return Source{std::string(kFolder).append(file.name), std::string(file.text), true};
  }
  return std::nullopt;
}

bool is_library_source(const Source& source) { return source.name.starts_with(kFolder); }

Loader library_loader(Loader own_files) {
  return [own_files = std::move(own_files)](const std::string& name, const Source& user) {
    std::optional<Source> own = own_files && !is_library_source(user) ? own_files(name, user) : std::nullopt;
    return own ? own : library_source(name);
  };
}

}  // namespace pram
