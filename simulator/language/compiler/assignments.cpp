// Assignments: of values, of slices, and `swap`.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

using Kind = ast::Expr::Kind;

}  // namespace

void Lowering::assignment(const Stmt& stmt) {
  run_calls(stmt.values);
  run_calls(stmt.targets);
  const Expr &first = stmt.targets[0], &value = stmt.values[0];
  const bool is_single = stmt.targets.size() == 1 && stmt.values.size() == 1 && is(first, Kind::name);
  if (is_single && is(value, Kind::call) && is_array(value)) {
    begin(Cost::step, stmt.span);
    name_array(first.name, &first, first.span, std::get<Array>(entity(value)), stmt.is_let);
    return end();
  }
  std::vector<const Expr*> slices;
  if (is_single && is_array(first) && !stmt.is_let) {  // `B := A + 1` is `B[:] := A[:] + 1`
    find_slices(value, slices);
    if (!slices.empty()) slices = {&first};
  }
  if (is_single && is_array(value) && slices.empty()) {
    refuse("wrong-kind", stmt.span,
           fmt::format("`{}` is not an array, so an array cannot be copied into it", first.name),
           fmt::format("declare it first, as in `array {}[n]`, or take one cell, as in `{}[i]`", first.name,
                       value.name));
  }
  for (const Expr& target : stmt.targets) {
    if (!is(target, Kind::name)) find_slices(target, slices);
  }
  if (slices.empty()) return assign_values(stmt);
  for (const Expr& operand : stmt.values) find_slices(operand, slices);
  assign_slices(stmt, slices);
}

void Lowering::assign_values(const Stmt& stmt) {
  begin(Cost::step, stmt.span);
  std::vector<Term> values;
  for (const Expr& value : stmt.values) values.push_back(term(value));
  Assignments assignments;
  if (values.size() == stmt.targets.size()) {
    for (std::size_t k = 0; k < values.size(); ++k) match(stmt.targets[k], values[k], assignments);
  } else {
    match_all(stmt.targets, values.size() == 1 ? values[0] : Term::tuple(values), assignments);
  }
  for (auto& [place, value] : assignments) place = target(*place.expr);
  commit(std::move(assignments), stmt.is_let);
  end();
}

void Lowering::match(const Expr& target, const Term& value, Assignments& assignments) {
  if (is(target, Kind::tuple)) return match_all(target.operands, value, assignments);
  assignments.emplace_back(Target{&target}, value);
}

void Lowering::match_all(const std::vector<Expr>& targets, const Term& value, Assignments& assignments) {
  if (targets.size() == 1) return match(targets[0], value, assignments);
  if (!value.is_unknown() && value.type.fields.size() != targets.size()) {
    refuse(value.type.scalar == Scalar::symbol ? "inspects-data" : "tuple-shape", statement_.span,
           fmt::format("there are {} targets here, and {} to fill them", targets.size(),
                       counted(std::max<Word>(static_cast<Word>(value.type.fields.size()), 1), "value")),
           "give each target a value, as in `a, b := 0, 0`");
  }
  for (std::size_t k = 0; k < targets.size(); ++k) match(targets[k], value.part(k), assignments);
}

Target Lowering::target(const Expr& expr) {
  if (slices_ != nullptr && slices_->views.count(&expr) > 0) {
    const Array& view = slices_->views.at(&expr);
    Ref address = view.base;
    for (std::size_t k = 0; k < view.dimensions.size(); ++k)
      address = builder_.address(address, slices_->positions[k], view.dimensions[k].stride);
    return {&expr, address, view.cells};
  }
  if (is(expr, Kind::name)) return {&expr};
  if (!is(expr, Kind::index) || has_range(expr))
    refuse("wrong-kind", expr.span, "this must be a variable, or one cell of an array");
  const Array cell = indexed(expr);
  return {&expr, cell.base, cell.cells};
}

// The machine takes every write's value before it changes a slot, so only variables need care: `a, b := b,
// a`.
void Lowering::commit(Assignments assignments, bool is_let) {
  const bool is_multiple = assignments.size() > 1 || assignments[0].second.fields.size() > 1;
  for (auto& [place, value] : assignments) {
    at(place.expr->span, Purpose::number, place.expr->name);
    const Variable* variable = place.address ? nullptr : find_assignable(place.expr->name);
    Facts* holder =
        variable != nullptr && !is_let && !variable->is_array() && variable->role != Variable::Role::constant
            ? variable->facts
            : place.cells;
    if (!place.address && holder == nullptr) holder = &facts(place.expr);
    widen(*holder, value.type, "`" + place.expr->name + "`");
    value = numbers_.convert(value, holder->type);
    for (std::size_t k = 0; is_multiple && k < value.fields.size(); ++k)
      value.fields[k] = builder_.snapshot(value.fields[k]);
  }
  for (const auto& [place, value] : assignments) {
    at(place.expr->span, Purpose::number, place.expr->name);
    if (place.address) {
      write_cell(*place.address, *place.cells, value, nullptr);
    } else {
      assign_variable(*place.expr, value, is_let);
    }
  }
}

void Lowering::assign_variable(const Expr& name, const Term& value, bool is_let) {
  Variable* variable = is_let ? find_local(name.name) : find_assignable(name.name);
  const bool is_first = variable == nullptr || (is_let && variable->level != builder_.level());
  if (is_first) variable = &add_variable(name.name, &name, name.span);
  if (variable->role == Variable::Role::constant) {
    refuse("not-allowed", name.span, fmt::format("`{}` is a parameter, so it cannot be assigned", name.name),
           fmt::format("copy it into a variable, as in `m := {}`, and change that", name.name),
           {{variable->span, "it is declared here"}});
  }
  if (!std::holds_alternative<Term>(variable->entity)) {
    refuse("wrong-kind", name.span,
           fmt::format("`{}` is {}, so it cannot be given one value", name.name,
                       variable->is_array() ? "an array" : "a function"),
           variable->is_array()
               ? fmt::format("`{0}[i] := ...` sets one cell, and `{0}[:] := ...` all of them", name.name)
               : "");
  }
  variable->is_ever_assigned = true;
  variable->is_doubtful = variable->flow.awaits_sync = false;
  if (!is_first) use(*variable, name.span);
  const bool is_outer = variable->level < builder_.level();
  if (variable->facts->is_cell && (is_outer || value.is_data)) knowledge_.learn(variable->facts->is_data);
  if (is_outer) {
    share(*variable, true);
    knowledge_.learn(variable->facts->is_mutable);
    variable->flow.is_data = true;
  } else if (variable->cell) {
    variable->flow = {value.is_data || variable->facts->is_data, false, name.span};
  } else {
    if (takes_notes()) note_write(token(*variable), value);
    at(statement_.span);
    give(*variable, value, is_first);
  }
  if (variable->cell) write_cell(*variable->cell, *variable->facts, value, variable);
}

// The array that `len` measures, and the arguments of procedures, are not walked along.
void Lowering::find_slices(const Expr& expr, std::vector<const Expr*>& found) {
  if (is_array(expr)) return found.push_back(&expr);
  if (calls_built_in(expr, "len") || instance_->call_results.count(&expr) > 0) return;
  for (const Expr& operand : expr.operands) find_slices(operand, found);
}

void Lowering::assign_slices(const Stmt& stmt, const std::vector<const Expr*>& slices) {
  begin(Cost::header, stmt.span);
  Slices walked;
  for (const Expr* slice : slices) walked.views.emplace(slice, kept(std::get<Array>(entity(*slice))));
  const Array& first = walked.views.at(slices[0]);
  for (const Expr* slice : slices) {
    const Array& view = walked.views.at(slice);
    at(slice->span, Purpose::slice_lengths, modules_.text(slices[0]->span));
    if (view.dimensions.size() != first.dimensions.size()) {
      refuse("wrong-kind", slice->span,
             "the slices of one assignment must have the same number of dimensions");
    }
    for (std::size_t k = 0; slice != slices[0] && k < view.dimensions.size(); ++k) {
      builder_.compute(Opcode::same, view.dimensions[k].length, first.dimensions[k].length);
    }
  }
  end();
  std::vector<Axis> axes;
  for (const Array::Dimension& dimension : first.dimensions)
    axes.push_back({nullptr, Range{Ref::constant(0), Ref::constant(1), dimension.length}});
  in_parallel(&stmt, stmt.span, axes, [&](const std::vector<Ref>& positions) {
    walked.positions = positions;
    const Override<const Slices*> walking(slices_, &walked);
    assign_values(stmt);
  });
}

void Lowering::swap(const Stmt& stmt) {
  run_calls(stmt.values);
  begin(Cost::step, stmt.span);
  const Expr &left = stmt.values[0], &right = stmt.values[1];
  if (!is_array(left) && !is_array(right)) {
    const Term to_left = term(right), to_right = term(left);
    commit({{target(left), to_left}, {target(right), to_right}}, false);
    return end();
  }
  std::vector<Array> arrays;
  for (const Expr& name : stmt.values) {
    if (!is(name, Kind::name))
      refuse("wrong-kind", name.span, "`swap` takes the names of two arrays",
             "slices are exchanged by `A[..], B[..] := B[..], A[..]`");
    arrays.push_back(array_named(name));
    for (Ref* ref : arrays.back().refs()) *ref = builder_.snapshot(*ref);
    if (routine_depth_ > 0 && find_local(name.name) == nullptr) {
      refuse("not-allowed", name.span,
             fmt::format("a recursive or spawned procedure cannot swap the top level's `{}`", name.name),
             "pass both arrays as arguments, and pass them on in the other order");
    }
    if (find(name.name)->level != builder_.level()) {
      refuse("not-allowed", name.span,
             fmt::format("`{}` belongs to all the processors, so one of them cannot swap it", name.name),
             "swap the arrays after the parfor, once");
    }
  }
  give(*find(left.name), arrays[1], false);
  give(*find(right.name), arrays[0], false);
  end();
}

}  // namespace pram::compiler
