#include "simulator/classroom/admission.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "programs/library.hpp"
#include "simulator/classroom/inputs.hpp"
#include "simulator/language/syntax/parser.hpp"

namespace pram::classroom {
namespace {

std::optional<Source> allowed_source(const std::vector<std::string>& allowed, const std::string& name) {
  if (std::find(allowed.begin(), allowed.end(), name) != allowed.end()) return library_source(name);
  throw std::runtime_error(
      allowed.empty() ? fmt::format("this exercise does not allow `use {}`, or any other `use`", name)
                      : fmt::format("this exercise does not allow `use {}`; it allows {}", name,
                                    fmt::join(allowed, ", ")));
}

std::optional<std::string> header_fault(const Header& given, const Header& asked) {
  for (const Header::Name& input : asked.inputs) {
    const Header::Name* found = find_name(given.inputs, input.name);
    if (!found) return fmt::format("the header has no `input {}`", input.name);
    if (found->rank != input.rank)
      return fmt::format("`input {}` has the wrong number of dimensions", input.name);
  }
  for (const Header::Name& input : given.inputs) {
    if (!find_name(asked.inputs, input.name))
      return fmt::format("this exercise has no `input {}`", input.name);
  }
  for (const Header::Name& output : asked.outputs) {
    if (!find_name(given.outputs, output.name))
      return fmt::format("the header has no `output {}`", output.name);
  }
  return std::nullopt;
}

void add_numbers(const ast::Expr& expr, std::set<std::int64_t>& numbers) {
  const auto is_integer = [](const ast::Expr& operand) { return operand.kind == ast::Expr::Kind::integer; };
  if (is_integer(expr)) numbers.insert(expr.integer);
  const bool is_power = expr.kind == ast::Expr::Kind::binary && expr.operators[0] == ast::Operator::power;
  if (is_power && is_integer(expr.operands[0]) && is_integer(expr.operands[1])) {
    const double power = std::pow(expr.operands[0].integer, expr.operands[1].integer);
    if (power < 1e15) numbers.insert(std::llround(power));
  }
  for (const ast::Expr& operand : expr.operands) add_numbers(operand, numbers);
}

void add_block(const ast::Block& block, Outline& outline) {
  std::set<std::int64_t>& numbers = outline.numbers;
  outline.statements += static_cast<std::int64_t>(block.size());
  for (const ast::Stmt& statement : block) {
    for (const ast::Expr& target : statement.targets) add_numbers(target, numbers);
    for (const ast::Expr& value : statement.values) add_numbers(value, numbers);
    for (const ast::Loop& loop : statement.loops) add_numbers(loop.range, numbers);
    for (const ast::Declaration& array : statement.arrays) {
      for (const ast::Expr& dimension : array.dimensions) add_numbers(dimension, numbers);
    }
    add_block(statement.body, outline);
    add_block(statement.otherwise, outline);
  }
}

}  // namespace

Program parse_answer(const Exercise& exercise, const Source& answer) {
  // A file's name is the student's to choose, so it must not be able to pass for a library program's.
  const Source source{is_library_source(answer) ? "./" + answer.name : answer.name, answer.text};
  return Program(source, [&](const std::string& name, const Source& user) {
    return is_library_source(user) ? library_source(name) : allowed_source(exercise.allowed, name);
  });
}

std::optional<Fault> admission_fault(const Program& answer, const Header& asked) {
  if (!answer.errors().empty()) {
    return Fault{answer.errors().front().message, fault_text({.errors = answer.errors()}, answer)};
  }
  const auto fault = header_fault(answer.header(), asked);
  if (!fault) return std::nullopt;
  return Fault{*fault, "Keep the starter's `input` and `output` lines, with their names.\n"};
}

Outline outline_of(const Program& answer) {
  std::vector<Diagnostic> errors;
  const ast::Module module = parse(answer.sources().front().text, 0, errors);
  Outline outline;
  add_block(module.body, outline);
  for (const ast::Proc& proc : module.procs) add_block(proc.body, outline);
  for (const ast::Fn& fn : module.fns) add_numbers(fn.body, outline.numbers);
  for (const ast::HeaderItem& item : module.header) add_numbers(item.value, outline.numbers);
  return outline;
}

}  // namespace pram::classroom
