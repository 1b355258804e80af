// Loops, phases, `sync` and `return`.
#include <fmt/format.h>

#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

void emit_turn(Emitter& emitter, const checked::For& loop, Ref index, Span span) {
  Builder& builder = emitter.builder;
  const std::optional<Ref> clock = loop.may_idle ? std::optional(builder.slot()) : std::nullopt;
  if (clock) builder.emit(Opcode::mark_turn, {.to = clock});
  give(emitter, *loop.index, Term::of(Scalar::integer, index));
  builder.flush();
  emit_block(emitter, loop.body);
  emitter.at(span);
  if (clock) builder.emit(Opcode::idle_turn, {.a = clock});
}

void return_value(Emitter& emitter, const Expr& expr, Span span) {
  const Variable& result = *emitter.activation->procedure->result;
  emitter.begin(Cost::step, span);
  const Entity value = entity(emitter, expr);
  emitter.at(expr.span);
  if (expr.rank == 0 && emitter.takes_notes())
    note_write(emitter, token_of(emitter, result), std::get<Term>(value));
  hand_over(emitter, result, value);
  emitter.end();
}

}  // namespace

// Lanes that return jump to the end of the innermost enclosure and meet the others there. They then leave the
// next enclosure by an ordinary branch, and so on outwards.
void enclose(Emitter& emitter, const std::function<void(int)>& body) {
  std::vector<Enclosure>& enclosures = emitter.activation->enclosures;
  const int end = emitter.builder.label();
  enclosures.push_back({end});
  body(end);
  const bool has_return = enclosures.back().has_return;
  enclosures.pop_back();
  emitter.builder.bind(end);
  if (emitter.builder.has_lanes()) emitter.builder.emit(Opcode::rejoin);
  if (has_return && !enclosures.empty()) enclosures.back().has_return = emitter.has_pending_returns = true;
}

void pass_returns_outwards(Emitter& emitter) {
  if (!std::exchange(emitter.has_pending_returns, false)) return;
  const int end = emitter.activation->enclosures.back().end;
  emitter.builder.emit(Opcode::branch, {.a = emitter.activation->is_running, .target = end, .detail = end});
}

Ref emit_test(Emitter& emitter, const Expr& test, Span span) {
  emitter.begin(Cost::step, span);
  const Ref condition = truth(emitter, test).ref();
  emitter.begin(Cost::free, span);
  return condition;
}

void with_implied_sync(Emitter& emitter, bool spawns, const std::function<void()>& body) {
  const Override own(emitter.spawned, spawns ? std::optional(emitter.builder.slot()) : std::nullopt);
  body();
  emit_action(emitter, checked::Sync{}, {});
}

void require_no_result_wanted(Emitter& emitter, Span span) {
  const checked::Procedure& procedure = *emitter.activation->procedure;
  if (procedure.is_result_wanted)
    fail(emitter, span, fmt::format("`{}` ended without returning a value", procedure.name));
}

void emit_action(Emitter& emitter, const checked::Sync&, Span) {
  if (emitter.spawned) emitter.builder.emit(Opcode::sync, {.to = emitter.spawned});
}

void emit_action(Emitter& emitter, const checked::While& action, Span span) {
  Builder& builder = emitter.builder;
  const Ref turns = builder.slot();
  builder.emit(Opcode::set, {.to = turns, .a = Ref::constant(0)});
  builder.flush();
  const int head = builder.label();
  builder.bind(head);
  enclose(emitter, [&](int end) {
    emit_block(emitter, action.calls);
    builder.emit(Opcode::test, {.a = emit_test(emitter, action.test, span), .target = end, .detail = end});
    builder.end_statement();
    emit_block(emitter, action.body);
    emitter.at(span);
    builder.emit(Opcode::repeat, {.to = turns, .target = head});
    builder.add_loop(head, turns, action.is_stuck);
  });
  pass_returns_outwards(emitter);
}

void emit_action(Emitter& emitter, const checked::For& action, Span span) {
  Builder& builder = emitter.builder;
  emitter.begin(Cost::header, span);
  const Range values = range(emitter, action.range);
  const Ref stride = builder.keep(values.stride), count = builder.keep(values.count), state = builder.slot();
  Ref index = builder.slot();
  builder.emit(Opcode::set, {.to = index, .a = values.first});
  index.is_stable = true;
  emitter.end();
  enclose(emitter, [&](int end) {
    const int turn = builder.label();
    builder.emit(Opcode::for_start, {.to = state, .b = count, .target = end});
    builder.bind(turn);
    emit_turn(emitter, action, index, span);
    builder.emit(Opcode::for_next, {.to = state, .a = index, .b = count, .c = stride, .target = turn});
    builder.add_loop(turn, state);
  });
  pass_returns_outwards(emitter);
}

void emit_action(Emitter& emitter, const checked::Phase& action, Span span) {
  const int name = emit_text(emitter, action.name, "", span);
  const Ref outer = emitter.builder.slot();
  emitter.builder.emit(Opcode::enter_phase, {.to = outer, .detail = name});
  std::optional<Ref>& outermost = emitter.activation->outermost_phase;
  const Override inside(outermost, std::optional(outermost.value_or(outer)));
  enclose(emitter, [&](int) { emit_block(emitter, action.body); });
  emitter.builder.emit(Opcode::leave_phase, {.a = outer});
  pass_returns_outwards(emitter);
}

void emit_action(Emitter& emitter, const checked::Return& action, Span span) {
  Builder& builder = emitter.builder;
  Activation& activation = *emitter.activation;
  action.value ? return_value(emitter, *action.value, span) : require_no_result_wanted(emitter, span);
  if (action.is_last) return builder.flush();
  if (builder.has_lanes()) {
    builder.emit(Opcode::assign, {.to = activation.is_running, .a = Ref::constant(0)});
    builder.flush();
    activation.enclosures.back().has_return = true;
  } else {  // the jump passes over the ends of the phases around it
    if (activation.outermost_phase) builder.emit(Opcode::leave_phase, {.a = activation.outermost_phase});
  }
  builder.emit(
      Opcode::jump,
      {.target = (builder.has_lanes() ? activation.enclosures.back() : activation.enclosures.front()).end});
}

}  // namespace pram::emit
