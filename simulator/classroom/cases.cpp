#include "simulator/classroom/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "programs/library.hpp"
#include "simulator/classroom/text.hpp"

namespace pram::classroom {
namespace {

// Answers choose some of the sizes, so a large class could otherwise fill the memory with cases.
constexpr std::int64_t kMostKnownSize = 4'000'000;

Program own_program(const Exercise& exercise, const std::string& file) {
  Program program({file, exercise.files.at(file)}, library_loader());
  if (program.errors().empty()) return program;
  throw ExerciseError(
      fmt::format("{} is not a valid program\n{}", file, fault_text({.errors = program.errors()}, program)));
}

std::string authority_file(const Exercise& exercise) {
  for (const char* file : {"check.pram", "reference.pram", "solution.pram"}) {
    if (exercise.files.count(file) > 0) return file;
  }
  throw ExerciseError("there is no solution.pram, reference.pram or check.pram to say what is right");
}

void require_settable(const Header& header, const std::string& name) {
  if (find_name(header.inputs, name) || find_name(header.params, name)) return;
  throw ExerciseError(fmt::format(
      "exercise.toml: a trial sets `{}`, which is no input or parameter of starter.pram", printable(name)));
}

void require_fit(const Exercise& exercise, const Header& header) {
  if (header.outputs.empty()) throw ExerciseError("starter.pram declares no `output`");
  for (const Trial& trial : exercise.trials) {
    for (const auto& formula : trial.formulas) require_settable(header, formula.first);
    for (const auto& value : trial.values) require_settable(header, value.first);
    const bool needs_p = exercise.at_most_p_processors || trial.crashes;
    if (needs_p && !find_name(header.params, "P")) throw ExerciseError("starter.pram needs a `param P`");
  }
}

// Conflicts are no concern here, so a reference may be written in the plainest way.
Options reference_options(const Program& reference, Options options) {
  if (options.model == Model::erew || options.model == Model::crew) options.model = Model::common;

  if (!reference.header().uses_processors) options.present.reset();
  options.limits.work = 4 * answer_limits().work;
  options.limits.loop_turns = 4 * answer_limits().loop_turns;
  return fitted_to(reference, std::move(options));
}

}  // namespace

Limits answer_limits() {
  return {.cells = 20'000'000,
          .processors = 20'000'000,
          .work = 100'000'000,
          .loop_turns = 4'000'000,
          .call_depth = 200'000,
          .live_calls = 500'000};
}

Cases::Cases(Exercise exercise)
    : exercise_(std::move(exercise)),
      starter_(own_program(exercise_, "starter.pram")),
      has_judge_(authority_file(exercise_) == "check.pram"),
      authority_(own_program(exercise_, authority_file(exercise_))) {
  require_fit(exercise_, starter_.header());
  if (has_judge_) require_judge_fits(authority_, starter_.header());
  for (const Header::Name& output : starter_.header().outputs) {
    if (has_judge_ || find_name(authority_.header().outputs, output.name)) continue;
    throw ExerciseError(
        fmt::format("{} lacks the starter's `output {}`", authority_file(exercise_), output.name));
  }
}

std::shared_ptr<const Case> Cases::at(const CaseKey& key) const {
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  lock.unlock();
  auto made = std::make_shared<const Case>(make(key));
  lock.lock();
  if (known_size_ < kMostKnownSize && known_.emplace(key, made).second) known_size_ += key.size;
  return made;
}

Case Cases::make(const CaseKey& key) const {
  Case made{make_inputs(exercise_, starter_, key), {}};
  if (has_judge_) return made;
  Result result = run(authority_, reference_options(authority_, made.options));
  if (result.status != Status::ok) {
    throw ExerciseError(fmt::format("{} fails at {} = {}, with ⊕ = {}\n{}", authority_file(exercise_),
                                    exercise_.size, key.size, made.options.op,
                                    fault_text(result, authority_)));
  }
  made.expected = std::move(result.outputs);
  std::erase_if(made.expected,
                [&](const Output& output) { return !find_name(starter_.header().outputs, output.name); });
  return made;
}

std::optional<Fault> Cases::judge(const Case& tried, const Result& result) const {
  if (has_judge_) return ask_judge(authority_, starter_.header(), tried.options, result);
  return compare_outputs(tried.expected, result.outputs);
}

}  // namespace pram::classroom
