// The exercises that are compiled in, from programs/exercises.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "programs/embedded.hpp"
#include "simulator/classroom/exercise.hpp"

namespace pram {
std::span<const EmbeddedFile> exercise_files();
}

namespace pram::classroom {
namespace {

constexpr std::string_view kTemplateName = "template";

std::map<std::string, Files> embedded_folders() {
  std::map<std::string, Files> folders;
  for (const EmbeddedFile& file : exercise_files()) {
    const std::size_t slash = file.name.find('/');
    folders[std::string(file.name.substr(0, slash))].emplace(file.name.substr(slash + 1), file.text);
  }
  return folders;
}

std::vector<Exercise> read_builtin_exercises() {
  std::vector<Exercise> exercises;
  for (auto& folder : embedded_folders()) {
    if (folder.first != kTemplateName)
      exercises.push_back(read_exercise(folder.first, std::move(folder.second)));
  }
  std::stable_sort(exercises.begin(), exercises.end(),
                   [](const Exercise& a, const Exercise& b) { return a.order < b.order; });
  return exercises;
}

}  // namespace

Files exercise_template() { return embedded_folders().at(std::string(kTemplateName)); }

const std::vector<Exercise>& builtin_exercises() {
  static const std::vector<Exercise> exercises = read_builtin_exercises();
  return exercises;
}

const Exercise* find_builtin_exercise(std::string_view name) {
  for (const Exercise& exercise : builtin_exercises()) {
    if (exercise.name == name) return &exercise;
  }
  return nullptr;
}

std::string describe_rules(const Exercise& exercise) {
  std::string rules(to_string(exercise.model));
  if (exercise.garbage) rules += ", garbage memory";
  if (!exercise.work.empty()) rules += ", work " + exercise.work;
  if (!exercise.span.empty()) rules += ", span " + exercise.span;
  rules += fmt::format(", any {}{} ≥ {}", exercise.powers_of_two ? "power of two " : "", exercise.size,
                       exercise.smallest);
  if (exercise.at_most_p_processors) rules += ", at most P processors";
  if (exercise.only_processors_write) rules += ", writes only by `processors`";
  if (!exercise.allowed.empty()) rules += fmt::format("; may use {}", fmt::join(exercise.allowed, ", "));
  return rules;
}

}  // namespace pram::classroom
