// The order of a check: every small size, then doubling sizes for the costs, then a spread of larger ones.
#include "simulator/classroom/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "simulator/classroom/admission.hpp"
#include "simulator/classroom/costs.hpp"
#include "simulator/classroom/text.hpp"

namespace pram::classroom {
namespace {

// The first trial runs at every size up to the one, and the others up to the other.
constexpr std::int64_t kFirstTrialSizes = 300, kOtherTrialSizes = 40;
// No answer escapes these sizes by being slow.
constexpr std::int64_t kSureSizes = 16;
constexpr std::int64_t kLargeEffort = 60'000'000;
constexpr std::size_t kMostOwnNumbers = 8;

bool is_asked(const Exercise& exercise, std::int64_t size) {
  return size >= exercise.smallest && (!exercise.powers_of_two || is_power_of_two(size));
}

std::int64_t fixed_size(const Trial& trial) {
  const Data& data = trial.values.begin()->second;
  return data.bounds.front().length;
}

void try_small_sizes(AnswerRuns& runs) {
  const Exercise& exercise = runs.exercise();
  for (std::int64_t size = exercise.smallest; size <= std::min(kFirstTrialSizes, exercise.largest); ++size) {
    for (std::size_t trial = 0; trial < exercise.trials.size() && is_asked(exercise, size); ++trial) {
      if (!exercise.trials[trial].values.empty() || (trial > 0 && size > kOtherTrialSizes)) break;
      runs.try_size(trial, size);
      if (!runs.is_program() || runs.passed_a_limit() || runs.is_too_costly()) return;
    }
    if (runs.is_costly() && size >= kSureSizes) return;
    // Only the model is left to learn about, and conflicts show early.
    if (runs.fault(kOutput) && size >= kOtherTrialSizes) return;
  }
}

void try_fixed_trials(AnswerRuns& runs) {
  const std::vector<Trial>& trials = runs.exercise().trials;
  for (std::size_t trial = 0; trial < trials.size() && !runs.passed_a_limit(); ++trial) {
    if (!trials[trial].values.empty()) runs.try_size(trial, fixed_size(trials[trial]));
  }
}

// Round numbers, neighbours of powers of two, a few from the seed, and those that the answer itself mentions.
std::set<std::int64_t> larger_sizes(const AnswerRuns& runs, std::int64_t reach) {
  const Exercise& exercise = runs.exercise();
  std::set<std::int64_t> sizes = {500, 512, 513, 768, 1000, 1024, 1025, 2049, 4097, 10'000, exercise.largest};
  for (std::uint64_t range = 256; range <= 4096; range *= 2) {
    sizes.insert(static_cast<std::int64_t>(range + (exercise.seed + 1) * 0x9e3779b1 / 7 % range));
  }
  std::erase_if(sizes, [&](std::int64_t size) { return size > exercise.largest; });
  std::size_t taken = 0;
  for (const std::int64_t number : runs.outline().numbers) {
    if (number < kOtherTrialSizes || number > reach || ++taken > kMostOwnNumbers) continue;
    sizes.insert({number - 1, number, number + 1});
  }
  std::erase_if(sizes, [&](std::int64_t size) { return size > reach + 1 || !is_asked(exercise, size); });
  return sizes;
}

// Past its largest size, an exercise's own programs need not work.
bool is_right_at(AnswerRuns& runs, std::size_t trial, std::int64_t size) {
  try {
    return runs.try_size(trial, size);
  } catch (const ExerciseError&) {
    if (size <= runs.exercise().largest) throw;
    return true;
  }
}

// The trials other than the first take turns.
void try_larger_sizes(AnswerRuns& runs, std::int64_t reach) {
  const std::vector<Trial>& trials = runs.exercise().trials;
  const std::int64_t most_effort = runs.effort() + kLargeEffort;
  std::size_t turn = 0;
  for (const std::int64_t size : larger_sizes(runs, reach)) {
    if (runs.fault(kOutput) || runs.effort() > most_effort) return;
    is_right_at(runs, 0, size);
    const std::size_t other = ++turn % trials.size();
    if (other > 0 && trials[other].values.empty() && size <= 2048) is_right_at(runs, other, size);
  }
}

// A fault that first showed at a large size mostly begins at some threshold below it.
void narrow_down(AnswerRuns& runs) {
  const std::optional<Finding>& fault = runs.fault(kOutput);
  if (!fault || !fault->example || runs.passed_a_limit() || runs.exercise().powers_of_two) return;
  for (std::int64_t good = kFirstTrialSizes, bad = fault->example->size; bad - good > 1;) {
    const std::int64_t middle = (good + bad) / 2;
    (is_right_at(runs, 0, middle) ? good : bad) = middle;
  }
}

std::string runs_text(const AnswerRuns& runs) {
  const Exercise& exercise = runs.exercise();
  std::string text = fmt::format("right in {} runs, with {} from {} to {}", runs.count(), exercise.size,
                                 exercise.smallest, runs.largest_size());
  if (runs.crash_runs() > 0) text += fmt::format(", {} of them with crashes", runs.crash_runs());
  if (runs.is_symbolic()) return text + ", and ⊕ symbolic";
  return exercise.operators.size() > 1 ? text + ", and several operators" : text;
}

bool is_judged(const Exercise& exercise, Criterion criterion) {
  return criterion < kWork ||
         std::any_of(exercise.trials.begin(), exercise.trials.end(),
                     [&](const Trial& trial) { return !bound_of(trial, criterion).empty(); });
}

// The costs come first, since judging them may take more runs.
void judge(AnswerRuns& runs, Verdict& verdict) {
  const Exercise& exercise = runs.exercise();
  CostExam costs(runs);
  for (const Criterion criterion : {kWork, kSpan}) {
    if (costs.is_sound() && is_judged(exercise, criterion))
      verdict.findings[criterion] = costs.judge(criterion);
  }
  try_fixed_trials(runs);
  try_larger_sizes(runs, costs.reach());
  narrow_down(runs);
  verdict.findings[kOutput] = {Outcome::passed, runs_text(runs)};
  if (!costs.is_sound()) return;
  verdict.findings[kModel] = {Outcome::passed, fmt::format("keeps to {}{}", to_string(exercise.model),
                                                           exercise.garbage ? ", and reads no garbage" : "")};
}

Verdict blank_verdict(const Exercise& exercise, const std::string& file) {
  Verdict verdict{.exercise = exercise.name, .file = printable(file), .seed = exercise.seed};
  for (const Criterion criterion : kCriteria) {
    const bool counts = is_judged(exercise, criterion);
    verdict.findings[criterion].summary =
        counts ? "the output must be right first" : "this exercise sets no bound";
    verdict.available[criterion] = counts ? exercise.points[criterion] : 0;
    verdict.max_score += verdict.available[criterion];
  }
  return verdict;
}

// A serial loop keeps to any model with the least work, and breaking the model makes low costs easy.
bool is_parallel_and_legal(const Verdict& verdict) {
  return verdict.findings[kModel].outcome != Outcome::failed &&
         verdict.findings[kSpan].outcome != Outcome::failed;
}

Verdict with_score(Verdict verdict) {
  verdict.passed = true;
  for (const Criterion criterion : kCriteria) {
    Finding& finding = verdict.findings[criterion];
    finding.summary = printable(finding.summary);
    if (finding.outcome == Outcome::failed) verdict.passed = false;
    if (finding.outcome == Outcome::passed && (criterion == kOutput || is_parallel_and_legal(verdict))) {
      verdict.earned[criterion] = verdict.available[criterion];
    }
    verdict.score += verdict.earned[criterion];
  }
  return verdict;
}

Verdict refusal(const Exercise& exercise, const std::string& file, const Fault& fault) {
  Verdict verdict = blank_verdict(exercise, file);
  verdict.is_program = false;
  verdict.findings[kOutput] = {Outcome::failed, fault.summary, fault.details};
  return with_score(std::move(verdict));
}

}  // namespace

Checker::Checker(Exercise exercise) : cases_(std::make_shared<Cases>(std::move(exercise))) {}

const Exercise& Checker::exercise() const { return cases_->exercise(); }

Verdict Checker::refuse(const std::string& file, const std::string& reason) const {
  return refusal(exercise(), file, {reason, ""});
}

Verdict Checker::check(const Source& answer) const {
  if (answer.text.size() > kLargestAnswer) {
    return refuse(answer.name,
                  fmt::format("the file is longer than {} bytes, the limit for an answer", kLargestAnswer));
  }
  if (answer.text.find_first_not_of(" \t\r\n") == std::string::npos)
    return refuse(answer.name, "the file is empty");
  const Program program = parse_answer(exercise(), {printable(answer.name), answer.text});
  if (const auto fault = admission_fault(program, cases_->starter().header())) {
    return refusal(exercise(), answer.name, *fault);
  }
  AnswerRuns runs(*cases_, program);
  Verdict verdict = blank_verdict(exercise(), answer.name);
  try_small_sizes(runs);
  if (runs.is_too_costly()) {
    verdict.findings[kOutput] = {
        Outcome::failed,
        "it is too costly to check: it takes millions of steps on the smallest inputs, or is very long"};
  } else if (runs.is_program()) {
    judge(runs, verdict);
  }
  for (const Criterion criterion : {kOutput, kModel}) {
    if (const auto& fault = runs.fault(criterion)) verdict.findings[criterion] = *fault;
  }
  verdict.is_program = runs.is_program();
  verdict.runs = runs.count();
  return with_score(std::move(verdict));
}

}  // namespace pram::classroom
