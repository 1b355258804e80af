// Calls. A procedure that is no routine is written out where it is called, so that its callers stay in lock
// step and its indices stay lines. A routine has code of its own for each variant, which runs for one lane.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

// An argument or a result, with the token by which a trace follows it.
struct Passed {
  Entity entity;
  std::optional<Ref> token;

  std::vector<Ref*> refs() {
    std::vector<Ref*> all = refs_of(entity);
    if (token) all.push_back(&*token);
    return all;
  }
};

std::optional<Ref> token_if(bool is_followed) { return is_followed ? std::optional(Ref{}) : std::nullopt; }

// Begins the call's step. The arguments outlast it.
std::vector<Passed> evaluate_arguments(Emitter& emitter, const checked::Call& call) {
  emitter.begin(Cost::step, call.span);
  // Temporaries last as far as a routine's call, if no other task can come between.
  const bool needs_slots = !call.callee->is_routine || emitter.builder.has_lanes() ||
                           emitter.goal == Goal::trace ||
                           (emitter.code().forks && !emitter.code().runs_calls_in_turn);
  std::vector<Passed> arguments;
  for (std::size_t k = 0; k < call.arguments.size(); ++k) {
    const Expr& expr = call.arguments[k];
    const Variable& parameter = *call.callee->parameters[k];
    if (expr.rank > 0) {
      arguments.push_back({needs_slots ? kept(emitter, locate(emitter, expr)) : locate(emitter, expr)});
      continue;
    }
    Term value = term(emitter, expr);
    emitter.at(expr.span);
    value = emitter.numbers.convert(value, parameter.type);
    std::optional<Ref> token;
    if (emitter.takes_notes() && emitter.variant->holds(call.are_data[k])) {
      token = emitter.builder.keep(new_token(emitter, parameter));
      note_write(emitter, *token, value);
    }
    for (Ref& field : value.fields) field = needs_slots ? emitter.builder.keep(field) : field;
    arguments.push_back({std::move(value), token});
  }
  return arguments;
}

// In the scan model, the call of a primitive is the one step that it takes. Returns whether this is one.
bool end_call_step(Emitter& emitter, const checked::Call& call, const std::vector<Passed>& arguments) {
  const auto array = std::find_if(arguments.begin(), arguments.end(), [](const Passed& argument) {
    return std::holds_alternative<Array>(argument.entity);
  });
  if (emitter.options.cost_model != CostModel::scan || !call.callee->is_primitive ||
      array == arguments.end()) {
    emitter.end();
    return false;
  }
  emitter.begin(Cost::free, call.span);
  emitter.builder.emit(Opcode::primitive, {.a = std::get<Array>(array->entity).dimensions[0].length});
  emitter.builder.end_statement();
  return true;
}

void emit_body(Emitter& emitter, const checked::Procedure& procedure, const std::vector<Passed>& arguments) {
  Builder& builder = emitter.builder;
  Activation activation{&procedure, procedure.is_routine ? machine::Place::kNoCall : builder.add_place()};
  const Override inside(emitter.activation, &activation);
  make_room(emitter, procedure.scope, procedure.is_routine);
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    give(emitter, *procedure.parameters[k], arguments[k].entity);
    if (!procedure.parameters[k]->is_cell)
      emitter.binding(*procedure.parameters[k]).token = arguments[k].token;
  }
  if (builder.has_lanes() && procedure.returns_early) {
    activation.is_running = builder.slot();
    builder.emit(Opcode::set, {.to = activation.is_running, .a = Ref::constant(1)});
  }
  builder.flush();
  with_implied_sync(emitter, procedure.scope.spawns, [&] {
    enclose(emitter, [&](int) {
      emit_block(emitter, procedure.scope.body);
      if (procedure.may_end_without_result) require_no_result_wanted(emitter, procedure.span);
      builder.flush();
    });
  });
}

void write_out(Emitter& emitter, const checked::Call& call, const std::vector<Passed>& arguments) {
  emit_body(emitter, *call.callee, arguments);
  emitter.at(call.span);
  if (call.result == nullptr) return;
  // The result's slots change only when this very call runs again.
  const Binding& returned = emitter.binding(*call.callee->result);
  Passed result{returned.entity};
  for (Ref* ref : result.refs()) ref->is_stable = true;
  give(emitter, *call.result, result.entity);
  emitter.binding(*call.result).trace_id = returned.trace_id;
  emitter.builder.flush();
}

int layout_for(Emitter& emitter, const checked::Call& call, const std::vector<Passed>& arguments) {
  const checked::Variant* variant = emitter.variant->callees[call.number];
  const auto [entry, is_new] = emitter.layouts.try_emplace(variant);
  if (!is_new) return entry->second;
  entry->second = emitter.builder.add_layout(call.callee->name, false);
  Routine& routine = emitter.routines.emplace_back(Routine{variant, entry->second});
  for (const Passed& argument : arguments) routine.has_token.push_back(argument.token.has_value());
  return entry->second;
}

// The result, and what is `carried` through the call, come back in temporaries.
Passed call_routine(Emitter& emitter, const checked::Call& call, std::vector<Passed> arguments,
                    const std::vector<Ref*>& carried) {
  Builder& builder = emitter.builder;
  machine::Call made{layout_for(emitter, call, arguments)};
  for (Passed& argument : arguments) {
    for (const Ref* ref : argument.refs()) made.arguments.push_back(builder.operand(*ref));
  }
  for (Ref* ref : carried) {
    made.carried.push_back(builder.operand(*ref));
    made.results.push_back(builder.operand(*ref = builder.temporary()));
  }
  Passed result{blank(*call.callee->result), token_if(emitter.goal == Goal::trace)};
  for (Ref* ref : result.refs()) made.results.push_back(builder.operand(*ref = builder.temporary()));
  emitter.code().calls.push_back(std::move(made));
  builder.emit(Opcode::call, {.detail = static_cast<int>(emitter.code().calls.size()) - 1});
  return result;
}

void fork(Emitter& emitter, Opcode op, const std::function<void()>& child) {
  const int after = emitter.builder.label();
  emitter.builder.emit(op, {.to = emitter.spawned, .target = after, .detail = emitter.forks++});
  child();
  emitter.builder.end_statement();
  emitter.builder.emit(Opcode::finish);
  emitter.builder.bind(after);
}

void call_out_of_line(Emitter& emitter, const checked::Call& call, const std::vector<Passed>& arguments) {
  Builder& builder = emitter.builder;
  const auto run = [&] {
    const Passed result = call_routine(emitter, call, arguments, {});
    if (call.result == nullptr) return builder.end_statement();
    const std::optional<Ref> token = result.token ? std::optional(builder.slot()) : std::nullopt;
    if (token) builder.emit(Opcode::assign, {.to = token, .a = result.token});
    give(emitter, *call.result, result.entity);
    emitter.binding(*call.result).token = token;
    builder.flush();
  };
  builder.has_lanes() ? fork(emitter, Opcode::fork, run) : run();
}

void receive(Emitter& emitter, const Expr& target, const std::vector<Target>& located, Passed result,
             Span span) {
  emitter.begin(Cost::step, span);
  if (Term* value = std::get_if<Term>(&result.entity)) {
    if (emitter.takes_notes()) note_read(emitter, *result.token, *value);
    std::vector<Target> targets;
    match(target, *value, targets);
    for (std::size_t k = 0; k < targets.size(); ++k) targets[k].address = located[k].address;
    commit(emitter, std::move(targets));
  } else {
    give(emitter, *target.variable, result.entity);
  }
  emitter.end();
}

}  // namespace

void emit_action(Emitter& emitter, const checked::Call& action, Span span) {
  const std::vector<Passed> arguments = evaluate_arguments(emitter, action);
  const bool is_primitive = end_call_step(emitter, action, arguments);
  action.callee->is_routine ? call_out_of_line(emitter, action, arguments)
                            : write_out(emitter, action, arguments);
  emitter.at(span);
  if (is_primitive) emitter.builder.emit(Opcode::end_primitive);
}

// A spawned call runs beside its parent's steps, so it is counted as it is written, in every cost model.
void emit_action(Emitter& emitter, const checked::Spawn& action, Span span) {
  const std::vector<Passed> arguments = evaluate_arguments(emitter, action.call);
  std::vector<Target> targets;
  std::vector<Ref*> carried;
  if (action.target) match(*action.target, Term::unknown(), targets);
  locate_targets(emitter, targets);
  for (Target& target : targets) {
    if (target.address) carried.push_back(&(*target.address = emitter.builder.keep(*target.address, true)));
  }
  emitter.end();
  emitter.at(span);
  fork(emitter, Opcode::spawn, [&] {
    const Passed result = call_routine(emitter, action.call, arguments, carried);
    if (action.target) receive(emitter, *action.target, targets, result, span);
  });
}

void emit_routine(Emitter& emitter, const Routine& routine) {
  Builder& builder = emitter.builder;
  const checked::Procedure& procedure = *routine.variant->procedure;
  emitter.variant = routine.variant;
  emitter.begin(Cost::free, procedure.span);
  emitter.code().layouts[routine.layout].entry = builder.next_position();
  builder.open_frame(routine.layout);
  std::vector<Passed> arguments;
  for (const Variable* parameter : procedure.parameters) {
    Passed& argument =
        arguments.emplace_back(Passed{blank(*parameter), token_if(routine.has_token[arguments.size()])});
    const std::vector<Ref*> refs = argument.refs();
    for (Ref* ref : refs) {
      *ref = builder.slot(parameter->rank > 0 && ref == refs[0]);
      ref->is_stable = true;
    }
    if (parameter->rank == 0 && parameter->type == Type{Scalar::integer})
      emitter.code().layouts[routine.layout].integer_parameters.emplace_back(parameter->name, refs[0]->value);
  }
  emit_body(emitter, procedure, arguments);
  Passed result{emitter.binding(*procedure.result).entity};
  // A copy, since the caller's results are temporaries too, and are filled one by one.
  if (emitter.goal == Goal::trace) result.token = builder.keep(token_of(emitter, *procedure.result));
  std::vector<Ref> returned;
  for (const Ref* ref : result.refs()) returned.push_back(*ref);
  builder.emit(Opcode::return_, {.target = builder.list(returned)});
  builder.end_statement();
  builder.close_frame();
}

}  // namespace pram::emit
