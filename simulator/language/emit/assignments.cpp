// Assignments: all the values, then the targets' indices, then the writes.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

void name_arrays(Emitter& emitter, const checked::Assign& action) {
  std::vector<Array> arrays;
  for (const Expr& value : action.values) {
    arrays.push_back(locate(emitter, value));
    if (!action.targets[0].variable->is_mutable) continue;
    for (Ref* ref : arrays.back().refs()) *ref = emitter.builder.snapshot(*ref);
  }
  for (std::size_t k = 0; k < arrays.size(); ++k) give(emitter, *action.targets[k].variable, arrays[k]);
}

void assign_target(Emitter& emitter, const Target& target, bool is_only) {
  const Expr& expr = *target.expr;
  const Variable& variable = *expr.variable;
  emitter.at(expr.span, Purpose::number, variable.name);
  const std::optional<Ref> address = target.address ? target.address : emitter.binding(variable).cell;
  if (address && emitter.step.cost == Cost::step) return write_cell(emitter, *address, expr, target.value);
  if (emitter.takes_notes()) note_write(emitter, token_of(emitter, variable), target.value);
  (is_only ? hand_over : give)(emitter, variable, target.value);
}

}  // namespace

void match(const Expr& target, const Term& value, std::vector<Target>& targets) {
  if (target.kind != Expr::Kind::tuple) return targets.push_back({&target, value});
  for (std::size_t k = 0; k < target.operands.size(); ++k) match(target.operands[k], value.part(k), targets);
}

void locate_targets(Emitter& emitter, std::vector<Target>& targets) {
  for (Target& target : targets) {
    if (target.expr->kind != Expr::Kind::variable) target.address = locate(emitter, *target.expr).base;
  }
}

// The machine takes every write's value before it changes a slot, so only variables need care: `a, b := b,
// a`.
void commit(Emitter& emitter, std::vector<Target> targets) {
  const bool is_multiple = targets.size() > 1 || targets[0].expr->variable->type.is_tuple();
  for (Target& target : targets) {
    const Variable& variable = *target.expr->variable;
    emitter.at(target.expr->span, Purpose::number, variable.name);
    target.value = emitter.numbers.convert(target.value, variable.type);
    for (Ref& field : target.value.fields) field = is_multiple ? emitter.builder.snapshot(field) : field;
  }
  for (const Target& target : targets) assign_target(emitter, target, !is_multiple);
}

void emit_action(Emitter& emitter, const checked::Assign& action, Span span) {
  emitter.begin(action.cost, span);
  if (action.values[0].rank > 0) {
    name_arrays(emitter, action);
  } else {
    std::vector<Target> targets;
    for (std::size_t k = 0; k < action.values.size(); ++k)
      match(action.targets[k], term(emitter, action.values[k]), targets);
    locate_targets(emitter, targets);
    commit(emitter, std::move(targets));
  }
  emitter.end();
}

}  // namespace pram::emit
