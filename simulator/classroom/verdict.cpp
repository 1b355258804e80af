#include "simulator/classroom/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "simulator/classroom/text.hpp"
#include "simulator/request/option_table.hpp"

namespace pram::classroom {
namespace {

constexpr std::size_t kLongestTypedInput = 240;

std::string path_word(const std::string& path) {
  return shell_word(path.starts_with('-') ? "./" + path : path);
}

std::string save_command(const Verdict& verdict) {
  return fmt::format("pram check {} {} --seed {} --save-inputs pram-inputs >/dev/null; ",
                     path_word(verdict.exercise), path_word(verdict.file), verdict.seed);
}

std::string painted(std::string_view text, Outcome outcome, bool colour) {
  constexpr std::array kCodes = {"32", "1;31", "2"};
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(outcome)), text)
                : std::string(text);
}

std::string summary_line(const Verdict& verdict, Criterion criterion, bool colour) {
  constexpr std::array kWords = {"passed    ", "FAILED    ", "not judged"};
  const Finding& finding = verdict.findings[criterion];
  return fmt::format("  {:<6}  {}  {}\n", kCriterionNames[criterion],
                     painted(kWords.at(static_cast<std::size_t>(finding.outcome)), finding.outcome, colour),
                     finding.summary);
}

}  // namespace

request::Request request_of(const Options& options) {
  request::Request request{.options = options};
  request.options.limits = {};  // those of marking are lower, and would only lengthen the command
  return request;
}

std::string_view outcome_name(Outcome outcome) {
  constexpr std::array kNames = {"passed", "failed", "not judged"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string first_fault(const Verdict& verdict) {
  for (const Criterion criterion : kCriteria) {
    const Finding& finding = verdict.findings[criterion];
    if (finding.outcome == Outcome::failed)
      return fmt::format("{}: {}", kCriterionNames[criterion], finding.summary);
  }
  return "";
}

std::string score_note(const Verdict& verdict) {
  const auto is_withheld = [&](Criterion criterion) {
    return verdict.findings[criterion].outcome == Outcome::passed &&
           verdict.earned[criterion] < verdict.available[criterion];
  };
  if (std::none_of(kCriteria.begin(), kCriteria.end(), is_withheld)) return "";
  return "Only the output earns points until both the model and the span pass.\n";
}

std::string saved_input_name(Criterion criterion, const std::string& input) {
  return fmt::format("{}-{}.txt", kCriterionNames[criterion], input);
}

std::string view_command(const Verdict& verdict, Criterion criterion) {
  const std::optional<Example>& example = verdict.findings[criterion].example;
  if (!example) return "";
  std::string command = "pram view " + path_word(verdict.file);
  bool needs_files = false;
  for (const auto& value : example->options.values) {
    const std::string typed = typed_text(value.second);
    const bool is_long = typed.size() > kLongestTypedInput;
    needs_files = needs_files || is_long;
    command += " --set " +
               shell_word(value.first + "=" +
                          (is_long ? "@pram-inputs/" + saved_input_name(criterion, value.first) : typed));
  }
  command += request::command_words(request_of(example->options));
  return needs_files ? save_command(verdict) + command : command;
}

std::string explain(const Verdict& verdict, Criterion criterion) {
  const Finding& finding = verdict.findings[criterion];
  if (!finding.example) return finding.details;
  const std::string command = view_command(verdict, criterion);
  if (criterion >= kWork) return fmt::format("{}To see a small run:\n  {}\n", finding.details, command);
  return fmt::format("The smallest input found: {}\n{}To see that run:\n  {}\n", finding.example->description,
                     finding.details, command);
}

std::string to_text(const Verdict& verdict, bool colour) {
  std::string text = fmt::format("{}, as an answer to {}\n", verdict.file, printable(verdict.exercise));
  for (const Criterion criterion : kCriteria) text += summary_line(verdict, criterion, colour);
  for (const Criterion criterion : kCriteria) {
    const std::string explanation = explain(verdict, criterion);
    if (explanation.empty()) continue;
    text += fmt::format("\n{}\n{}", painted(kCriterionNames[criterion], Outcome::failed, colour),
                        indented(explanation, 2));
  }
  const std::string_view word = verdict.passed ? "Passed" : "Not passed";
  return text +
         fmt::format("\n{}: {:g} of {:g} points\n",
                     painted(word, verdict.passed ? Outcome::passed : Outcome::failed, colour), verdict.score,
                     verdict.max_score) +
         score_note(verdict);
}

}  // namespace pram::classroom
