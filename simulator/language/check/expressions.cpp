// Expressions. The calls of procedures in them have been put before the statement, and left their results.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"
#include "simulator/language/syntax/characters.hpp"

namespace pram::checked {
namespace {

using Written = ast::Expr::Kind;

Variable* find_fn_parameter(const Resolver& resolver, const std::string& name) {
  if (resolver.fn == nullptr) return nullptr;
  const std::vector<Variable*>& parameters = resolver.fn->parameters;
  const auto found = std::find_if(parameters.begin(), parameters.end(),
                                  [&](const Variable* parameter) { return parameter->name == name; });
  return found == parameters.end() ? nullptr : *found;
}

const BuiltinConstant* find_constant(const std::string& name) {
  for (const BuiltinConstant& constant : kBuiltinConstants) {
    if (constant.name == (constant.is_any_case ? syntax::lower_case(name) : name)) return &constant;
  }
  return nullptr;
}

Expr use_name(Resolver& resolver, const Name& name, Span span) {
  if (resolver.fn != nullptr && name.is_array()) {
    refuse("not-allowed", span, fmt::format("a fn cannot use the array `{}`", name.text),
           "pass it the cells that it needs, or make it a `proc`");
  }
  return refer_to(resolver, name, span);
}

Expr resolve_name(Resolver& resolver, const ast::Expr& expr) {
  if (Variable* parameter = find_fn_parameter(resolver, expr.name))
    return refer_to(resolver, *parameter, expr.span);
  const Name* name = find_name(resolver, expr.name);
  if (name != nullptr && !name->function) return use_name(resolver, *name, expr.span);
  const std::optional<Function> function = find_function(resolver, expr.name);
  if (function) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is a function, and a value is needed here", expr.name),
           fmt::format("call it: `{}(...)`", expr.name));
  }
  if (const BuiltinConstant* constant = find_constant(expr.name))
    return {.kind = Expr::Kind::number, .span = expr.span, .number = constant->value};
  if (expr.name == "identity") return resolve_identity(resolver, expr.span);
  if (resolver.modules.find(resolver.activation->file, expr.name) != nullptr) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is a procedure, which can only be called", expr.name),
           "a fn can be passed to a procedure, but a procedure cannot");
  }
  refuse_unknown(resolver, expr);
}

Expr array_named(Resolver& resolver, const ast::Expr& expr) {
  const Name* name = find_name(resolver, expr.name);
  const bool is_fn_parameter = find_fn_parameter(resolver, expr.name) != nullptr;
  if (name == nullptr && !is_fn_parameter) refuse_unknown(resolver, expr);
  if (!is_fn_parameter && (name->is_array() || name->is_doubtful()))
    return use_name(resolver, *name, expr.span);
  refuse(
      "wrong-kind", expr.span, fmt::format("`{}` is not an array", expr.name),
      fmt::format(
          "{}a tuple is taken apart by naming its fields: `a, b := {}`",
          is_fn_parameter ? "" : fmt::format("declare an array with its bounds, as in `{}[n]`; ", expr.name),
          expr.name),
      {{is_fn_parameter ? Span{} : name->span, "it is declared here"}});
}

Expr with_operands(Resolver& resolver, Expr::Kind kind, const ast::Expr& expr) {
  Expr resolved{kind, expr.span};
  resolved.operands.reserve(expr.operands.size());
  for (const ast::Expr& operand : expr.operands)
    resolved.operands.push_back(resolve_value(resolver, operand));
  return resolved;
}

Expr resolve_operation(Resolver& resolver, const ast::Expr& expr) {
  Expr resolved =
      with_operands(resolver, is(expr, Written::unary) ? Expr::Kind::unary : Expr::Kind::binary, expr);
  resolved.op = expr.operators[0];
  if (resolved.op == Operator::combine)
    return apply_operator(resolver, std::move(resolved.operands), expr.span);
  if (resolved.op == Operator::floor || resolved.op == Operator::ceil) {
    resolved.kind = Expr::Kind::builtin;
    resolved.builtin = resolved.op == Operator::floor ? Builtin::floor : Builtin::ceil;
  }
  return resolved;
}

Expr resolve_comparison(Resolver& resolver, const ast::Expr& expr) {
  // Each link of a chain is nested in the one before it.
  const Override links(resolver.depth, resolver.depth);
  for (std::size_t k = 1; k < expr.operators.size(); ++k, ++resolver.depth) descend(resolver, expr.span);
  Expr resolved = with_operands(resolver, Expr::Kind::comparison, expr);
  resolved.comparisons = expr.operators;
  return resolved;
}

Expr resolve_call_result(Resolver& resolver, const ast::Expr& call) {
  const auto result = resolver.activation->call_results.find(&call);
  if (result == resolver.activation->call_results.end()) return resolve_function_call(resolver, call);
  if (result->second == nullptr) return {Expr::Kind::doubtful, call.span};
  return refer_to(resolver, *result->second, call.span);
}

}  // namespace

Expr resolve_value(Resolver& resolver, const ast::Expr& expr) {
  Expr value = resolve_value_or_array(resolver, expr);
  if (value.rank == 0) return value;
  refuse("wrong-kind", expr.span,
         fmt::format("`{}` is an array, and one value is needed here",
                     resolver.modules.text(expr.span.file == kNoFile ? Span{} : expr.span)),
         is(expr, Written::call)
             ? "name the array first, as in `B := f(...)`"
             : fmt::format("take one cell, as in `{}[i]`; `use reduce` combines them all", expr.name));
}

Expr resolve_value_or_array(Resolver& resolver, const ast::Expr& expr) {
  const auto deeper = descend(resolver, expr.span);
  if (const auto cell = resolver.walked.find(&expr); cell != resolver.walked.end()) return cell->second;
  switch (expr.kind) {
    case Written::integer: return {.kind = Expr::Kind::number, .span = expr.span, .number = expr.integer};
    case Written::real: return {.kind = Expr::Kind::number, .span = expr.span, .number = expr.real};
    case Written::name: return resolve_name(resolver, expr);
    case Written::tuple: return with_operands(resolver, Expr::Kind::tuple, expr);
    case Written::unary:
    case Written::binary: return resolve_operation(resolver, expr);
    case Written::comparison: return resolve_comparison(resolver, expr);
    case Written::conditional: return with_operands(resolver, Expr::Kind::conditional, expr);
    case Written::call: return resolve_call_result(resolver, expr);
    case Written::index: return resolve_index(resolver, expr);
    case Written::text: refuse("wrong-kind", expr.span, "text can only be printed, or name a phase");
    case Written::omitted:
    case Written::range: break;
  }
  refuse("wrong-kind", expr.span, "a value is needed here");
}

Expr resolve_index(Resolver& resolver, const ast::Expr& expr) {
  Expr indexed = array_named(resolver, expr);
  const bool is_doubtful = indexed.kind == Expr::Kind::doubtful;
  if (!is_doubtful && expr.operands.size() != indexed.rank) {
    refuse("wrong-kind", expr.span,
           fmt::format("`{}` has {}, and is given {}", expr.name,
                       counted(static_cast<Word>(indexed.rank), "dimension"),
                       counted(static_cast<Word>(expr.operands.size()), "index", "indices")),
           indexed.rank == 2 ? fmt::format("a cell is `{0}[i, j]`, and a row `{0}[i, :]`", expr.name) : "");
  }
  indexed.rank = 0;
  for (const ast::Expr& index : expr.operands) {
    const bool is_range = is(index, Written::range);
    indexed.operands.push_back(is_range ? resolve_range(resolver, index, true)
                                        : resolve_value(resolver, index));
    indexed.rank += is_range && !is_doubtful ? 1 : 0;
  }
  if (!is_doubtful) indexed.kind = Expr::Kind::index;
  return indexed;
}

bool names_array(const Resolver& resolver, const ast::Expr& expr) {
  if (is(expr, Written::call)) {
    const auto result = resolver.activation->call_results.find(&expr);
    return result != resolver.activation->call_results.end() && result->second != nullptr &&
           result->second->rank > 0;
  }
  if (is(expr, Written::index)) return has_range(expr);
  const Name* name = is(expr, Written::name) ? find_name(resolver, expr.name) : nullptr;
  return name != nullptr && name->is_array();
}

}  // namespace pram::checked
