// pram check: the verdict on one answer.
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "cli/classroom/commands.hpp"
#include "cli/classroom/folders.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/guard.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/classroom/text.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;
using namespace classroom;

struct CheckArguments {
  ExerciseChoice choice;
  std::string file, gradescope, prairielearn, saved_inputs;
  bool watch = false;
};

void save_inputs(const Verdict& verdict, const fs::path& folder, Outputs& outputs) {
  fs::create_directories(folder);
  for (const Criterion criterion : kCriteria) {
    const std::optional<Example>& example = verdict.findings[criterion].example;
    if (!example) continue;
    for (const auto& [name, value] : example->options.values) {
      outputs.emplace_back(folder / saved_input_name(criterion, name), whole_text(value) + "\n");
    }
  }
}

int show(const Verdict& verdict, const CheckArguments& arguments) {
  Outputs outputs;
  if (!arguments.gradescope.empty())
    outputs.emplace_back(arguments.gradescope, to_gradescope(verdict) + "\n");
  if (!arguments.prairielearn.empty())
    outputs.emplace_back(arguments.prairielearn, to_prairielearn(verdict) + "\n");
  if (!arguments.saved_inputs.empty()) save_inputs(verdict, arguments.saved_inputs, outputs);
  write_files(outputs);
  fmt::print("{}", arguments.choice.json ? to_json(verdict) + "\n" : to_text(verdict, has_colour(stdout)));
  return verdict.passed ? 0 : 1;
}

// Some editors save by removing the file and writing a new one.
std::string text_or(const std::string& file, const std::string& previous) {
  try {
    return read_file(file, kLargestAnswer + 1);
  } catch (const Refusal&) {
    return previous;
  }
}

// Comparing the text works on every file system, whatever its clock, and an answer is small.
std::string await_change(const std::string& file, const std::string& checked) {
  for (std::string seen = checked;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::string text = text_or(file, seen);
    if (text != checked && text == seen) return text;
    seen = std::move(text);
  }
}

[[noreturn]] void watch(const Checker& checker, const CheckArguments& arguments) {
  if (!fs::is_regular_file(arguments.file)) {
    refuse("file", {}, fmt::format("--watch needs a file, and {} is not one", printable(arguments.file)));
  }
  for (std::string text = read_file(arguments.file, kLargestAnswer + 1);;
       text = await_change(arguments.file, text)) {
    const Verdict verdict = checker.check({arguments.file, text});
    if (is_terminal(stdout) && !arguments.choice.json) fmt::print("\x1b[H\x1b[2J");
    show(verdict, arguments);
    release_outputs();
    if (!arguments.choice.json) fmt::print("Save the file to check it again. Ctrl-C stops.\n\n");
    std::fflush(stdout);
  }
}

int check(const Exercise& exercise, const CheckArguments& arguments) {
  const Checker checker(exercise);
  if (arguments.watch) watch(checker, arguments);
  if (fs::is_directory(arguments.file)) {
    const fs::path folder = fs::path(arguments.file) / "";  // the slash follows a link that the user named
    return show(check_submission(checker, folder, folder), arguments);
  }
  return show(checker.check({arguments.file, read_file(arguments.file, kLargestAnswer + 1)}), arguments);
}

}  // namespace

void add_check(Command& pram) {
  Command& command =
      pram.subcommand("check", "Check an answer to an exercise: its output, model, work and span");
  auto& arguments = command.state<CheckArguments>();
  add_exercise_choice(command, arguments.choice);
  command.argument("FILE", "The answer, or a folder that holds it", arguments.file);
  command.flag("--watch", "Check again whenever the file is saved", arguments.watch);
  add_seed_option(command, arguments.choice);
  command.option("--save-inputs", "FOLDER", "Write the inputs that show each failure",
                 arguments.saved_inputs);
  command.option("--gradescope", "FILE", "Write Gradescope's results.json", arguments.gradescope);
  command.option("--prairielearn", "FILE", "Write PrairieLearn's results.json", arguments.prairielearn);
  command.examples =
      "  pram check scan my-scan.pram\n"
      "  pram check scan my-scan.pram --watch\n"
      "  pram check ./homework-1 /grade/student --prairielearn /grade/results/results.json\n";
  command.action = [&arguments] {
    return with_exercise(arguments.choice,
                         [&](const Exercise& exercise) { return check(exercise, arguments); });
  };
}

}  // namespace pram::cli
