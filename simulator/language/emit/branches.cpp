// `if`, whose arms run side by side where the lanes disagree.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

// What an arm spawns is synced at its end, if it ran beside the other.
void emit_arm(Emitter& emitter, const checked::If::Arm& arm, std::optional<Ref> lanes_at_test) {
  Builder& builder = emitter.builder;
  if (arm.opens_with_test && builder.has_lanes()) builder.emit(Opcode::opening);
  if (!arm.spawns || !lanes_at_test) return emit_block(emitter, arm.body, arm.is_elif);
  const Ref start = builder.slot();
  builder.emit(Opcode::mark_turn, {.to = start});
  enclose(emitter, [&](int) { emit_block(emitter, arm.body, arm.is_elif); });
  builder.emit(Opcode::sync_arm, {.to = emitter.spawned, .a = start, .b = lanes_at_test});
  pass_returns_outwards(emitter);
}

Opcode test_for(Emitter& emitter, const checked::If& branch) {
  if (!emitter.builder.has_lanes() || branch.otherwise.body.empty()) return Opcode::test;
  return branch.has_routine_calls && emitter.code().runs_calls_in_turn ? Opcode::test_in_turn
                                                                       : Opcode::test_both;
}

}  // namespace

void emit_action(Emitter& emitter, const checked::If& action, Span span) {
  Builder& builder = emitter.builder;
  if (can_mask(emitter, action)) return emit_masked(emitter, action, span);
  const Ref condition = emit_test(emitter, action.test, span);
  const Opcode test = test_for(emitter, action);
  std::optional<Ref> lanes_at_test;
  if (builder.has_lanes() && (action.then.spawns || action.otherwise.spawns))
    builder.emit(Opcode::count_lanes, {.to = lanes_at_test = builder.slot()});
  enclose(emitter, [&](int end) {
    const int otherwise = action.otherwise.body.empty() ? end : builder.label();
    builder.emit(test, {.a = condition, .target = otherwise, .detail = end});
    builder.end_statement();
    emit_arm(emitter, action.then, lanes_at_test);
    if (action.otherwise.body.empty()) return;
    builder.emit(Opcode::jump, {.target = end});
    builder.bind(otherwise);
    emit_arm(emitter, action.otherwise, lanes_at_test);
  });
  if (test == Opcode::test_in_turn) builder.emit(Opcode::finish_arm);
  pass_returns_outwards(emitter);
}

}  // namespace pram::emit
