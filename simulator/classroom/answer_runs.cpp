#include "simulator/classroom/answer_runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>
#include <utility>

#include "simulator/classroom/crashes.hpp"
#include "simulator/classroom/text.hpp"

namespace pram::classroom {
namespace {

// Effort is in units of work, and the prices of other things follow the simulator's speed.
std::int64_t run_effort(const CountedResult& run) {
  const Result& result = run.result;
  return result.costs.work + 8 * result.peak + 20 * std::max(result.costs.span, run.loop_turns);
}

// Compiling slows down as a program grows, because names are looked up one by one.
std::int64_t compile_effort(const CompiledProgram& compiled, std::int64_t statements) {
  const auto size = static_cast<std::int64_t>(compiled.instructions());
  const std::int64_t excess = std::max<std::int64_t>(0, size - 4000);
  return 100 * size + 4 * excess * excess + 10 * statements * statements;
}

std::int64_t most_schedules(const CaseKey& key) {
  if (key.size > 40) return key.size % 8 == 0 && key.repeat == 0 ? 3 : 0;
  if (key.repeat > 0) return key.size <= 4 ? 36 : 6;
  return key.size <= 5 ? 360 : key.size <= 8 ? 120 : 12;
}

std::string list_text(const std::vector<std::int64_t>& numbers) { return excerpt(Data::integers(numbers)); }

std::string crashes_text(const std::vector<Failure>& failures) {
  constexpr std::size_t kMost = 3;
  std::vector<std::string> crashes;
  for (std::size_t k = 0; k < std::min(kMost, failures.size()); ++k) {
    crashes.push_back(
        fmt::format("processor {} crashes before step {}", failures[k].processor, failures[k].step));
  }
  if (failures.size() > kMost) crashes.push_back(fmt::format("{} more crash", failures.size() - kMost));
  return fmt::format("{}", fmt::join(crashes, ", "));
}

std::string describe(const Exercise& exercise, const Header& asked, const CaseKey& key,
                     const Options& options) {
  std::vector<std::string> parts = {fmt::format("{} = {}", exercise.size, key.size)};
  if (options.processors && exercise.size != "P") parts.push_back(fmt::format("P = {}", *options.processors));
  bool is_symbols = options.op == "symbolic";
  for (const auto* names : {&asked.params, &asked.inputs}) {
    for (const Header::Name& name : *names) {
      if (options.values.count(name.name) == 0) continue;
      const bool is_replaced = name.rank > 0 && std::exchange(is_symbols, false);
      if (!is_replaced) parts.push_back(name.name + " = " + excerpt(options.values.at(name.name)));
    }
  }
  if (!exercise.operators.empty()) parts.push_back("⊕ = " + options.op);
  if (options.present) parts.push_back("present = " + list_text(*options.present));
  if (!options.failures.empty()) parts.push_back(crashes_text(options.failures));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string circumstances(const Exercise& exercise, const CaseKey& key, const Options& options) {
  std::string text = fmt::format("{} = {}", exercise.size, key.size);
  if (key.op > 0) text += ", ⊕ = " + options.op;
  if (present_processors(options).size() < static_cast<std::size_t>(options.processors.value_or(0)))
    text += ", some absent";
  return options.failures.empty() ? text : text + ", after a crash";
}

// The engine also offers ways out that an exercise closes: an option, or a library program.
Diagnostic within_rules(Diagnostic diagnostic, const Exercise& exercise) {
  const std::vector<std::string>& allowed = exercise.allowed;
  if (std::find(allowed.begin(), allowed.end(), diagnostic.library) == allowed.end())
    diagnostic.library.clear();
  diagnostic.escape.clear();
  return diagnostic;
}

const Violation* first_race(const Result& result) {
  const auto found = std::find_if(result.violations.begin(), result.violations.end(),
                                  [](const Violation& violation) { return violation.race.has_value(); });
  return found == result.violations.end() ? nullptr : &*found;
}

Fault run_fault(const Result& result, const Program& answer, const Exercise& exercise) {
  // A mark must not depend on the computer that gives it.
  if (result.out_of_memory) throw std::bad_alloc();
  if (result.status != Status::limit) return {result.errors.front().message, fault_text(result, answer)};
  const Diagnostic error = within_rules(result.errors.front(), exercise);
  return {"it did not finish: " + error.message, render(error, answer.sources())};
}

}  // namespace

Options AnswerRuns::options_for(const Case& tried) const {
  Options options = fitted_to(answer_, tried.options);
  options.limits = answer_limits();
  options.keep_going = true;  // so that a conflict does not hide whether the output is right
  options.only_processors_write = exercise().only_processors_write;
  return options;
}

Attempt AnswerRuns::attempt(const CaseKey& key, int draw) {
  const auto tried = cases_.at(key);
  Options options = options_for(*tried);
  options.seed += draw;
  return attempt(key, *tried, options, compile(options));
}

CompiledProgram AnswerRuns::compile(const Options& options) {
  CompiledProgram compiled(answer_, options);
  effort_ += compile_effort(compiled, outline_.statements);
  return compiled;
}

Attempt AnswerRuns::attempt(const CaseKey& key, const Case& tried, const Options& options,
                            const CompiledProgram& compiled) {
  const CountedResult counted = compiled.run();
  const Result& result = counted.result;
  effort_ += run_effort(counted) + key.size;
  if (!result.errors.empty() && result.errors.front().code == "inspects-data") return {true, true, {}};
  // A type that does not fit an operator would be reported on one cell, where a wrong value says more on two.
  if (result.status == Status::invalid && key.op > 0 && key.size < 2) return {true, true, {}};
  if (runs_++ == 0) is_program_ = result.status != Status::invalid;
  largest_size_ = std::max(largest_size_, key.size);
  passed_a_limit_ = passed_a_limit_ || result.status == Status::limit;
  if (const auto fault = model_fault(options, result)) record(kModel, *fault, key, options, result);
  const auto fault = output_fault(tried, result);
  if (fault) record(kOutput, *fault, key, options, result);
  return {!fault, false, result.costs};
}

bool AnswerRuns::try_size(std::size_t trial, std::int64_t size) {
  for (int repeat = 0; repeat < (is_costly() ? 1 : repeats(exercise().trials[trial], size)); ++repeat) {
    const CaseKey key{trial, size, 0, repeat};
    const Attempt plain = attempt(key);

    if (!plain.right || !try_operators(key) || !try_draws(key) || !try_crashes(key, plain.costs.span))
      return false;
  }
  return true;
}

// A run that is right under the symbolic operator is right under every other, so those need not be tried.
bool AnswerRuns::try_operators(CaseKey key) {
  const std::vector<Operator>& operators = exercise().operators;
  for (key.op = 1; key.op < operators.size(); ++key.op) {
    const bool is_proof = operators[key.op].text == "symbolic";
    if (is_proof && inspects_data_) continue;
    const Attempt made = attempt(key);
    if (!made.right) return false;
    if (!is_proof) continue;
    inspects_data_ = made.undecided && key.size >= 2;
    is_symbolic_ = !made.undecided;
    if (is_symbolic_) break;
  }
  return true;
}

bool AnswerRuns::depends_on_seed() const {
  return exercise().model == Model::arbitrary || answer_.header().uses_random;
}

bool AnswerRuns::try_draws(const CaseKey& key) {
  if (!depends_on_seed()) return true;
  for (int draw = 1; draw <= (key.size <= 12 ? 4 : 1); ++draw) {
    if (!attempt(key, draw).right) return false;
  }
  return true;
}

bool AnswerRuns::try_crashes(const CaseKey& key, std::int64_t span) {
  if (!exercise().trials[key.trial].crashes) return true;
  const auto tried = cases_.at(key);
  Options options = options_for(*tried);
  const std::int64_t most = std::min<std::int64_t>(most_schedules(key), is_costly() ? 6 : INT64_MAX);
  const std::vector<Schedule> schedules =
      crash_schedules(present_processors(options), span, most, options.seed);
  if (schedules.empty()) return true;
  const CompiledProgram compiled = compile(options);
  for (const Schedule& schedule : schedules) {
    options.failures = schedule.failures;
    options.adversary = schedule.adversary;
    ++options.seed;
    ++crash_runs_;
    if (!attempt(key, *tried, options, compiled).right) return false;
    if (is_too_costly()) break;
  }
  return true;
}

// The machine's one clock gives a racy run some output, but only by luck, so that earns nothing.
std::optional<Fault> AnswerRuns::output_fault(const Case& tried, const Result& result) const {
  if (const Violation* race = first_race(result); race && !result.out_of_memory) {
    return Fault{fmt::format("it depends on a race for `{}`", race->cell), ""};
  }
  return result.errors.empty() ? cases_.judge(tried, result) : run_fault(result, answer_, exercise());
}

std::optional<Fault> AnswerRuns::model_fault(const Options& options, const Result& result) const {
  if (!result.violations.empty()) {
    const Violation* race = first_race(result);
    Diagnostic shown = within_rules((race ? *race : result.violations.front()).diagnostic, exercise());
    if (!race && answer_.header().model != exercise().model) {
      shown.notes.push_back(fmt::format("this exercise runs on {}, whatever the `model` line says",
                                        to_string(exercise().model)));
    }
    return Fault{shown.message, render(shown, answer_.sources())};
  }
  const std::int64_t allowed = options.processors.value_or(0);
  if (!exercise().at_most_p_processors || result.peak <= allowed) return std::nullopt;
  return Fault{
      fmt::format("{} processors take a step together, and P is {}", result.peak, allowed),
      "A slice assignment such as B[:] := A[:] starts a processor for each cell, as a parfor does.\n"};
}

bool AnswerRuns::has_fault_by(Criterion criterion, std::int64_t size) const {
  const std::optional<Finding>& known = faults_.at(criterion);
  return known && (!known->example || known->example->size <= size);
}

void AnswerRuns::record(Criterion criterion, const Fault& fault, const CaseKey& key, Options options,
                        const Result& result) {
  if (has_fault_by(criterion, key.size)) return;
  Finding finding{Outcome::failed, fault.summary, fault.details, std::nullopt};
  if (is_program_) {
    options.adversary = {};
    options.failures = result.failures;
    options.keep_going = criterion == kOutput && !result.violations.empty();
    if (options.keep_going && !first_race(result))
      finding.details += "This run breaks the model too, which may be the cause.\n";
    finding.summary = fmt::format("{} ({})", finding.summary, circumstances(exercise(), key, options));
    finding.example = example(key, std::move(options));
  }
  faults_.at(criterion) = std::move(finding);
}

// Options that make no difference would only lengthen the command.
Example AnswerRuns::example(const CaseKey& key, Options options) const {
  if (!exercise().garbage && !answer_.header().garbage) options.garbage.reset();
  if (!exercise().garbage && !depends_on_seed()) options.seed = Options{}.seed;
  return {key.size, describe(exercise(), cases_.starter().header(), key, options), std::move(options)};
}

Example AnswerRuns::example(const CaseKey& key) const {
  Options options = options_for(*cases_.at(key));
  options.keep_going = faults_[kModel].has_value();
  return example(key, std::move(options));
}

}  // namespace pram::classroom
