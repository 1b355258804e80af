// The classroom's files: exercises in folders, and students' submissions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "cli/framework/command.hpp"
#include "simulator/classroom/checker.hpp"

namespace pram::cli {

// The arguments by which a command names an exercise.
struct ExerciseChoice {
  std::string name;
  std::optional<std::int64_t> seed;
  bool json = false;
};

void add_exercise_choice(Command& command, ExerciseChoice& choice);
void add_seed_option(Command& command, ExerciseChoice& choice);

// Calls `action` with the exercise in the folder of that name, or else the built-in one. A fault of the
// exercise becomes a Refusal.
int with_exercise(const ExerciseChoice& choice, const std::function<int(const classroom::Exercise&)>& action);

// The last part of an exercise's path, for naming files after it.
std::string short_name(const classroom::Exercise& exercise);

// Never replaces anything, and leaves nothing behind if it fails.
void write_new_folder(const std::filesystem::path& folder, const classroom::Files& files);

// What file managers and editors leave among people's files.
bool is_clutter(const std::filesystem::path& path);

// Checks a file, or the one program in a folder. Links are not followed, and whatever keeps the submission
// from being read is a failed verdict. The verdict names the file by its path from `base`.
classroom::Verdict check_submission(const classroom::Checker& checker, const std::filesystem::path& path,
                                    const std::filesystem::path& base);

}  // namespace pram::cli
