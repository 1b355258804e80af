#include "cli/classroom/bundle.hpp"

#include <fmt/format.h>

#include <algorithm>

#ifdef __linux__
#include <link.h>
#include <sys/auxv.h>
#endif

#include "cli/classroom/folders.hpp"
#include "cli/classroom/zip.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/refusal.hpp"
#include "programs/embedded.hpp"
#include "simulator/classroom/text.hpp"

namespace pram {
std::span<const EmbeddedFile> licence_files();
std::span<const EmbeddedFile> own_licence();
}  // namespace pram

namespace pram::cli {
namespace {

constexpr std::string_view kSetupScript = R"sh(#!/usr/bin/env bash
# The bundle holds all that it needs. This shows early whether it runs on the chosen image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
[[ -f $source/pram ]] || source=/autograder/source
chmod +x "$source/pram" "$source/runtime/loader"
"$source/pram" --version
)sh";

// The libraries are those of the machine that made the bundle, so its loader must start them too.
constexpr std::string_view kCommandScript = R"sh(#!/usr/bin/env bash
runtime=$(dirname "$0")/runtime
exec "$runtime/loader" --library-path "$runtime" "$runtime/pram" "$@"
)sh";

constexpr std::string_view kRunScript = R"sh(#!/usr/bin/env bash
# Gradescope copies this script to /autograder. To try it elsewhere, put it beside source/ and submission/.
set -u
root=$(cd "$(dirname "$0")" && pwd)
[[ -d $root/source ]] || root=$(dirname "$root")
mkdir -p "$root/results"
cd "$root/source/exercise" || exit
../pram check {} "$root/submission" --seed {} --gradescope "$root/results/results.json"
# A status of 1 means a wrong answer, which is no fault of the autograder.
(($? <= 1))
)sh";

bool is_example_answer(const std::string& name) { return name.find('/') != std::string::npos; }

std::string whole_file(const std::string& path) { return read_file(path, SIZE_MAX); }

#ifdef __linux__
std::vector<ZipEntry> runtime_entries() {
  std::vector<std::pair<std::string, bool>> libraries;  // each path, and whether it is the loader
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* found) {
        static_cast<decltype(libraries)*>(found)->emplace_back(object->dlpi_name,
                                                               object->dlpi_addr == getauxval(AT_BASE));
        return 0;
      },
      &libraries);
  std::vector<ZipEntry> entries = {{"runtime/pram", whole_file("/proc/self/exe"), true}};
  for (const auto& [path, is_loader] : libraries) {
    if (path.find('/') == std::string::npos) continue;  // the command itself, and the kernel's own library
    const std::string name = is_loader ? "loader" : std::filesystem::path(path).filename().string();
    entries.push_back({"runtime/" + name, whole_file(path), true});
  }
  return entries;
}
#else
std::vector<ZipEntry> runtime_entries() {
  refuse("option", {}, "a Gradescope bundle holds this command, so it must be made on Linux");
}
#endif

}  // namespace

classroom::Files student_files(const classroom::Exercise& exercise) {
  if (exercise.files.count("reference.pram") == 0 && exercise.files.count("check.pram") == 0) {
    refuse("option", {},
           "only solution.pram says what is right, so students cannot check their answers without it",
           "add a reference.pram, which may be a plain serial loop, or a check.pram");
  }
  classroom::Files files = exercise.files;
  std::erase_if(files, [](const auto& file) {
    constexpr std::array kHandedOut = {"exercise.toml", "statement.md", "starter.pram", "reference.pram",
                                       "check.pram"};
    return std::find(kHandedOut.begin(), kHandedOut.end(), file.first) == kHandedOut.end();
  });
  return files;
}

std::string gradescope_bundle(const classroom::Exercise& exercise) {
  const std::string name = short_name(exercise);
  std::vector<ZipEntry> entries = {
      {"setup.sh", std::string(kSetupScript), true},
      {"run_autograder",
       fmt::format(kRunScript, shell_word(name.starts_with('-') ? "./" + name : name), exercise.seed), true},
      {"pram", std::string(kCommandScript), true}};
  for (const auto& [file, text] : exercise.files) {
    if (!is_example_answer(file)) entries.push_back({fmt::format("exercise/{}/{}", name, file), text});
  }
  for (ZipEntry& entry : runtime_entries()) entries.push_back(std::move(entry));
  entries.push_back({"LICENSE", std::string(own_licence().front().text)});
  for (const EmbeddedFile& file : licence_files()) {
    entries.push_back({fmt::format("licences/{}", file.name), std::string(file.text)});
  }
  return zip_archive(entries);
}

}  // namespace pram::cli
