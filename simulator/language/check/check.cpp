#include "simulator/language/check/check.hpp"

#include <fmt/format.h>

#include "simulator/language/check/flow.hpp"
#include "simulator/language/check/resolver.hpp"
#include "simulator/language/check/types.hpp"

namespace pram::checked {
namespace {

// Real programs need two.
constexpr int kMostAttempts = 16;

bool declares_parameter(const Modules& modules, const char* name) {
  const std::vector<Header::Name>& parameters = modules.header.params;
  return std::any_of(parameters.begin(), parameters.end(),
                     [&](const Header::Name& parameter) { return parameter.name == name; });
}

// Names are resolved again where something that was taken for one value turns out to be an array.
std::unique_ptr<Program> run_passes(const Modules& modules, const Signature& signature,
                                    const RunOperator* op) {
  Hindsight hindsight;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    auto program = std::make_unique<Program>();
    Errors errors;
    hindsight.was_wrong = false;
    Resolver resolver{modules, signature, op, *program, errors, hindsight};
    resolve_program(resolver);
    if (hindsight.was_wrong) continue;
    infer_types(*program, signature, errors);
    analyse_flow(*program, errors);
    program->errors = errors.take();
    return program;
  }
  refuse("limit", {},
         fmt::format("after {} attempts it is still unclear which of this program's names are arrays",
                     kMostAttempts),
         "give the outputs their bounds, and put each recursion's base case first");
}

std::unique_ptr<Program> refused(std::vector<Diagnostic> errors) {
  auto program = std::make_unique<Program>();
  program->errors = std::move(errors);
  return program;
}

bool lies_in(const Definition& definition, int line) {
  int last = definition.span().line;
  if (line < last) return false;
  if (definition.fn != nullptr) last = definition.fn->body.span.line;
  if (definition.proc != nullptr) {
    any_statement(definition.proc->body,
                  [&](const ast::Stmt& stmt) { return (last = stmt.span.line) >= line; });
  }
  const auto reaches = [&](const ast::Expr& expr) { return expr.span.line >= line; };
  return last >= line || anywhere(definition, reaches);
}

}  // namespace

Signature signature_of(const Modules& modules, const Options& options) {
  Signature signature{.op = options.op,
                      .identity = options.identity,
                      .has_processor_count = options.processors || declares_parameter(modules, "P"),
                      .combines_writes = rules_of(options.model.value_or(modules.header.model)).combines(),
                      .only_processors_write = options.only_processors_write};
  for (const auto& [name, data] : options.values) signature.given.emplace(name, data.type);
  if (options.size && declares_parameter(modules, "n")) signature.given.emplace("n", Type{Scalar::integer});
  if (options.processors && declares_parameter(modules, "P"))
    signature.given.emplace("P", Type{Scalar::integer});
  return signature;
}

std::unique_ptr<Program> check(const Modules& modules, const Signature& signature) {
  if (!modules.errors.empty()) return refused(modules.errors);
  try {
    const RunOperator op(modules, signature.op, signature.identity);
    return run_passes(modules, signature, &op);
  } catch (const Refusal& refusal) {
    return refused({refusal.diagnostic});
  }
}

// A check of their own keeps them from widening the types of the arrays that a run uses.
std::vector<Diagnostic> check_uncalled(const Modules& modules) {
  std::vector<const Definition*> uncalled;
  for (const Definition& definition : modules.definitions) {
    if (definition.file == 0 && !definition.is_used) uncalled.push_back(&definition);
  }
  if (uncalled.empty() || !modules.errors.empty()) return {};
  try {
    std::vector<Diagnostic> errors = run_passes(modules, {}, nullptr)->errors;
    std::erase_if(errors, [&](const Diagnostic& error) {
      return std::none_of(uncalled.begin(), uncalled.end(),
                          [&](const Definition* definition) { return lies_in(*definition, error.line()); });
    });
    return errors;
  } catch (const Refusal& refusal) {
    return refusal.diagnostic.code == "limit" ? std::vector{refusal.diagnostic} : std::vector<Diagnostic>{};
  }
}

}  // namespace pram::checked
