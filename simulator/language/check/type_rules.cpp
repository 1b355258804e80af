#include "simulator/language/check/type_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "simulator/language/check/types.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::checked {
namespace {

// Tuples can nest, and a chain of fns could double one again and again.
constexpr std::size_t kMostFields = 256;

Scalar type_of_number(const Number& number) {
  const double* real = std::get_if<double>(&number);
  if (real == nullptr) return Scalar::integer;
  return std::isinf(*real) ? Scalar::extended : Scalar::real;
}

}  // namespace

std::string describe(const Type& type) {
  if (!type.is_tuple()) return "a number";
  if (type.width() > type.fields.size()) return fmt::format("a nested tuple of {} numbers", type.width());
  return type.fields.size() == 2 ? "a pair" : fmt::format("a tuple of {}", type.fields.size());
}

Type field_of(const Type& tuple, std::size_t position) {
  return tuple.is_tuple() ? tuple.fields[position] : Type{};
}

Scalar arithmetic_type(Operator op, Scalar a, Scalar b) {
  const Scalar scalar = wider(Scalar::integer, wider(a, b));
  const bool leaves_integers = op == Operator::divide || (op == Operator::power && scalar != Scalar::integer);
  return leaves_integers ? Scalar::real : scalar;
}

const Type& TypeRules::infer(Expr& expr) {
  for (Expr& operand : expr.operands) infer(operand);
  return expr.type = of_kind(expr);
}

void TypeRules::infer_number(Expr& expr) {
  infer(expr);
  number(expr, expr.span);
}

Type TypeRules::of_kind(Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  switch (expr.kind) {
    case Expr::Kind::omitted:
    case Expr::Kind::doubtful:
    case Expr::Kind::text:
    case Expr::Kind::no_identity: return {};
    case Expr::Kind::number: return {type_of_number(expr.number)};
    case Expr::Kind::variable:
    case Expr::Kind::index:
    case Expr::Kind::position:
    case Expr::Kind::range:
      for (const Expr& operand : operands) number(operand, operand.span);
      return expr.variable != nullptr ? type_of_(*expr.variable) : Type{};
    case Expr::Kind::tuple: return of_tuple(expr);
    case Expr::Kind::unary:
      if (expr.op == Operator::negate) return {wider(Scalar::integer, number(operands[0], expr.span))};
      number(operands[0], operands[0].span);
      return {Scalar::integer};
    case Expr::Kind::binary: return of_binary(expr);
    case Expr::Kind::comparison:
      for (std::size_t k = 1; k < operands.size(); ++k)
        ordered(operands[k - 1].type, operands[k].type, expr.span);
      return {Scalar::integer};
    case Expr::Kind::conditional:
      number(operands[0], operands[0].span);
      return common(operands[1].type, operands[2].type, expr.span);
    case Expr::Kind::builtin: return of_builtin(expr);
    case Expr::Kind::fn: return of_fn(expr);
  }
  return {};
}

Type TypeRules::of_tuple(Expr& expr) {
  Type tuple;
  std::size_t width = 0;
  for (const Expr& operand : expr.operands) {
    if ((width += operand.type.width()) > kMostFields)
      refuse("limit", expr.span, fmt::format("a tuple may hold at most {} numbers", kMostFields));
    tuple.fields.push_back(operand.type);
  }
  return tuple;
}

Type TypeRules::of_binary(Expr& expr) {
  const Expr &left = expr.operands[0], &right = expr.operands[1];
  if (is_arithmetic(expr.op)) {
    const Scalar a = number(left, expr.span), b = number(right, expr.span);
    return {arithmetic_type(expr.op, a, b)};
  }
  number(left, left.span);
  number(right, right.span);
  return {Scalar::integer};
}

Type TypeRules::of_builtin(Expr& expr) {
  const auto of_numbers = [&](Scalar result) {
    for (const Expr& operand : expr.operands) number(operand, expr.span);
    return Type{result};
  };
  switch (expr.builtin) {
    case Builtin::op:
      for (const Expr& operand : expr.operands) {
        if (operand.type.is_tuple()) number(operand, expr.span);
        require_convertible(operand.type, {Scalar::symbol}, expr.span);
      }
      return {Scalar::symbol};
    case Builtin::min:
    case Builtin::max: {
      Type type;
      for (const Expr& operand : expr.operands) type = ordered(type, operand.type, expr.span);
      return type;
    }
    case Builtin::abs: return {wider(Scalar::integer, number(expr.operands[0], expr.span))};
    case Builtin::lg:
    case Builtin::sqrt:
    case Builtin::sin:
    case Builtin::cos:
    case Builtin::exp:
    case Builtin::ln: return of_numbers(Scalar::real);
    case Builtin::floor:
    case Builtin::ceil:
    case Builtin::random: return of_numbers(Scalar::integer);
    case Builtin::len: break;
  }
  return {Scalar::integer};
}

Type TypeRules::of_fn(Expr& expr) {
  const Override<std::optional<Span>> inside(fn_call_, marked(expr.span));
  for (std::size_t k = 0; k < expr.operands.size(); ++k)
    bind(expr.fn->parameters[k], expr.operands[k].type, *expr.fn);
  return infer(expr.fn->body);
}

void TypeRules::bind(Expr& pattern, const Type& type, const FnCall& call) {
  pattern.type = type;
  if (pattern.kind == Expr::Kind::variable) return void(pattern.variable->type = type);
  if (!type.is_unknown() && type.fields.size() != pattern.operands.size()) {
    const bool is_operator = call.name.empty();
    refuse(type.scalar == Scalar::symbol ? "inspects-data" : "tuple-shape", marked({}),
           fmt::format("{} takes {}, and is given {}",
                       is_operator ? "this run's operator" : "`" + call.name + "`",
                       describe({{}, std::vector<Type>(pattern.operands.size())}), describe(type)),
           is_operator ? "write tuples in brackets, as in --set 'A=(2,1),(3,0)', and start from `identity`"
                       : "");
  }
  for (std::size_t k = 0; k < pattern.operands.size(); ++k)
    bind(pattern.operands[k], field_of(type, k), call);
}

Scalar TypeRules::number(const Expr& operand, Span span) const {
  if (operand.type.is_tuple()) {
    refuse("tuple-shape", marked(span),
           fmt::format("this needs a number, and is given {}", describe(operand.type)),
           "take a tuple apart with `a, b := pair`, or in a fn's parameters: `fn f((a, b)) = ...`");
  }
  if (operand.type.scalar == Scalar::symbol) {
    refuse("inspects-data", marked(span), "this computes with a symbolic value, which has no number",
           "under the symbolic operator, data can only be copied and joined by ⊕");
  }
  return operand.type.scalar;
}

Type TypeRules::common(const Type& a, const Type& b, Span span) const {
  const std::optional<Type> type = widest(a, b);
  if (!type) {
    refuse("tuple-shape", marked(span),
           fmt::format("one side of this is {}, and the other is {}", describe(a), describe(b)),
           "give both sides the same shape");
  }
  require_convertible(a, *type, span);
  require_convertible(b, *type, span);
  return *type;
}

// The type in which two numbers, or two tuples, are compared.
Type TypeRules::ordered(const Type& a, const Type& b, Span span) const {
  for (const Type* side : {&a, &b}) {
    for (const Scalar leaf : side->leaves()) number({.type = {leaf}}, span);
  }
  return common(a, b, span);
}

void TypeRules::require_convertible(const Type& from, const Type& to, Span span) const {
  for (std::size_t k = 0; k < to.fields.size(); ++k)
    require_convertible(field_of(from, k), to.fields[k], span);
  if (to.scalar == Scalar::symbol && (from.scalar == Scalar::extended || from.scalar == Scalar::real)) {
    refuse("inspects-data", marked(span), "a real or infinite number cannot stand in for a symbolic value",
           "write `identity` for the operator's identity");
  }
}

}  // namespace pram::checked
