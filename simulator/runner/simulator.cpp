// The public interface: compiles a program for a run's options, executes it, and words what went wrong.
#include "pram/simulator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "simulator/language/check/operators.hpp"
#include "simulator/language/emit/emit.hpp"
#include "simulator/machine/execute.hpp"
#include "simulator/runner/checks.hpp"
#include "simulator/runner/compiled.hpp"
#include "simulator/runner/fault_text.hpp"
#include "simulator/runner/run_text.hpp"
#include "simulator/text/refusal.hpp"

namespace pram {

struct Compilation : emit::Executable {
  std::vector<Diagnostic> errors;
};

namespace {

using emit::Goal;

Compilation compile(const Program& program, const Options& options, Goal goal) {
  checked::Signature signature = checked::signature_of(program.modules(), options);
  signature.is_header_only = goal == Goal::shapes;
  signature.has_processor_count |= goal == Goal::check;
  const std::shared_ptr<const checked::Program> checked = program.checks().get(program.modules(), signature);
  if (!checked->errors.empty()) return {{}, checked->errors};
  Compilation compilation{emit::emit(*checked, program, options, goal)};
  if (compilation.refusal) compilation.errors = {*compilation.refusal};
  if (compilation.fault)
    compilation.errors = {explain_fault(*compilation.fault, compilation.code, program.modules())};
  return compilation;
}

void require_processor(std::int64_t processor, std::int64_t count, const char* option) {
  if (processor >= 0 && processor < count) return;
  refuse("option", {},
         fmt::format("{} names processor {}, but the processors are 0 to {}", option, processor, count - 1),
         "-P sets their number");
}

void check_crashes(const Options& options, const Header& header, std::int64_t count) {
  if (options.processors && *options.processors < 1) refuse("option", {}, "-P must be 1 or more");
  if (!options.present && options.failures.empty() && options.adversary.kind == Adversary::Kind::none) return;
  if (!header.uses_processors) {
    refuse("option", {},
           "absent and crashing processors need `parfor p in processors`, and this program has none");
  }
  std::set<std::int64_t> doomed;
  for (const Failure& failure : options.failures) {
    require_processor(failure.processor, count, "--fail");
    if (failure.step < 1) refuse("option", {}, "--fail counts steps from 1");
    doomed.insert(failure.processor);
  }
  bool has_survivor = !options.present && static_cast<std::int64_t>(doomed.size()) < count;
  for (std::size_t k = 0; options.present && k < options.present->size(); ++k) {
    require_processor((*options.present)[k], count, "--present");
    has_survivor |= doomed.count((*options.present)[k]) == 0;
  }
  if (!has_survivor)
    refuse("option", {}, "these options leave no processor alive",
           "at least one must be present and never fail");
}

// Gives the result its status, and what the header decided.
void conclude(Result& result, const Program& program, const Options& options, const Compilation& compilation,
              std::vector<Diagnostic> errors) {
  result.model = options.model.value_or(program.header().model);
  result.cost_model = options.cost_model;
  result.garbage = options.garbage.value_or(program.header().garbage);
  result.parameters = compilation.parameters;
  if (errors.empty()) return;
  result.errors = std::move(errors);
  result.status = result.errors[0].code == "limit" ? Status::limit : Status::invalid;
}

// Nothing if the short cuts gave up.
std::optional<CountedResult> execute(const Program& program, const Options& options,
                                     const Compilation& compilation, Observer* observer) {
  const machine::Code& code = compilation.code;
  const Model model = options.model.value_or(program.header().model);
  const auto explain = [&](const machine::RawViolation& found) {
    return explain_violation(found, model, code);
  };
  machine::Outcome outcome =
      machine::execute(code, {options, model, compilation.processors, observer, explain});
  if (outcome.needs_exact_run) return std::nullopt;
  Result& result = outcome.result;
  if (!result.violations.empty()) result.status = Status::violation;
  if (outcome.fault) {
    result.status = Status::error;
    result.errors.push_back(explain_fault(*outcome.fault, code, program.modules()));
  } else if (outcome.limit) {
    result.status = Status::limit;
    result.out_of_memory = outcome.limit->limit == machine::Limit::host_memory;
    result.errors.push_back(explain_limit(*outcome.limit, options.limits, code));
  }
  return CountedResult{std::move(result), outcome.loop_turns};
}

CountedResult run_compiled(const Program& program, const Options& options, const Compilation& compilation,
                           Observer* observer) {
  std::vector<Diagnostic> errors = compilation.errors;
  try {
    if (errors.empty()) check_crashes(options, program.header(), compilation.processors);
  } catch (const Refusal& refusal) {
    errors = {refusal.diagnostic};
  }
  std::optional<CountedResult> counted =
      errors.empty() ? execute(program, options, compilation, observer) : CountedResult{};
  if (!counted) counted = execute(program, options, compile(program, options, Goal::run), observer);
  conclude(counted->result, program, options, compilation, std::move(errors));
  return std::move(*counted);
}

// The short cuts keep no count by line, and are no use to a run that is expected to go wrong.
Goal goal_of(const Options& options) {
  return options.fast_paths && !options.by_line && !options.keep_going ? Goal::fast_run : Goal::run;
}

}  // namespace

Program::Program(Source source, const Loader& loader)
    : modules_(std::make_shared<Modules>(std::move(source), loader)), checks_(std::make_shared<Checks>()) {}

const std::vector<Diagnostic>& Program::errors() const { return modules_->errors; }
const Header& Program::header() const { return modules_->header; }
const std::vector<Source>& Program::sources() const { return modules_->sources; }

Result run(const Program& program, const Options& options, Observer* observer) {
  const Goal goal = observer != nullptr ? Goal::trace : goal_of(options);
  return run_compiled(program, options, compile(program, options, goal), observer).result;
}

CompiledProgram::CompiledProgram(const Program& program, const Options& options)
    : program_(program),
      options_(options),
      compilation_(std::make_shared<Compilation>(compile(program, options, goal_of(options)))) {}

std::size_t CompiledProgram::instructions() const { return compilation_->code.instructions.size(); }

CountedResult CompiledProgram::run() const {
  return run_compiled(program_, options_, *compilation_, nullptr);
}

std::vector<Diagnostic> check(const Program& program, const Options& options) {
  return compile(program, options, Goal::check).errors;
}

InputShapes input_shapes(const Program& program, const Options& options) {
  Compilation compilation = compile(program, options, Goal::shapes);
  InputShapes shapes{{}, std::move(compilation.inputs)};
  conclude(shapes.result, program, options, compilation, compilation.errors);
  return shapes;
}

std::vector<std::string> operator_names() { return checked::built_in_operators(); }

// A wrong operator is for run() to report.
int operand_width(const Program& program, const Options& options) {
  try {
    return checked::RunOperator(program.modules(), options.op, options.identity).operand_width();
  } catch (const Refusal&) {
    return 1;
  }
}

}  // namespace pram
