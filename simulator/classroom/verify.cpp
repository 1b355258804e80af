#include "simulator/classroom/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "simulator/classroom/admission.hpp"
#include "simulator/classroom/inputs.hpp"
#include "simulator/inputs/notation.hpp"

namespace pram::classroom {
namespace {

using Test = Verification::Test;
using Words = std::set<std::string>;

Words failed_criteria(const Verdict& verdict) {
  Words failed;
  for (const Criterion criterion : kCriteria) {
    if (verdict.findings[criterion].outcome == Outcome::failed) failed.emplace(kCriterionNames[criterion]);
  }
  return failed;
}

Words noted_criteria(const Program& answer) {
  std::string note = note_text(answer.header(), "fails");
  std::replace(note.begin(), note.end(), ',', ' ');
  std::istringstream stream(note);
  Words words;
  for (std::string word; stream >> word;) words.insert(word);
  return words;
}

Test expect_pass(const Checker& checker, const Source& answer) {
  const Verdict verdict = checker.check(answer);
  if (verdict.passed) return {answer.name, true, "passes"};
  return {answer.name, false, "should pass, but fails on " + first_fault(verdict), to_text(verdict)};
}

Test expect_failure(const Checker& checker, const Source& answer) {
  const Verdict verdict = checker.check(answer);
  if (verdict.passed) return {answer.name, false, "should fail, but passes"};
  if (!verdict.is_program) return {answer.name, false, "should run, and does not", to_text(verdict)};
  const Words failed = failed_criteria(verdict),
              noted = noted_criteria(parse_answer(checker.exercise(), answer));
  if (noted.empty() || noted == failed) {
    return {answer.name, true,
            fmt::format("earns {:g} of {:g}, failing on {}", verdict.score, verdict.max_score,
                        first_fault(verdict))};
  }
  return {answer.name, false,
          fmt::format("should fail on {}, but fails on {}", fmt::join(noted, " and "),
                      fmt::join(failed, " and ")),
          to_text(verdict)};
}

// With no `operators`, answers are tried on addition alone, and one that writes + for ⊕ would pass.
bool needs_operators(const Exercise& exercise, const Source& solution) {
  if (!exercise.operators.empty()) return false;
  const Program program = parse_answer(exercise, solution);
  const Program starter = parse_answer(exercise, {"starter.pram", exercise.starter});
  Options options = fitted_to(program, make_inputs(exercise, starter, {0, 64}));
  const Result added = run(program, options);
  options.op = "min";
  const Result other = run(program, options);
  return added.status == Status::ok && other.status == Status::ok &&
         compare_outputs(added.outputs, other.outputs);
}

}  // namespace

bool Verification::passed() const {
  return std::all_of(tests.begin(), tests.end(), [](const Test& test) { return test.passed; });
}

Verification verify(const Checker& checker) {
  const Exercise& exercise = checker.exercise();
  if (exercise.files.count("solution.pram") == 0) throw ExerciseError("there is no solution.pram to verify");
  const Source solution{"solution.pram", exercise.files.at("solution.pram")};
  std::vector<Test> tests = {expect_pass(checker, solution),
                             expect_failure(checker, {"starter.pram", exercise.starter})};
  if (tests.front().passed && needs_operators(exercise, solution)) {
    tests.push_back({"exercise.toml", false,
                     "the solution uses ⊕: add operators = \"any\", or \"add\" if that is all you want"});
  }
  for (const auto& file : exercise.files) {
    if (file.first.starts_with("right/")) tests.push_back(expect_pass(checker, {file.first, file.second}));
    if (file.first.starts_with("wrong/")) tests.push_back(expect_failure(checker, {file.first, file.second}));
  }
  return {exercise.name, std::move(tests)};
}

}  // namespace pram::classroom
