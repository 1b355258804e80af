// Expressions. Calls of procedures in them have run already, and left their results in variables.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

using ast::Operator;
using Kind = ast::Expr::Kind;

std::optional<Opcode> integer_opcode(Operator op) {
  static const std::map<Operator, Opcode> opcodes{{Operator::div, Opcode::div},
                                                  {Operator::mod, Opcode::mod},
                                                  {Operator::shift_left, Opcode::shift_left},
                                                  {Operator::shift_right, Opcode::shift_right},
                                                  {Operator::bit_and, Opcode::bit_and},
                                                  {Operator::bit_xor, Opcode::bit_xor},
                                                  {Operator::bit_or, Opcode::bit_or}};
  const auto found = opcodes.find(op);
  return found == opcodes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Term> built_in_constant(const std::string& name) {
  std::string lower = name;
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (lower == "true") return Term::integer(1);
  if (lower == "false") return Term::integer(0);
  if (lower == "nil") return Term::integer(-1);
  if (lower == "inf") return Term::of(Scalar::extended, Ref::constant(machine::kInfinity));
  return std::nullopt;
}

// Tuples can nest, and a chain of fns could double one again and again.
Term require_small(Term tuple, Span span) {
  constexpr std::size_t kMostFields = 256;
  if (tuple.fields.size() > kMostFields)
    refuse("limit", span, fmt::format("a tuple may hold at most {} numbers", kMostFields));
  return tuple;
}

bool is_sum(const ast::Expr& expr) {
  return is_binary(expr, Operator::add) || is_binary(expr, Operator::subtract);
}

}  // namespace

Term Lowering::term(const Expr& expr) {
  Entity value = entity(expr);
  if (Term* number = std::get_if<Term>(&value)) return std::move(*number);
  const std::string text = modules_.text(expr.span.file == kNoFile ? Span{} : expr.span);
  if (std::holds_alternative<Function>(value)) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is a function, and a value is needed here", expr.name),
           fmt::format("call it: `{}(...)`", expr.name));
  }
  refuse("wrong-kind", expr.span, fmt::format("`{}` is an array, and one value is needed here", text),
         is(expr, Kind::call)
             ? "name the array first, as in `B := f(...)`"
             : fmt::format("take one cell, as in `{}[i]`; `use reduce` combines them all", expr.name));
}

Entity Lowering::entity(const Expr& expr) {
  const auto deeper = descend(expr.span);
  if (slices_ != nullptr && slices_->views.count(&expr) > 0) {
    const Target cell = target(expr);
    at(expr.span, Purpose::number, expr.name);
    return read_cell(*cell.address, *cell.cells, nullptr);
  }
  switch (expr.kind) {
    case Kind::integer: return Term::integer(expr.integer);
    case Kind::real: return Term::of(Scalar::real, Ref::constant(machine::as_word(expr.real)));
    case Kind::name: return named(expr);
    case Kind::tuple: {
      std::vector<Term> parts;
      for (const Expr& operand : expr.operands) parts.push_back(term(operand));
      return require_small(Term::tuple(parts), expr.span);
    }
    case Kind::unary: return unary(expr);
    case Kind::binary: return binary(expr);
    case Kind::comparison: return comparison(expr, 0, term(expr.operands[0]));
    case Kind::conditional: return conditional(expr);
    case Kind::call:
      if (const auto result = instance_->call_results.find(&expr); result != instance_->call_results.end()) {
        return value_of(*result->second, expr.span);
      }
      return call_function(expr);
    case Kind::index: {
      Array array = indexed(expr);
      if (!array.dimensions.empty()) return array;
      at(expr.span, Purpose::number, expr.name);
      return read_cell(array.base, *array.cells, nullptr);
    }
    default:
      refuse("wrong-kind", expr.span,
             is(expr, Kind::text) ? "text can only be printed, or name a phase" : "a value is needed here");
  }
}

Entity Lowering::named(const Expr& expr) {
  for (std::size_t k = 0; fn_call_ != nullptr && k < fn_call_->arguments.size(); ++k) {
    if (fn_call_->arguments[k].first == expr.name) return fn_call_->arguments[k].second;
  }
  if (Variable* variable = find(expr.name)) return value_of(*variable, expr.span);
  if (std::optional<Function> function = find_function(expr.name)) return *function;
  if (std::optional<Term> value = built_in_constant(expr.name)) return *value;
  if (expr.name == "identity") return identity(expr.span);
  if (modules_.find(instance_->file, expr.name) != nullptr) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is a procedure, which can only be called", expr.name),
           "a fn can be passed to a procedure, but a procedure cannot");
  }
  refuse_unknown(expr);
}

Entity Lowering::value_of(Variable& variable, Span span) {
  if (std::holds_alternative<Term>(variable.entity)) return read(variable, span);
  if (fn_call_ != nullptr) {
    refuse("not-allowed", span, fmt::format("a fn cannot use the array `{}`", variable.name),
           "pass it the cells that it needs, or make it a `proc`");
  }
  use(variable, span);
  return variable.entity;
}

Term Lowering::truth(const Expr& expr) {
  const Term value = term(expr);
  at(expr.span);
  return numbers_.truth(value);
}

Term Lowering::unary(const Expr& expr) {
  const Operator op = expr.operators[0];
  if (op == Operator::logical_not) return numbers_.negation(truth(expr.operands[0]));
  if (op != Operator::negate)
    return whole(expr.operands[0], Purpose::number, op == Operator::floor ? Rounding::down : Rounding::up);
  const Term operand = term(expr.operands[0]);
  at(expr.span);
  return numbers_.negate(operand);
}

Term Lowering::binary(const Expr& expr) {
  const Operator op = expr.operators[0];
  const Expr &left = expr.operands[0], &right = expr.operands[1];
  if (op == Operator::logical_and || op == Operator::logical_or) {
    return both(
        truth(left), [&] { return truth(right); }, op == Operator::logical_or);
  }
  const std::optional<Opcode> on_integers = integer_opcode(op);
  const Term a = on_integers ? whole(left, Purpose::integer_operand) : term(left);
  const Term b = on_integers ? whole(right, Purpose::integer_operand) : term(right);
  at(expr.span);
  if (on_integers) return numbers_.on_integers(*on_integers, a, b);
  return op == Operator::combine ? apply({.built_in = "op"}, {a, b}, expr.span)
                                 : numbers_.arithmetic(op, a, b);
}

// `and` and `or`, of two truths.
Term Lowering::both(const Term& first, const std::function<Term()>& second, bool is_or) {
  const Ref undecided = is_or ? numbers_.negation(first).ref() : first.ref();
  Term result;
  builder_.guarded(undecided, [&] { result = second(); });
  result.fields[0] = builder_.select(undecided, result.ref(), Ref::constant(is_or ? 1 : 0));
  return result.depends_on(first);
}

Term Lowering::comparison(const Expr& expr, std::size_t position, const Term& left) {
  const auto deeper = descend(expr.span);
  const Term right = term(expr.operands[position + 1]);
  at(expr.span);
  Term holds = numbers_.compare(expr.operators[position], left, right);
  if (position + 1 == expr.operators.size()) return holds;
  return both(
      holds, [&] { return comparison(expr, position + 1, right); }, false);
}

Term Lowering::conditional(const Expr& expr) {
  const Term condition = truth(expr.operands[0]);
  const Ref is_true = condition.ref(), is_false = numbers_.negation(condition).ref();
  Term yes, no;
  builder_.guarded(is_true, [&] { yes = term(expr.operands[1]); });
  builder_.guarded(is_false, [&] { no = term(expr.operands[2]); });
  at(expr.span);
  const Type type = numbers_.common_type(yes, no);
  builder_.guarded(is_true, [&] { yes = numbers_.convert(yes, type); });
  builder_.guarded(is_false, [&] { no = numbers_.convert(no, type); });
  for (std::size_t k = 0; k < yes.fields.size(); ++k)
    yes.fields[k] = builder_.select(is_true, yes.fields[k], no.fields[k]);
  yes.is_truth = false;
  return yes.depends_on(no).depends_on(condition);
}

// An integer from an expression that may use `/` and `lg`, with no rounding on the way. The integers of a sum
// are kept out of the rest, so in `A[i + n/2]` one number is checked to be whole, and `i` stays a line.
Term Lowering::whole(const Expr& expr, Purpose purpose, Rounding rounding) {
  std::vector<std::pair<Operator, const Expr*>> addends;
  const Expr* first = &expr;
  for (; is_sum(*first); first = first->operands.data())
    addends.emplace_back(first->operators[0], &first->operands[1]);
  if (addends.empty() && (calls_built_in(expr, "lg") || calls_built_in(expr, "log")) &&
      expr.operands.size() == 1) {
    const Term argument = term(expr.operands[0]);
    at(expr.span, purpose);
    return numbers_.rounded_lg(argument, rounding);
  }
  addends.emplace_back(Operator::add, first);
  Term integers = Term::integer(0);
  std::optional<Fraction> rest;
  Span rest_span = expr.span;
  for (auto addend = addends.rbegin(); addend != addends.rend(); ++addend) {
    const Fraction part = fraction(*addend->second);
    at(expr.span);
    if (!part.denominator && part.numerator.is_integer()) {
      integers = numbers_.arithmetic(addend->first, integers, part.numerator);
      continue;
    }
    const bool stands_alone = !rest && addend->first == Operator::add;
    rest_span = stands_alone ? addend->second->span : expr.span;
    rest = stands_alone ? part : numbers_.arithmetic(addend->first, rest.value_or(Fraction{}), part);
  }
  if (!rest) return integers;
  at(rest_span, purpose);
  return numbers_.arithmetic(Operator::add, integers, numbers_.round(*rest, rounding));
}

Fraction Lowering::fraction(const Expr& expr) {
  const auto deeper = descend(expr.span);
  if (is(expr, Kind::unary) && expr.operators[0] == Operator::negate) {
    Fraction operand = fraction(expr.operands[0]);
    at(expr.span);
    operand.numerator = numbers_.negate(operand.numerator);
    return operand;
  }
  if (!is_sum(expr) && !is_binary(expr, Operator::multiply) && !is_binary(expr, Operator::divide))
    return {term(expr)};
  const Fraction left = fraction(expr.operands[0]), right = fraction(expr.operands[1]);
  at(expr.span);
  return numbers_.arithmetic(expr.operators[0], left, right);
}

}  // namespace pram::compiler
