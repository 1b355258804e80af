// Recursive and spawned procedures. Each combination of known and data arguments gets a routine of its own,
// which runs for one lane; lanes that call together become tasks.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

// Whether the parameter numbers the dimension as its argument does.
bool keeps_first(const ast::Declaration& parameter, std::size_t dimension) {
  if (parameter.dimensions.empty()) return true;
  const ast::Expr& bounds = parameter.dimensions[dimension];
  return is(bounds, ast::Expr::Kind::range) && !is(bounds.operands[0], ast::Expr::Kind::integer);
}

struct Passed {
  Ref* ref;
  bool is_address = false;
};

std::vector<Passed> words_of(Entity& entity, std::optional<Ref>& token, const ast::Declaration& parameter) {
  std::vector<Passed> words;
  if (Term* value = std::get_if<Term>(&entity)) {
    for (Ref& field : value->fields) words.push_back({&field});
  } else if (Array* array = std::get_if<Array>(&entity)) {
    words.push_back({&array->base, true});
    for (std::size_t k = 0; k < array->dimensions.size(); ++k) {
      Array::Dimension& dimension = array->dimensions[k];
      words.insert(words.end(), {{&dimension.length}, {&dimension.stride}});
      if (keeps_first(parameter, k)) words.push_back({&dimension.first});
    }
  }
  if (token) words.push_back({&*token});
  return words;
}

std::string signature_of(const Entity& entity) {
  if (const Term* value = std::get_if<Term>(&entity)) return value->is_data ? "data" : "known";
  if (const Array* array = std::get_if<Array>(&entity)) return std::to_string(array->dimensions.size());
  const auto& function = std::get<Function>(entity);
  return fmt::format("{}{}", function.built_in, static_cast<const void*>(function.fn));
}

// A result as the facts describe it, with nothing in its refs yet.
Entity shape_of(Facts& result) {
  if (result.rank.value_or(0) > 0) return Array{{}, std::vector<Array::Dimension>(*result.rank), &result};
  return Term{result.type, std::vector<Ref>(result.type.width()), result.is_data};
}

}  // namespace

// Evaluates the arguments, ends the call's step, and lowers the routine if this is its first call.
Lowering::Routine Lowering::prepare_routine(const Expr& expr, const Definition& callee, bool is_wanted,
                                            const Body& in_step) {
  std::vector<Argument> given = arguments(expr, callee);
  const bool stays_in_cycle =
      callee.cycle >= 0 && instance_->definition != nullptr && instance_->definition->cycle == callee.cycle;
  const int cycle_context =
      stays_in_cycle ? instance_->cycle_context : knowledge_.context(instance_->context, &expr);
  std::string signature;
  for (const Argument& argument : given) signature += signature_of(argument.entity) + ",";
  const int context = knowledge_.context(cycle_context, callee.proc, signature);
  Routine routine{.result = &knowledge_.about(context, callee.proc),
                  .arguments = pass(given, callee, context)};
  if (is_wanted) knowledge_.learn(routine.result->is_wanted);
  in_step();
  routine.is_primitive = end_call_step(callee, given);
  const auto [entry, is_new] = routine_layouts_.try_emplace(context);
  if (is_new) {
    entry->second = builder_.add_layout(callee.name(), false);
    Instance instance = callee_instance(expr, callee, context);
    instance.cycle_context = cycle_context;
    lower_routine(instance, entry->second, std::move(given));
  }
  routine.layout = entry->second;
  at(expr.span);
  return routine;
}

// All the callers of a routine must agree on its parameters' types.
std::vector<Ref> Lowering::pass(std::vector<Argument>& arguments, const Definition& callee, int context) {
  std::vector<Ref> passed;
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    const ast::Declaration& parameter = callee.proc->parameters[k];
    Facts& agreed = knowledge_.about(context, &parameter);
    if (Term* value = std::get_if<Term>(&arguments[k].entity)) {
      widen(agreed, value->type, "`" + parameter.name + "`");
      *value = numbers_.convert(*value, agreed.type);
      for (Ref& field : value->fields) field = builder_.keep(field);
    } else if (Array* array = std::get_if<Array>(&arguments[k].entity)) {
      unify(agreed, *array->cells, "`" + parameter.name + "`");
      array->cells = &agreed;
    }
    for (const Passed& word : words_of(arguments[k].entity, arguments[k].token, parameter))
      passed.push_back(*word.ref);
  }
  return passed;
}

void Lowering::lower_routine(Instance& instance, int layout, std::vector<Argument> arguments) {
  const ast::Proc& proc = *instance.definition->proc;
  const int after = builder_.label();
  builder_.emit(Opcode::jump, {.target = after});
  builder_.code().layouts[layout].entry = builder_.next_position();
  const OpenScope scope(*this, knowledge_.about(instance.context, &proc.body));
  const Override deeper(routine_depth_, routine_depth_ + 1);
  builder_.open_frame(layout);
  instance.level = instance.result.level = builder_.level();
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    for (const Passed& word : words_of(arguments[k].entity, arguments[k].token, proc.parameters[k])) {
      *word.ref = builder_.slot(word.is_address);
      word.ref->is_stable = true;
    }
    const Term* value = std::get_if<Term>(&arguments[k].entity);
    if (value != nullptr && !value->type.is_tuple() && value->type.scalar == Scalar::integer) {
      builder_.code().layouts[layout].integer_parameters.emplace_back(proc.parameters[k].name,
                                                                      value->fields[0].value);
    }
  }
  lower_body(instance, arguments, proc.span);
  Entity result = instance.has_result ? instance.result.entity : shape_of(*instance.result.facts);
  std::optional<Ref> result_token =
      goal_ == Goal::trace ? std::optional(token(instance.result)) : std::nullopt;
  // Copies, since the caller's results are temporaries too, and are filled one by one.
  if (result_token) result_token = builder_.keep(*result_token);
  std::vector<Ref> returned;
  for (const Passed& word : words_of(result, result_token, {})) returned.push_back(*word.ref);
  builder_.emit(Opcode::return_, {.target = builder_.list(returned)});
  builder_.end_statement();
  builder_.bind(after);
}

// The result, and what is `carried` through the call, come back in temporaries.
Lowering::Argument Lowering::call_routine(const Routine& routine, const std::vector<Ref*>& carried) {
  machine::Call call{routine.layout, builder_.operands(routine.arguments)};
  for (Ref* ref : carried) {
    call.carried.push_back(builder_.operand(*ref));
    call.results.push_back(builder_.operand(*ref = builder_.temporary()));
  }
  Argument result{shape_of(*routine.result), goal_ == Goal::trace ? std::optional(Ref{}) : std::nullopt};
  for (const Passed& word : words_of(result.entity, result.token, {}))
    call.results.push_back(builder_.operand(*word.ref = builder_.temporary()));
  builder_.code().calls.push_back(std::move(call));
  builder_.emit(Opcode::call, {.detail = static_cast<int>(builder_.code().calls.size()) - 1});
  return result;
}

void Lowering::fork(Ref counter, const Body& child) {
  const int after = builder_.label();
  builder_.emit(Opcode::fork, {.to = counter, .target = after});
  child();
  builder_.emit(Opcode::finish);
  builder_.bind(after);
}

void Lowering::call_out_of_line(const Expr& expr, const Definition& callee, bool is_wanted) {
  const Routine routine = prepare_routine(expr, callee, is_wanted, [] {});
  const auto run = [&] {
    const Argument result = call_routine(routine, {});
    if (!is_wanted) return builder_.end_statement();
    // Each task fills in its own lane.
    if (builder_.has_lanes()) knowledge_.learn(facts(&expr).is_mutable);
    const std::optional<Ref> token = result.token ? std::optional(builder_.slot()) : std::nullopt;
    if (token) builder_.emit(Opcode::assign, {.to = token, .a = result.token});
    hold_result(expr, result.entity).token = token;
  };
  if (builder_.has_lanes()) {
    const Ref counter = builder_.slot();
    fork(counter, run);
    builder_.emit(Opcode::sync, {.to = counter});
  } else {
    run();
  }
  if (routine.is_primitive) builder_.emit(Opcode::end_primitive);
}

// A cell that is to receive the result is chosen in the call's step. The assignment is a step of the child's.
void Lowering::spawn(const Stmt& stmt) {
  require_may_start(stmt.span);
  const Expr& expr = stmt.values[0];
  const Definition& callee = require_procedure(expr);
  run_calls(expr.operands);
  run_calls(stmt.targets);
  Assignments matched;
  std::map<const Expr*, Target> targets;
  std::vector<Ref*> carried;
  if (!stmt.targets.empty()) match_all(stmt.targets, Term::unknown(), matched);
  // A spawned call runs beside its parent's steps, so it is counted as it is written, in every cost model.
  Definition plain = callee;
  plain.is_primitive = false;
  const Routine routine = prepare_routine(expr, plain, !stmt.targets.empty(), [&] {
    for (const auto& entry : matched) {
      Target& place = targets[entry.first.expr] = target(*entry.first.expr);
      if (place.address) carried.push_back(&(*place.address = builder_.keep(*place.address, true)));
    }
  });
  fork(instance_->spawn_counters.back(), [&] {
    const Argument result = call_routine(routine, carried);
    if (!stmt.targets.empty()) receive(stmt, targets, result);
    builder_.end_statement();
  });
}

void Lowering::receive(const Stmt& stmt, const std::map<const Expr*, Target>& targets, Argument result) {
  begin(Cost::step, stmt.span);
  for (const auto& entry : targets) {
    if (is(*entry.first, Expr::Kind::name)) knowledge_.learn(facts(entry.first).is_mutable);
  }
  const Expr& first = stmt.targets[0];
  if (const Array* array = std::get_if<Array>(&result.entity)) {
    if (stmt.targets.size() > 1 || !is(first, Expr::Kind::name))
      refuse("wrong-kind", stmt.span, "this call returns an array, which can only be given a name");
    name_array(first.name, &first, first.span, *array, stmt.is_let);
  } else {
    Variable returned{.token = result.token};
    note_read(returned, std::get<Term>(result.entity));
    Assignments assignments;
    match_all(stmt.targets, std::get<Term>(result.entity), assignments);
    for (auto& [place, value] : assignments) place = targets.at(place.expr);
    commit(std::move(assignments), stmt.is_let);
  }
  end();
  for (const auto& entry : targets) {
    if (!is(*entry.first, Expr::Kind::name)) continue;
    Flow& flow = find_assignable(entry.first->name)->flow;
    flow.awaits_sync = true;
    flow.origin = stmt.span;
  }
}

}  // namespace pram::compiler
