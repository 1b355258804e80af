// parfor, and the variables that it makes shared.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

Range range_of(Emitter& emitter, const checked::Parfor::Axis& axis, std::size_t position) {
  const Entity& held = emitter.binding(*axis.range).entity;
  if (const Array* slice = std::get_if<Array>(&held))
    return {Ref::constant(0), Ref::constant(1), slice->dimensions[position].length};
  const std::vector<Ref>& parts = std::get<Term>(held).fields;
  return {parts[0], parts[1], parts[2]};
}

// Returns the index.
Ref open_axis(Emitter& emitter, const checked::Parfor::Axis& axis, std::size_t position, int after) {
  Builder& builder = emitter.builder;
  const int layout = builder.add_layout(axis.index->name, true);
  if (axis.range != nullptr) {
    const Range values = range_of(emitter, axis, position);
    builder.emit(
        Opcode::parfor,
        {.a = values.first, .b = values.count, .c = values.stride, .target = after, .detail = layout});
  } else {
    builder.emit(Opcode::processors, {.a = Ref::constant(emitter.executable.processors), .detail = layout});
  }
  builder.open_frame(layout);
  Ref index = builder.slot();
  index.is_stable = true;
  return index;
}

// In the fork-join model, starting m processors takes lg m steps, whatever their shape.
void emit_delay(Emitter& emitter, const checked::Parfor& parfor) {
  if (emitter.options.cost_model != CostModel::fork_join || parfor.axes[0].range == nullptr) return;
  Ref started = Ref::constant(1);
  for (std::size_t k = 0; k < parfor.axes.size(); ++k)
    started = emitter.builder.compute(Opcode::multiply, started, range_of(emitter, parfor.axes[k], k).count);
  emitter.builder.emit(Opcode::set_delay, {.a = emitter.builder.keep(started)});
  emitter.builder.emit(Opcode::delay);
}

void emit_lanes(Emitter& emitter, const checked::Parfor& parfor, Span span) {
  Builder& builder = emitter.builder;
  std::vector<int> exits;
  std::vector<Ref> indices;
  for (const checked::Parfor::Axis& axis : parfor.axes) {
    exits.push_back(builder.label());
    indices.push_back(open_axis(emitter, axis, indices.size(), exits.back()));
  }
  emit_delay(emitter, parfor);
  make_room(emitter, parfor.scope, true);
  for (std::size_t k = 0; k < indices.size(); ++k)
    give(emitter, *parfor.axes[k].index, Term::of(Scalar::integer, indices[k]));
  builder.flush();
  with_implied_sync(emitter, parfor.scope.spawns, [&] { emit_block(emitter, parfor.scope.body); });
  emitter.at(span);
  for (; !exits.empty(); exits.pop_back()) {
    builder.emit(Opcode::end_parfor);
    builder.bind(exits.back());
    builder.close_frame();
  }
}

}  // namespace

// For as long as the parfor runs, the data variables that it uses from outside live in shared cells.
void emit_action(Emitter& emitter, const checked::Parfor& action, Span span) {
  emitter.begin(Cost::header, span);
  for (const checked::Parfor::Range& named : action.ranges) {
    const Range values = kept(emitter, range(emitter, named.range));
    emitter.binding(*named.name).entity = Term{{}, {values.first, values.stride, values.count}};
  }
  emitter.end();
  std::vector<const checked::Parfor::Outer*> moved;
  for (const checked::Parfor::Outer& outer : action.outer) {
    if (!emitter.variant->holds(outer.is_data) || emitter.binding(*outer.variable).cell) continue;
    move_to_cell(emitter, *outer.variable);
    moved.push_back(&outer);
  }
  emit_lanes(emitter, action, span);
  for (const checked::Parfor::Outer* outer : moved)
    move_from_cell(emitter, *outer->variable, outer->assignment.has_value());
}

}  // namespace pram::emit
