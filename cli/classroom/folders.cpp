#include "cli/classroom/folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/framework/files.hpp"
#include "cli/framework/refusal.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/inputs/data/text.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;
using classroom::Exercise;
using classroom::ExerciseError;

constexpr std::size_t kLargestExerciseFile = 1 << 20;

bool has_extension(const fs::path& path, std::string_view extension) {
  return inputs::same_letters(path.extension().string(), extension);
}

// A text editor may add .txt to a name, and the message for a missing file can then point to it.
bool is_exercise_file(const fs::directory_entry& entry) {
  const auto is_it = [&](std::string_view extension) {
    return has_extension(entry.path(), extension) || has_extension(entry.path().stem(), extension);
  };
  return entry.is_regular_file() && !is_clutter(entry.path()) &&
         (is_it(".pram") || is_it(".toml") ||
          inputs::same_letters(entry.path().filename().string().substr(0, 12), "statement.md"));
}

classroom::Files read_folder(const fs::path& folder) {
  classroom::Files files;
  for (const std::string part : {"", "right/", "wrong/"}) {
    if (!fs::is_directory(folder / part)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / part)) {
      if (!is_exercise_file(entry)) continue;
      const std::string name = part + entry.path().filename().string();
      if ((files[name] = read_file(entry.path(), kLargestExerciseFile + 1)).size() > kLargestExerciseFile) {
        throw ExerciseError(
            fmt::format("{} is larger than 1 MiB, the limit for an exercise's file", printable(name)));
      }
    }
  }
  return files;
}

[[noreturn]] void refuse_unknown(const std::string& name) {
  std::vector<std::string> names;
  for (const Exercise& exercise : classroom::builtin_exercises()) names.push_back(exercise.name);
  const auto close = closest_name(name, names);
  refuse("option", {}, fmt::format("there is no exercise `{}`, and no folder of that name", printable(name)),
         close ? fmt::format("did you mean `{}`?", *close) : "`pram exercise list` shows the built-in ones");
}

Exercise load_exercise(const std::string& name) {
  const fs::path folder =
      fs::path(name).filename() == "exercise.toml" ? fs::path(name).parent_path() / "." : fs::path(name);
  const Exercise* builtin = classroom::find_builtin_exercise(name);
  if (builtin && !fs::exists(folder / "exercise.toml")) return *builtin;
  if (!fs::is_directory(folder)) refuse_unknown(name);
  return classroom::read_exercise(name, read_folder(folder));
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator();
       ++entry) {
    if (is_clutter(entry->path())) {
      entry.disable_recursion_pending();
    } else if (!fs::is_directory(entry->symlink_status())) {
      files.push_back(entry->path());
    }
  }
  return files;
}

template <class Test>
void prefer(std::vector<fs::path>& files, const Test& test) {
  if (std::any_of(files.begin(), files.end(), test)) std::erase_if(files, std::not_fn(test));
}

fs::path answer_in(const fs::path& folder, const std::string& exercise) {
  std::vector<fs::path> files = files_under(folder);
  prefer(files, [](const fs::path& file) {
    return has_extension(file, ".pram") || has_extension(file.stem(), ".pram");
  });
  prefer(files,
         [&](const fs::path& file) { return file.stem() == "my-" + exercise || file.stem() == exercise; });
  if (files.size() == 1) return files.front();
  throw std::runtime_error(
      files.empty()
          ? "the submission holds no file"
          : fmt::format("the submission holds {} files that could be the answer; name it my-{}.pram",
                        files.size(), exercise));
}

std::string read_answer(const fs::path& file) {
  const fs::file_status status = fs::symlink_status(file);
  if (fs::is_symlink(status)) throw std::runtime_error("this is a link, and links are not followed");
  if (!fs::is_regular_file(status)) throw std::runtime_error("this is not an ordinary file");
  return read_file(fs::absolute(file), classroom::kLargestAnswer + 1);
}

}  // namespace

void add_exercise_choice(Command& command, ExerciseChoice& choice) {
  command.argument("NAME", "A built-in exercise, or an exercise's folder", choice.name);
  command.suggest([] { return names_of(classroom::builtin_exercises(), &Exercise::name); });
  command.json_flag(choice.json);
}

void add_seed_option(Command& command, ExerciseChoice& choice) {
  command.count("--seed", "Draw other inputs and crashes than the exercise's own", choice.seed);
}

int with_exercise(const ExerciseChoice& choice, const std::function<int(const Exercise&)>& action) {
  try {
    Exercise exercise = load_exercise(choice.name);
    if (choice.seed) exercise.seed = *choice.seed;
    return action(exercise);
  } catch (const ExerciseError& fault) {
    refuse("input", {},
           fmt::format("in the exercise {}: {}", printable(choice.name), inputs::trim(fault.what())));
  }
}

std::string short_name(const Exercise& exercise) {
  const fs::path path = fs::absolute(exercise.name).lexically_normal();
  return (path.has_filename() && path.filename() != "exercise.toml" ? path : path.parent_path()).filename();
}

void write_new_folder(const fs::path& folder, const classroom::Files& files) {
  if (fs::exists(fs::symlink_status(folder))) {
    refuse("file", {}, fmt::format("{} is already there", printable(folder.string())),
           "choose another name, or remove it first");
  }
  fs::create_directories(folder);
  try {
    for (const auto& [name, text] : files) {
      fs::create_directories((folder / name).parent_path());
      write_file(folder / name, text);
    }
  } catch (...) {
    fs::remove_all(folder);
    throw;
  }
}

bool is_clutter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

classroom::Verdict check_submission(const classroom::Checker& checker, const fs::path& path,
                                    const fs::path& base) {
  fs::path file = path;
  std::string text;
  try {
    if (fs::is_directory(fs::symlink_status(path))) file = answer_in(path, short_name(checker.exercise()));
    text = read_answer(file);
  } catch (const Refusal& refusal) {
    return checker.refuse(file.lexically_proximate(base), refusal.diagnostic.message);
  } catch (const std::runtime_error& fault) {
    return checker.refuse(file.lexically_proximate(base), fault.what());
  }
  return checker.check({file.lexically_proximate(base), text});
}

}  // namespace pram::cli
