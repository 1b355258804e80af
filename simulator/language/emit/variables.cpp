// Where variables live. One that is assigned once is just a name for its value: a constant stays one, and a
// line stays a line even when only some lanes are active. The others have slots, or a cell of shared memory.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

// On garbage memory an output is a cell, so that one that was never written can show it.
bool may_stay_garbage(Emitter& emitter, const Variable& variable) {
  return emitter.code().garbage && variable.role == Variable::Role::output && variable.rank == 0;
}

void give_slots(Emitter& emitter, const Variable& variable, bool is_frame_fresh) {
  const std::vector<Ref*> refs = refs_of(emitter.binding(variable).entity);
  for (Ref* ref : refs) {
    *ref = emitter.builder.slot(variable.rank > 0 && ref == refs[0]);
    if (variable.may_be_unassigned && !is_frame_fresh)
      emitter.builder.emit(Opcode::set, {.to = *ref, .a = Ref::constant(0)});
  }
}

}  // namespace

std::vector<Ref*> refs_of(Entity& entity) {
  if (Array* array = std::get_if<Array>(&entity)) return array->refs();
  std::vector<Ref*> refs;
  for (Ref& field : std::get<Term>(entity).fields) refs.push_back(&field);
  return refs;
}

void make_room(Emitter& emitter, const checked::Scope& scope, bool is_frame_fresh) {
  for (const Variable* variable : scope.variables) {
    emitter.binding(*variable) = {blank(*variable)};
    if (variable->is_cell || may_stay_garbage(emitter, *variable)) {
      move_to_cell(emitter, *variable);
    } else if (variable->is_mutable) {
      give_slots(emitter, *variable, is_frame_fresh);
    }
  }
}

Entity blank(const Variable& variable) {
  if (variable.rank > 0) return Array{{}, std::vector<Array::Dimension>(variable.rank)};
  return Term{variable.type, std::vector<Ref>(variable.type.width())};
}

// No access is counted.
void give(Emitter& emitter, const Variable& variable, const Entity& value) {
  Binding& binding = emitter.binding(variable);
  Entity given = value;
  if (Term* number = std::get_if<Term>(&given)) {
    *number = {variable.type, emitter.numbers.convert(*number, variable.type).fields};
    if (binding.cell) return store(emitter, *binding.cell, *number);
  }
  const std::vector<Ref*> from = refs_of(given), to = refs_of(binding.entity);
  for (std::size_t k = 0; k < from.size(); ++k) {
    if (variable.is_mutable) {
      emitter.builder.emit(Opcode::assign, {.to = *to[k], .a = *from[k]});
    } else {
      *to[k] = emitter.builder.keep(*from[k], variable.rank > 0 && k == 0);
    }
  }
}

// For a statement's only assignment, whose value is not wanted again.
void hand_over(Emitter& emitter, const Variable& variable, const Entity& value) {
  Binding& binding = emitter.binding(variable);
  const Term* number = std::get_if<Term>(&value);
  if (number == nullptr || binding.cell || !(number->type == variable.type) || variable.type.is_tuple())
    return give(emitter, variable, value);
  Ref& held = std::get<Term>(binding.entity).fields[0];
  if (!emitter.builder.can_redirect(number->ref())) return give(emitter, variable, value);
  if (!variable.is_mutable) held = emitter.builder.slot();
  held.is_stable = !variable.is_mutable;
  emitter.builder.redirect(held);
}

Term read_variable(Emitter& emitter, const Expr& expr) {
  const Variable& variable = *expr.variable;
  const Binding& binding = emitter.binding(variable);
  emitter.at(expr.span, Purpose::number, variable.name);
  if (binding.cell) return read_cell(emitter, *binding.cell, expr);
  Term value = std::get<Term>(binding.entity);
  if (emitter.takes_notes() && variable.role != Variable::Role::fn_parameter &&
      emitter.variant->holds(expr.is_data))
    note_read(emitter, token_of(emitter, variable), value);
  return value;
}

void move_to_cell(Emitter& emitter, const Variable& variable) {
  Builder& builder = emitter.builder;
  machine::Code& code = emitter.code();
  code.arrays.push_back({variable.name, variable.type});
  Ref cell = builder.slot(true);
  builder.emit(Opcode::allocate, {.to = cell, .detail = static_cast<int>(code.arrays.size()) - 1});
  cell.is_stable = true;
  if (emitter.goal == Goal::trace) builder.emit(Opcode::alias, {.a = cell, .b = token_of(emitter, variable)});
  store(emitter, cell, std::get<Term>(emitter.binding(variable).entity));
  if (code.garbage && !may_stay_garbage(emitter, variable))
    builder.emit(Opcode::store, {.a = cell, .b = Ref::constant(1), .detail = machine::kWrittenFlagOffset});
  builder.flush();
  emitter.binding(variable).cell = cell;
}

void move_from_cell(Emitter& emitter, const Variable& variable, bool has_changed) {
  const Ref cell = *std::exchange(emitter.binding(variable).cell, std::nullopt);
  if (has_changed) give(emitter, variable, load(emitter, cell, variable.type));
  emitter.builder.flush();
}

}  // namespace pram::emit
