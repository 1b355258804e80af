// Calls of procedures, `spawn` and `return`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

// A function, or else a value or an array.
struct Argument {
  std::optional<Function> function;
  Expr expr;
};

bool may_skip(const ast::Expr& expr, std::size_t operand) {
  if (is(expr, ast::Expr::Kind::comparison)) return operand > 1;
  return operand > 0 && (is(expr, ast::Expr::Kind::conditional) || is_binary(expr, Operator::logical_and) ||
                         is_binary(expr, Operator::logical_or));
}

const Definition& require_procedure(const Resolver& resolver, const ast::Expr& expr, bool is_wanted) {
  const Definition* callee = find_procedure(resolver, expr);
  if (callee == nullptr) {
    if (is(expr, ast::Expr::Kind::call) && !find_function(resolver, expr.name) &&
        find_name(resolver, expr.name) == nullptr) {
      refuse_unknown(resolver, expr);
    }
    refuse("wrong-kind", expr.span, fmt::format("`{}` is not a procedure", expr.name),
           fmt::format("a function only computes a value, so assign it: `x := {}(...)`", expr.name));
  }
  const auto gives_value = [](const ast::Stmt& stmt) {
    return stmt.kind == ast::Stmt::Kind::return_ && !stmt.values.empty();
  };
  if (is_wanted && !any_statement(callee->proc->body, gives_value)) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` returns no value", expr.name),
           "call it on a line of its own, or end it with `return ...`",
           {{callee->span(), "it is defined here"}});
  }
  return *callee;
}

std::string call_of(const ast::Proc& proc) {
  std::vector<std::string> names;
  names.reserve(proc.parameters.size());
  for (const ast::Declaration& parameter : proc.parameters) names.push_back(parameter.name);
  return fmt::format("{}({})", proc.name, fmt::join(names, ", "));
}

void require_fit(const Argument& argument, const ast::Declaration& parameter, const ast::Expr& call,
                 Span span) {
  const std::size_t wanted = parameter.dimensions.size(), rank = argument.expr.rank;
  if (wanted == 0 || rank == wanted || argument.expr.kind == Expr::Kind::doubtful) return;
  refuse("arguments", span,
         rank == 0 ? fmt::format("`{}` takes an array here, and this is not one", call.name)
                   : fmt::format("`{}` takes an array of {} here, and this has {}", call.name,
                                 counted(static_cast<Word>(wanted), "dimension"), rank),
         "", {{parameter.span, "this is the parameter"}});
}

Argument resolve_argument(Resolver& resolver, const ast::Expr& expr) {
  if (is(expr, ast::Expr::Kind::name)) {
    const Name* name = find_name(resolver, expr.name);
    const std::optional<Function> function =
        name != nullptr ? name->function : find_function(resolver, expr.name);
    if (function) return {function};
  }
  return {std::nullopt, resolve_value_or_array(resolver, expr)};
}

std::vector<Argument> resolve_arguments(Resolver& resolver, const ast::Expr& call, const Definition& callee) {
  const std::vector<ast::Declaration>& parameters = callee.proc->parameters;
  if (call.operands.size() != parameters.size()) {
    refuse("arguments", call.span,
           fmt::format("`{}` takes {}, and is given {}", call.name,
                       counted(static_cast<Word>(parameters.size()), "argument"), call.operands.size()),
           fmt::format("call it as `{}`", call_of(*callee.proc)), {{callee.span(), "it is defined here"}});
  }
  std::vector<Argument> arguments;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    arguments.push_back(resolve_argument(resolver, call.operands[k]));
    require_fit(arguments.back(), parameters[k], call, call.operands[k].span);
  }
  return arguments;
}

Usage usage_of(const Definition& callee, const std::vector<Argument>& arguments) {
  Usage usage{&callee, ""};
  for (const Argument& argument : arguments) {
    if (const std::optional<Function>& function = argument.function) {
      usage.second += fmt::format("{}{},", fmt::ptr(function->fn), fmt::ptr(function->builtin));
    } else {
      usage.second +=
          argument.expr.kind == Expr::Kind::doubtful ? "?," : fmt::format("{},", argument.expr.rank);
    }
  }
  return usage;
}

void declare_parameter(Resolver& resolver, const ast::Declaration& parameter, const Argument& argument,
                       Variable* variable) {
  if (resolver.names().find(parameter.name) != nullptr)
    refuse("duplicate", parameter.span, fmt::format("there are two parameters named `{}`", parameter.name));
  const bool is_doubtful = argument.expr.kind == Expr::Kind::doubtful && parameter.dimensions.empty();
  resolver.names().add({parameter.name, parameter.span, is_doubtful ? nullptr : variable, argument.function});
}

// Scalars first, so that in `proc f(A[1..n], n)` the length is checked against the argument.
void declare_parameters(Resolver& resolver, const std::vector<Argument>& arguments, Span call) {
  const std::vector<ast::Declaration>& parameters = resolver.activation->definition()->proc->parameters;
  std::vector<Variable*> variables(parameters.size());
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (arguments[k].function) continue;
    const std::size_t rank = std::max(arguments[k].expr.rank, parameters[k].dimensions.size());
    variables[k] = &new_variable(resolver, parameters[k].name, parameters[k].span, rank);
    resolver.activation->procedure->parameters.push_back(variables[k]);
  }
  const auto declare_size = [&](const ast::Expr& name) {
    Name& size = declare(resolver, name.name, name.span);
    size.is_size = true;
    return size.variable;
  };
  for (const bool has_bounds : {false, true}) {
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      if (parameters[k].dimensions.empty() == has_bounds) continue;
      for (std::size_t dimension = 0; dimension < parameters[k].dimensions.size(); ++dimension) {
        Fit fit = resolve_fit(resolver, parameters[k], dimension, declare_size);
        fit.array = variables[k];
        resolver.add(call, std::move(fit));
      }
      declare_parameter(resolver, parameters[k], arguments[k], variables[k]);
    }
  }
}

Variable& new_result(Resolver& resolver, const std::string& procedure, Span span, std::size_t rank) {
  Variable& result = new_variable(resolver, procedure + "(...)", span, rank);
  result.role = Variable::Role::result;
  return result;
}

void resolve_body(Resolver& resolver, Activation& activation, const std::vector<Argument>& arguments,
                  Span call) {
  Procedure& procedure = *activation.procedure;
  const ast::Proc& proc = *activation.definition()->proc;
  const auto deeper = descend(resolver, call);
  const Override inside(resolver.activation, &activation);
  const Override in_routine(resolver.is_in_routine, resolver.is_in_routine || procedure.is_routine);
  const Override own_level(resolver.level, activation.level);
  std::optional<Override<std::vector<OpenParfor*>>> own_parfors;
  if (procedure.is_routine) own_parfors.emplace(resolver.parfors, std::vector<OpenParfor*>());
  resolver.resolved.insert(activation.definition());
  resolve_scope(resolver, procedure.scope, [&] {
    const auto rank = resolver.hindsight.result_ranks.find(activation.usage);
    procedure.result = &new_result(resolver, proc.name, proc.span,
                                   rank == resolver.hindsight.result_ranks.end() ? 0 : rank->second);
    activation.knows_result_rank = procedure.result->rank > 0;
    declare_parameters(resolver, arguments, procedure.is_routine ? proc.span : call);
    resolve_block(resolver, proc.body, procedure.scope.body);
  });
  procedure.may_end_without_result = !activation.has_returned;
}

// Within a recursion, calls with like arguments share one routine.
Procedure& instantiate(Resolver& resolver, const Definition& callee, const std::vector<Argument>& arguments,
                       Span call, bool is_spawned) {
  const Activation& caller = *resolver.activation;
  const bool stays_in_cycle =
      callee.cycle >= 0 && caller.definition() != nullptr && caller.definition()->cycle == callee.cycle;
  const bool is_routine = is_spawned || callee.cycle >= 0;
  Activation activation{.usage = usage_of(callee, arguments),
                        .file = callee.file,
                        .level = is_routine ? 1 : resolver.level,
                        .recursion = stays_in_cycle ? caller.recursion : std::make_shared<Recursion>()};
  if (is_routine) ++resolver.routine_calls;
  resolver.program.forks |= is_spawned || (is_routine && !resolver.parfors.empty());
  Procedure*& procedure = (*activation.recursion)[activation.usage];
  if (procedure != nullptr) {
    procedure->is_called_back = true;
    return *procedure;
  }
  activation.procedure = procedure = &resolver.program.procedures.emplace_back(
      Procedure{.name = callee.name(),
                .span = callee.span(),
                .caller = call.file == 0 ? call : caller.procedure->caller,
                .is_routine = is_routine,
                .is_primitive = callee.is_primitive});
  procedure->is_result_doubtful =
      std::any_of(arguments.begin(), arguments.end(),
                  [](const Argument& argument) { return argument.expr.kind == Expr::Kind::doubtful; });
  resolve_body(resolver, activation, arguments, call);
  procedure->is_result_doubtful = !activation.knows_result_rank;
  return *procedure;
}

Call make_call(Resolver& resolver, const Definition& callee, std::vector<Argument> arguments, Span span,
               bool is_spawned) {
  Call call{span, &instantiate(resolver, callee, arguments, span, is_spawned)};
  for (Argument& argument : arguments) {
    if (!argument.function) call.arguments.push_back(std::move(argument.expr));
  }
  return call;
}

// The first `return` of a value says whether the result is an array. A recursive call may have come before
// it.
void settle_result_rank(Resolver& resolver, const Expr& value) {
  Activation& activation = *resolver.activation;
  Variable& result = *activation.procedure->result;
  if (value.kind == Expr::Kind::doubtful) return;
  const bool may_rest_on_assumption = activation.procedure->is_called_back ||
                                      (activation.knows_result_rank && activation.definition()->cycle >= 0);
  if (value.rank > 0 && result.rank == 0 && may_rest_on_assumption &&
      resolver.hindsight.result_ranks.emplace(activation.usage, value.rank).second) {
    resolver.hindsight.was_wrong = true;
  }
  if (!std::exchange(activation.knows_result_rank, true)) result.rank = value.rank;
  if (result.rank != value.rank) {
    refuse("wrong-kind", value.span, "this procedure returns different kinds of thing",
           "every `return` must give one value, or else an array of the same dimensions");
  }
}

}  // namespace

void run_calls(Resolver& resolver, const ast::Expr& expr, bool may_be_skipped) {
  if (find_procedure(resolver, expr) == nullptr || may_be_function(resolver, expr.name)) {
    const Override deeper(resolver.depth, resolver.depth + 1);
    for (std::size_t k = 0; k < expr.operands.size(); ++k)
      run_calls(resolver, expr.operands[k], may_be_skipped || may_skip(expr, k));
  } else if (may_be_skipped) {
    refuse("skippable-call", expr.span,
           fmt::format("`{}` takes steps, so it cannot stand where it may be skipped", expr.name),
           "call it on a line of its own, inside an `if` statement where it is not always wanted");
  } else {
    const auto deeper = descend(resolver, expr.span);
    resolve_call(resolver, expr, true);
  }
}

void run_calls(Resolver& resolver, const std::vector<ast::Expr>& exprs) {
  for (const ast::Expr& expr : exprs) run_calls(resolver, expr);
}

void resolve_call(Resolver& resolver, const ast::Expr& expr, bool is_wanted) {
  const Definition& callee = require_procedure(resolver, expr, is_wanted);
  run_calls(resolver, expr.operands);
  Call call = make_call(resolver, callee, resolve_arguments(resolver, expr, callee), expr.span, false);
  if (is_wanted) {
    call.callee->is_result_wanted = true;
    if (!call.callee->is_result_doubtful) {
      call.result = &new_result(resolver, expr.name, expr.span, call.callee->result->rank);
      // Each processor's call ends in its own time.
      call.result->is_mutable = call.callee->is_routine && !resolver.parfors.empty();
    }
    resolver.activation->call_results[&expr] = call.result;
  }
  resolver.add(expr.span, std::move(call));
}

void resolve_spawn(Resolver& resolver, const ast::Stmt& stmt) {
  require_may_start(resolver, stmt.span);
  const ast::Expr& expr = stmt.values[0];
  const Definition& callee = require_procedure(resolver, expr, !stmt.targets.empty());
  run_calls(resolver, expr.operands);
  run_calls(resolver, stmt.targets);
  std::vector<Argument> arguments = resolve_arguments(resolver, expr, callee);
  Spawn spawn;
  {
    const Override noted(resolver.used_by_spawn,
                         resolver.level == 0 ? &spawn.top_level_names : resolver.used_by_spawn);
    spawn.call = make_call(resolver, callee, std::move(arguments), expr.span, true);
  }
  resolver.program.spawns = true;
  ++resolver.spawns;
  Procedure& procedure = *spawn.call.callee;
  if (!stmt.targets.empty()) {
    procedure.is_result_wanted = true;
    const std::size_t rank = procedure.result->rank;
    if (procedure.is_result_doubtful) doubt_targets(resolver, stmt);
    if (rank > 0 && (stmt.targets.size() > 1 || !is(stmt.targets[0], ast::Expr::Kind::name)))
      refuse("wrong-kind", stmt.span, "this call returns an array, which can only be given a name");
    spawn.target =
        rank > 0 ? name_array(resolver, stmt.targets[0], rank, stmt.is_let) : resolve_targets(resolver, stmt);
    for_each_leaf(*spawn.target, [](Expr& leaf) {
      if (leaf.kind == Expr::Kind::variable) leaf.variable->is_mutable = true;
    });
  }
  resolver.add(stmt.span, std::move(spawn));
}

void resolve_return(Resolver& resolver, const ast::Stmt& stmt) {
  Activation& activation = *resolver.activation;
  if (activation.definition() == nullptr) {
    refuse("not-allowed", stmt.span, "`return` belongs in a procedure",
           "name a program's results in its header: `output total`");
  }
  if (activation.level != resolver.level) {
    refuse("not-allowed", stmt.span, "the processors of a parfor cannot return for the one that started them",
           "store the result, and return it after the parfor");
  }
  Return exit{.is_last = &stmt == &activation.definition()->proc->body.back()};
  activation.has_returned = true;
  activation.procedure->returns_early |= !exit.is_last;
  if (!stmt.values.empty()) {
    run_calls(resolver, stmt.values);
    exit.value = resolve_value_or_array(resolver, stmt.values[0]);
    settle_result_rank(resolver, *exit.value);
    activation.procedure->result->is_mutable |= !exit.is_last;
  }
  resolver.add(stmt.span, std::move(exit));
}

void resolve_uncalled_procedure(Resolver& resolver, const Definition& definition) {
  const std::vector<Argument> arguments(definition.proc->parameters.size(),
                                        {std::nullopt, {Expr::Kind::doubtful, definition.span()}});
  resolver.add(definition.span(), make_call(resolver, definition, arguments, definition.span(), false));
}

}  // namespace pram::checked
