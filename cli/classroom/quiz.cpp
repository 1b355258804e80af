// pram quiz: paper questions and their answer key.
#include "simulator/classroom/quiz.hpp"

#include <fmt/format.h>

#include "cli/classroom/commands.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/load.hpp"
#include "cli/framework/refusal.hpp"
#include "programs/library.hpp"

namespace pram::cli {
namespace {

using namespace classroom;

constexpr std::int64_t kMostQuestions = 1000;

struct QuizArguments {
  QuizPlan plan;
  std::vector<std::string> programs;
  std::string paper, key;
  bool json = false;
};

int quiz(QuizArguments& arguments) {
  QuizPlan& plan = arguments.plan;
  if (plan.count > kMostQuestions)
    refuse("limit", {}, fmt::format("a quiz has at most {} questions", kMostQuestions));
  plan.loader = file_loader();
  for (const std::string& name : arguments.programs) plan.programs.push_back(load_source(name));
  const Quiz made = make_quiz(plan);
  const std::string key = answer_key(made);
  const std::string paper = question_paper(made) + (arguments.key.empty() ? "\n---\n\n" + key : "");
  Outputs outputs;
  if (!arguments.key.empty()) outputs.emplace_back(arguments.key, key);
  if (!arguments.paper.empty()) outputs.emplace_back(arguments.paper, paper);
  write_files(outputs);
  if (arguments.json) {
    fmt::print("{}\n", to_json(made));
  } else if (arguments.paper.empty()) {
    fmt::print("{}", paper);
  }
  return 0;
}

}  // namespace

void add_quiz(Command& pram) {
  Command& command = pram.subcommand("quiz", "Write paper questions and their answer key, in Markdown");
  auto& arguments = command.state<QuizArguments>();
  QuizPlan& plan = arguments.plan;
  command.arguments("PROGRAM", "Programs to ask about, in place of the built-in ones", arguments.programs,
                    false);
  command.suggest(library_names);
  command.option("--seed", "N", "The version: each has other programs and inputs (1)",
                 [&plan](const std::string& text) { plan.seed = parse_count(text); });
  command.count("--count", "The number of questions (6)", plan.count, 1);
  command.option("--kind", "LIST", "Any of state, model and cost (all, in turn)",
                 [&plan](const std::string& text) {
                   const std::vector<std::string> kinds = question_kinds();
                   for (const std::string& kind : split(text, ','))
                     plan.kinds.push_back(kinds[parse_choice(kind, kinds)]);
                 });
  command.option("-o,--output", "FILE", "Write the paper to a file", arguments.paper);
  command.option("--key", "FILE", "Write the key to a file, and not after the questions", arguments.key);
  command.json_flag(arguments.json);
  command.examples =
      "  pram quiz --seed 7\n"
      "  pram quiz --seed 7 --count 9 -o quiz.md --key key.md\n"
      "  pram quiz my-program.pram --kind state,cost\n";
  command.action = [&arguments] { return quiz(arguments); };
}

}  // namespace pram::cli
