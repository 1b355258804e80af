// pram exercise: finding and starting exercises, and making new ones.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/classroom/bundle.hpp"
#include "cli/classroom/commands.hpp"
#include "cli/classroom/folders.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/classroom/verify.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;
using namespace classroom;

struct ExerciseArguments {
  ExerciseChoice choice;
  std::string path, level;
  bool solution = false, gradescope = false, students = false;
};

int print(const ExerciseArguments& arguments, const std::string& json, const std::string& text) {
  fmt::print("{}", arguments.choice.json ? json + "\n" : text);
  return 0;
}

int list(const ExerciseArguments& arguments) {
  Table table("rlllll", {"", "name", "title", "model", "work", "span"});
  std::vector<std::string> objects;
  for (const Exercise& exercise : builtin_exercises()) {
    objects.push_back(to_json(exercise));
    table.add({std::to_string(objects.size()), paint(Style::bold, exercise.name), exercise.title,
               std::string(to_string(exercise.model)), exercise.work, exercise.span});
  }
  return print(arguments, json_object({}, {{"exercises", fmt::format("[{}]", fmt::join(objects, ","))}}),
               fmt::format("{}\nBegin with: pram exercise start {}\n", table.text(),
                           builtin_exercises().front().name));
}

std::string statement_text(const Exercise& exercise) {
  return fmt::format("{}\n\n{}\nRules: {}.\n", paint(Style::bold, exercise.title), exercise.statement,
                     describe_rules(exercise));
}

int show(const Exercise& exercise, const ExerciseArguments& arguments) {
  if (!arguments.solution) return print(arguments, to_json(exercise), statement_text(exercise));
  const auto solution = exercise.files.find("solution.pram");
  if (solution == exercise.files.end()) refuse("option", {}, "this exercise came without its solution");
  return print(arguments, json_object({{"solution", solution->second}}), solution->second);
}

// The file is not NAME.pram, which would hide the library's program from a `use NAME` in later exercises.
int start(const Exercise& exercise, const ExerciseArguments& arguments) {
  const std::string file =
      arguments.path.empty() ? fmt::format("my-{}.pram", short_name(exercise)) : arguments.path;
  const std::string name = shell_word(exercise.name);
  if (fs::exists(fs::symlink_status(file))) {
    refuse("file", {}, fmt::format("{} is already there, and has been left as it is", printable(file)),
           fmt::format("`pram exercise show {0}` prints the statement again, and `pram exercise start {0} "
                       "OTHER.pram` writes a fresh starter",
                       name));
  }
  write_file(file, exercise.starter);
  return print(
      arguments, json_object({{"file", file}}, {{"exercise", to_json(exercise)}}),
      fmt::format(
          "{0}\nWrote {1}. Edit it, and then:\n  pram check {2} {1}\n{3}", statement_text(exercise),
          shell_word(printable(file)), name,
          exercise.hints.empty() ? "" : fmt::format("If you are stuck:\n  pram exercise hint {}\n", name)));
}

int hint(const Exercise& exercise, const ExerciseArguments& arguments) {
  const auto count = static_cast<std::int64_t>(exercise.hints.size());
  const std::int64_t level = arguments.level.empty() ? 1 : parse_count(arguments.level, 1);
  if (level > count) refuse("option", {}, fmt::format("this exercise has {}", counted(count, "hint")));
  std::string text = fmt::format("{} {}\n", paint(Style::bold, fmt::format("Hint {} of {}.", level, count)),
                                 exercise.hints[level - 1]);
  if (level < count)
    text += fmt::format("\nThe next gives more away: pram exercise hint {} {}\n", shell_word(exercise.name),
                        level + 1);
  return print(arguments,
               json_object({{"hint", exercise.hints[level - 1]}},
                           {{"number", std::to_string(level)}, {"of", std::to_string(count)}}),
               text);
}

int make_new(const ExerciseArguments& arguments, const Files& files) {
  write_new_folder(arguments.path, files);
  std::string text = fmt::format("Wrote {}\n", printable(arguments.path));
  for (const auto& file : files) text += fmt::format("  {}\n", printable(file.first));
  return print(arguments, json_object({{"folder", arguments.path}}),
               text + fmt::format("It works as it is. Edit it, and then:\n  pram exercise verify {}\n",
                                  shell_word(arguments.path)));
}

std::string verification_text(const Verification& verification) {
  Table table("lll");
  std::string details;
  for (const Verification::Test& test : verification.tests) {
    table.add({test.passed ? paint(Style::green, "ok") : paint(Style::red, "WRONG"), printable(test.file),
               test.summary});
    if (!test.details.empty()) details += "\n" + test.details;
  }
  return fmt::format(
      "{}{}\n{}\n", table.text(), details,
      verification.passed() ? "Every answer gets the verdict that it should." : "The exercise is not ready.");
}

int verify_exercise(const Exercise& exercise, const ExerciseArguments& arguments) {
  const Verification verification = verify(Checker(exercise));
  print(arguments, to_json(verification), verification_text(verification));
  return verification.passed() ? 0 : 1;
}

int export_exercise(const Exercise& exercise, const ExerciseArguments& arguments) {
  if (arguments.gradescope == arguments.students)
    refuse("option", {}, "give either --gradescope or --students");
  if (!verify(Checker(exercise)).passed()) {
    refuse("option", {}, "the exercise does not pass its own tests",
           fmt::format("`pram exercise verify {}` says why", shell_word(exercise.name)));
  }
  std::string path = arguments.path;
  if (path.empty()) path = short_name(exercise) + (arguments.gradescope ? "-gradescope.zip" : "-students");
  if (arguments.gradescope) {
    write_file(path, gradescope_bundle(exercise));
  } else {
    write_new_folder(path, student_files(exercise));
  }
  return print(arguments, json_object({{"file", path}}), fmt::format("Wrote {}\n", printable(path)));
}

struct Subcommand {
  Command& command;
  ExerciseArguments& arguments;
};

// A subcommand whose first argument is an exercise.
Subcommand add(Command& parent, const std::string& name, const std::string& about,
               int (*action)(const Exercise&, const ExerciseArguments&)) {
  Command& command = parent.subcommand(name, about);
  auto& arguments = command.state<ExerciseArguments>();
  add_exercise_choice(command, arguments.choice);
  command.action = [&arguments, action] {
    return with_exercise(arguments.choice,
                         [&](const Exercise& exercise) { return action(exercise, arguments); });
  };
  return {command, arguments};
}

void add_for_students(Command& parent) {
  Command& lister = parent.subcommand("list", "List the built-in exercises, in teaching order");
  auto& arguments = lister.state<ExerciseArguments>();
  lister.json_flag(arguments.choice.json);
  lister.action = [&arguments] { return list(arguments); };

  const Subcommand starter =
      add(parent, "start", "Print the statement, and write the starter to a new file", start);
  starter.command.argument("FILE", "Where to write it (my-NAME.pram)", starter.arguments.path, false);

  const Subcommand hinter = add(parent, "hint", "Print a hint", hint);
  hinter.command.argument("NUMBER", "Which one; later hints give more away (1)", hinter.arguments.level,
                          false);

  const Subcommand shower = add(parent, "show", "Print the statement, or the solution", show);
  shower.command.flag("--solution", "Print the solution", shower.arguments.solution);
}

void add_new(Command& parent) {
  Command& command = parent.subcommand("new", "Make the folder of a new exercise");
  auto& arguments = command.state<ExerciseArguments>();
  command.argument("FOLDER", "The folder to make", arguments.path);
  command.option("--from", "NAME", "Copy this exercise, and not the template", arguments.choice.name);
  command.json_flag(arguments.choice.json);
  command.action = [&arguments] {
    if (arguments.choice.name.empty()) return make_new(arguments, exercise_template());
    return with_exercise(arguments.choice,
                         [&](const Exercise& exercise) { return make_new(arguments, exercise.files); });
  };
}

void add_for_lecturers(Command& parent) {
  add_new(parent);

  const Subcommand verifier =
      add(parent, "verify", "Test an exercise on its solution, starter and example answers", verify_exercise);
  add_seed_option(verifier.command, verifier.arguments.choice);

  const Subcommand exporter =
      add(parent, "export", "Write an autograder bundle, or a copy for students", export_exercise);
  exporter.command.flag("--gradescope", "A ZIP archive for Gradescope", exporter.arguments.gradescope);
  exporter.command.flag("--students", "A folder without the solution", exporter.arguments.students);
  exporter.command.option("-o,--output", "PATH", "Where to write it (NAME-gradescope.zip, NAME-students)",
                          exporter.arguments.path);
  add_seed_option(exporter.command, exporter.arguments.choice);
}

}  // namespace

void add_exercise(Command& pram) {
  Command& command = pram.subcommand("exercise", "List, start and write exercises");
  add_for_students(command);
  add_for_lecturers(command);
  command.examples =
      "  pram exercise list\n"
      "  pram exercise start scan\n"
      "  pram exercise hint scan 2\n"
      "  pram exercise new homework-1\n"
      "  pram exercise export homework-1 --gradescope\n";
}

}  // namespace pram::cli
