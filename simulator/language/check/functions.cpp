// Calls of built-in functions, fns and the run's operator. All are part of the step that uses them.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

void require_count(std::string_view name, std::size_t wanted, std::size_t given, Span span) {
  if (wanted == given) return;
  refuse("arguments", span,
         fmt::format("`{}` takes {}, and is given {}", name, counted(static_cast<Word>(wanted), "argument"),
                     given));
}

// A fn's parameters are no part of the scope around it.
Expr declare_pattern(Resolver& resolver, const ast::Expr& pattern, OpenFn& open) {
  if (is(pattern, ast::Expr::Kind::name)) {
    open.parameters.push_back(&new_variable(resolver, pattern.name, pattern.span));
    open.parameters.back()->role = Variable::Role::fn_parameter;
    resolver.scope->variables.pop_back();
    return refer_to(resolver, *open.parameters.back(), pattern.span);
  }
  Expr tuple{Expr::Kind::tuple, pattern.span};
  for (const ast::Expr& part : pattern.operands)
    tuple.operands.push_back(declare_pattern(resolver, part, open));
  return tuple;
}

Expr apply_fn(Resolver& resolver, const ast::Fn& fn, int file, std::vector<Expr> arguments, Span span) {
  const bool is_from_option = fn.span.file == kNoFile;
  require_count(is_from_option ? "op" : fn.name, fn.parameters.size(), arguments.size(), span);
  for (const OpenFn* outer = resolver.fn; outer != nullptr; outer = outer->outer) {
    if (outer->fn != &fn) continue;
    refuse("not-allowed", span, fmt::format("the fn `{}` calls itself", fn.name),
           "only a `proc` may recurse");
  }
  FnCall& call = resolver.program.fn_calls.emplace_back(FnCall{is_from_option ? "" : fn.name});
  OpenFn open{&fn, file, {}, resolver.fn};
  for (const ast::Expr& pattern : fn.parameters)
    call.parameters.push_back(declare_pattern(resolver, pattern, open));
  const Override<const OpenFn*> inside(resolver.fn, &open);
  try {
    call.body = resolve_value(resolver, fn.body);
  } catch (Refusal& refusal) {
    std::vector<Label>& labels = refusal.diagnostic.labels;
    if (open.outer == nullptr && (labels.empty() || labels[0].span.file == kNoFile))
      labels.insert(labels.begin(), {span, ""});
    throw;
  }
  return {.kind = Expr::Kind::fn, .span = span, .operands = std::move(arguments), .fn = &call};
}

Expr measured_array(Resolver& resolver, const ast::Expr& expr) {
  Expr array = resolve_value_or_array(resolver, expr);
  if (array.rank == 0 && array.kind != Expr::Kind::doubtful)
    refuse("wrong-kind", expr.span, "`len` takes an array or a slice");
  return array;
}

Expr call_builtin(Resolver& resolver, const BuiltinFunction& function, const ast::Expr& call) {
  if (!function.takes_more || call.operands.size() < function.arguments)
    require_count(function.name, function.arguments, call.operands.size(), call.span);
  if (function.builtin == Builtin::random && resolver.fn != nullptr)
    refuse("not-allowed", call.span, "a fn is pure, so it cannot call `random`", "pass it a random number");
  Expr resolved{.kind = Expr::Kind::builtin, .span = call.span, .builtin = function.builtin};
  for (const ast::Expr& operand : call.operands) {
    resolved.operands.push_back(function.builtin == Builtin::len ? measured_array(resolver, operand)
                                                                 : resolve_value(resolver, operand));
  }
  if (function.builtin == Builtin::op)
    return apply_operator(resolver, std::move(resolved.operands), call.span);
  return resolved;
}

// For a name that is called, and is no function.
Expr call_other(Resolver& resolver, const ast::Expr& call) {
  if (!may_be_function(resolver, call.name) &&
      resolver.modules.find(std::max(resolver.file(), 0), call.name) != nullptr) {
    refuse("not-allowed", call.span,
           fmt::format("the procedure `{}` takes steps, so it cannot be called here", call.name),
           "a fn or a header can call only fns");
  }
  const Name* name = find_name(resolver, call.name);
  if (name == nullptr) refuse_unknown(resolver, call);
  if (!name->is_doubtful()) {
    refuse("wrong-kind", call.span, fmt::format("`{}` is not a function", call.name),
           name->is_array() ? fmt::format("an array takes square brackets: `{}[i]`", call.name)
                            : fmt::format("to multiply, write `{} * (...)`", call.name));
  }
  Expr doubtful{Expr::Kind::doubtful, call.span};
  for (const ast::Expr& operand : call.operands)
    doubtful.operands.push_back(resolve_value_or_array(resolver, operand));
  return doubtful;
}

}  // namespace

Expr resolve_function_call(Resolver& resolver, const ast::Expr& call) {
  const std::optional<Function> function = find_function(resolver, call.name);
  if (!function) return call_other(resolver, call);
  if (function->builtin != nullptr) return call_builtin(resolver, *function->builtin, call);
  std::vector<Expr> arguments;
  arguments.reserve(call.operands.size());
  for (const ast::Expr& operand : call.operands) arguments.push_back(resolve_value(resolver, operand));
  return apply_fn(resolver, *function->fn, function->file, std::move(arguments), call.span);
}

Expr apply_operator(Resolver& resolver, std::vector<Expr> operands, Span span) {
  if (resolver.op == nullptr) return {Expr::Kind::doubtful, span, std::move(operands)};
  if (resolver.op->is_symbolic()) return {Expr::Kind::builtin, span, std::move(operands)};
  return apply_fn(resolver, *resolver.op->combine(), resolver.op->file(), std::move(operands), span);
}

Expr resolve_identity(Resolver& resolver, Span span) {
  if (resolver.op == nullptr || resolver.op->is_symbolic()) return apply_operator(resolver, {}, span);
  if (const ast::Fn* identity = resolver.op->identity()) return apply_fn(resolver, *identity, 0, {}, span);
  // The run may never get here: often only an empty input needs the identity.
  if (resolver.is_in_arm) return {Expr::Kind::no_identity, span};
  refuse("no-identity", span, "this program uses `identity`, and the run's operator has none",
         "give one with --identity, or use an algorithm that needs none, such as `scan`");
}

void resolve_uncalled_fn(Resolver& resolver, const Definition& definition) {
  const ast::Fn& fn = *definition.fn;
  const std::vector<Expr> arguments(fn.parameters.size(), {Expr::Kind::doubtful, fn.span});
  resolver.add(fn.span, Print{{apply_fn(resolver, fn, definition.file, arguments, fn.span)}});
}

}  // namespace pram::checked
