// Calls of procedures: their arguments, their parameters, and those that are expanded in place.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

using Kind = ast::Expr::Kind;

bool may_skip(const ast::Expr& expr, std::size_t operand) {
  if (is(expr, Kind::comparison)) return operand > 1;
  return operand > 0 && (is(expr, Kind::conditional) || is_binary(expr, ast::Operator::logical_and) ||
                         is_binary(expr, ast::Operator::logical_or));
}

bool returns_early(const ast::Block& body) {
  return any_statement(body, [&](const ast::Stmt& stmt) {
    return stmt.kind == ast::Stmt::Kind::return_ && &stmt != &body.back();
  });
}

void require_fit(const Entity& argument, const ast::Declaration& parameter, const ast::Expr& expr,
                 const std::string& callee) {
  const Array* array = std::get_if<Array>(&argument);
  const std::size_t wanted = parameter.dimensions.size();
  if (wanted == 0 || (array != nullptr && array->dimensions.size() == wanted)) return;
  refuse("arguments", expr.span,
         array == nullptr
             ? fmt::format("`{}` takes an array here, and this is not one", callee)
             : fmt::format("`{}` takes an array of {} here, and this has {}", callee,
                           counted(static_cast<Word>(wanted), "dimension"), array->dimensions.size()),
         "", {{parameter.span, "this is the parameter"}});
}

}  // namespace

const Definition* Lowering::procedure(const Expr& expr) {
  const Definition* definition = is(expr, Kind::call) ? modules_.find(instance_->file, expr.name) : nullptr;
  return definition != nullptr && definition->proc != nullptr && !find_function(expr.name) ? definition
                                                                                           : nullptr;
}

void Lowering::run_calls(const Expr& expr, bool may_be_skipped) {
  const auto deeper = descend(expr.span);
  if (procedure(expr) == nullptr) {
    for (std::size_t k = 0; k < expr.operands.size(); ++k)
      run_calls(expr.operands[k], may_be_skipped || may_skip(expr, k));
  } else if (may_be_skipped) {
    refuse("skippable-call", expr.span,
           fmt::format("`{}` takes steps, so it cannot stand where it may be skipped", expr.name),
           "call it on a line of its own, inside an `if` statement where it is not always wanted");
  } else {
    call(expr, true);
  }
}

void Lowering::run_calls(const std::vector<Expr>& exprs) {
  for (const Expr& expr : exprs) run_calls(expr);
}

void Lowering::call(const Expr& expr, bool is_wanted) {
  const Definition& callee = require_procedure(expr);
  run_calls(expr.operands);
  if (is_wanted && !any_statement(callee.proc->body, [](const Stmt& stmt) {
        return stmt.kind == Stmt::Kind::return_ && !stmt.values.empty();
      })) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` returns no value", expr.name),
           "call it on a line of its own, or end it with `return ...`",
           {{callee.span(), "it is defined here"}});
  }
  callee.cycle >= 0 ? call_out_of_line(expr, callee, is_wanted) : expand(expr, callee, is_wanted);
}

const Definition& Lowering::require_procedure(const Expr& expr) {
  if (const Definition* callee = procedure(expr)) return *callee;
  if (is(expr, Kind::call) && !find_function(expr.name) && find(expr.name) == nullptr) refuse_unknown(expr);
  refuse("wrong-kind", expr.span, fmt::format("`{}` is not a procedure", expr.name),
         fmt::format("a function only computes a value, so assign it: `x := {}(...)`", expr.name));
}

// Begins the call's step. The arguments outlast it.
std::vector<Lowering::Argument> Lowering::arguments(const Expr& expr, const Definition& callee) {
  const std::vector<ast::Declaration>& parameters = callee.proc->parameters;
  if (expr.operands.size() != parameters.size()) {
    std::vector<std::string> names;
    names.reserve(parameters.size());
    for (const ast::Declaration& parameter : parameters) names.push_back(parameter.name);
    refuse("arguments", expr.span,
           fmt::format("`{}` takes {}, and is given {}", expr.name,
                       counted(static_cast<Word>(names.size()), "argument"), expr.operands.size()),
           fmt::format("call it as `{}({})`", expr.name, fmt::join(names, ", ")),
           {{callee.span(), "it is defined here"}});
  }
  begin(Cost::step, expr.span);
  std::vector<Argument> all;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    Argument& argument = all.emplace_back(Argument{entity(expr.operands[k])});
    require_fit(argument.entity, parameters[k], expr.operands[k], expr.name);
    if (Array* array = std::get_if<Array>(&argument.entity)) *array = kept(*array);
    Term* value = std::get_if<Term>(&argument.entity);
    if (value == nullptr) continue;
    if (takes_notes() && value->is_data) {
      Variable parameter{.name = parameters[k].name};
      const Ref cell = token(parameter);
      at(expr.operands[k].span);
      note_write(cell, *value);
      argument.token = builder_.keep(cell);
    }
    for (Ref& field : value->fields) field = builder_.keep(field);
    value->sources.clear();
  }
  return all;
}

// In the scan model, the call of a primitive is the one step that it takes. Returns whether this is one.
bool Lowering::end_call_step(const Definition& callee, const std::vector<Argument>& arguments) {
  const auto array = std::find_if(arguments.begin(), arguments.end(), [](const Argument& argument) {
    return std::holds_alternative<Array>(argument.entity);
  });
  if (options_.cost_model != CostModel::scan || !callee.is_primitive || array == arguments.end()) {
    end();
    return false;
  }
  begin(Cost::free, statement_.span);
  builder_.emit(Opcode::primitive, {.a = std::get<Array>(array->entity).dimensions[0].length});
  block_has_step_[block_] = true;
  builder_.end_statement();
  return true;
}

Instance Lowering::callee_instance(const Expr& expr, const Definition& callee, int context) {
  Instance instance{.context = context,
                    .file = callee.file,
                    .level = builder_.level(),
                    .definition = &callee,
                    .caller = expr.span.file == 0 ? expr.span : instance_->caller};
  instance.result = {.entity = Term::unknown(),
                     .facts = &knowledge_.about(context, callee.proc),
                     .level = builder_.level(),
                     .is_result = true};
  return instance;
}

void Lowering::lower_body(Instance& instance, const std::vector<Argument>& arguments, Span call) {
  const Override inside(instance_, &instance);
  const ast::Proc& proc = *instance.definition->proc;
  const auto deeper = descend(call);
  bind_parameters(arguments, call);
  if (builder_.has_lanes() && returns_early(proc.body)) {
    instance.is_running = builder_.slot();
    builder_.emit(Opcode::set, {.to = instance.is_running, .a = Ref::constant(1)});
  }
  builder_.flush();
  with_implied_sync(proc.body, [&] {
    enclose([&](int) {
      block(proc.body);
      if (!instance.has_returned) require_no_result_wanted(proc.span);
      builder_.flush();
    });
  });
}

// Scalars first, so that in `proc f(A[1..n], n)` the length is checked against the argument.
void Lowering::bind_parameters(const std::vector<Argument>& arguments, Span call) {
  const std::vector<ast::Declaration>& parameters = instance_->definition->proc->parameters;
  const Binder binder{[&](const std::string& name) { return find_local(name) == nullptr; },
                      [&](const Expr& name, Ref value) {
                        declare(name.name, &name, name.span, Term::of(Scalar::integer, value));
                      }};
  for (const bool has_bounds : {false, true}) {
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      const ast::Declaration& parameter = parameters[k];
      if (parameter.dimensions.empty() == has_bounds) continue;
      if (find_local(parameter.name) != nullptr)
        refuse("duplicate", parameter.span,
               fmt::format("there are two parameters named `{}`", parameter.name));
      Entity value = arguments[k].entity;
      at(call, Purpose::parameter_length, modules_.text(parameter.span));
      for (std::size_t d = 0; d < parameter.dimensions.size(); ++d) {
        Array::Dimension& dimension = std::get<Array>(value).dimensions[d];
        dimension.first = bind_bounds(parameter.dimensions[d], dimension.first, dimension.length, binder);
      }
      Variable& variable = declare(parameter.name, &parameter, parameter.span, value);
      variable.token = arguments[k].token;
      variable.flow.origin = parameter.span;
    }
  }
}

void Lowering::expand(const Expr& expr, const Definition& callee, bool is_wanted) {
  const std::vector<Argument> given = arguments(expr, callee);
  const bool is_primitive = end_call_step(callee, given);
  Instance instance = callee_instance(expr, callee, knowledge_.context(instance_->context, &expr));
  if (is_wanted) knowledge_.learn(instance.result.facts->is_wanted);
  lower_body(instance, given, expr.span);
  at(expr.span);
  if (is_primitive) builder_.emit(Opcode::end_primitive);
  if (!is_wanted) return;
  // The result's slots change only when this very call runs again.
  Variable& result = instance.result;
  if (Array* array = std::get_if<Array>(&result.entity)) {
    for (Ref* ref : array->refs()) ref->is_stable = true;
  } else {
    for (Ref& field : std::get<Term>(result.entity).fields) field.is_stable = true;
    std::get<Term>(result.entity).is_data = result.facts->is_data;
  }
  Variable& held = hold_result(expr, result.entity);
  held.trace_id = result.trace_id;
  held.is_doubtful = !instance.has_result && !compilation_.errors.empty();
}

Variable& Lowering::hold_result(const Expr& expr, const Entity& value) {
  at(expr.span);
  Variable& result = declare(expr.name + "(...)", &expr, expr.span, value);
  result.is_result = true;
  builder_.flush();
  return *(instance_->call_results[&expr] = &result);
}

}  // namespace pram::compiler
