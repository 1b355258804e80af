// parfor, and the variables that it makes shared.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {

// The starting processor evaluates every range that does not use an earlier index.
void Lowering::parfor(const Stmt& stmt) {
  std::vector<Axis> axes;
  std::vector<Axis*> independent;
  axes.reserve(stmt.loops.size());
  for (const ast::Loop& loop : stmt.loops) {
    const bool is_dependent = std::any_of(axes.begin(), axes.end(), [&](const Axis& earlier) {
      return any_expression(loop.range, [&](const Expr& part) {
        return is(part, Expr::Kind::name) && part.name == earlier.loop->name;
      });
    });
    axes.push_back({&loop});
    if (is_over_processors(loop) && stmt.loops.size() > 1)
      refuse("not-allowed", loop.span, "`processors` must be a parfor's only range");
    if (!is_dependent && !is_over_processors(loop)) independent.push_back(&axes.back());
  }
  for (const Axis* axis : independent) run_calls(axis->loop->range);
  begin(Cost::header, stmt.span);
  for (Axis* axis : independent) axis->range = kept(range(axis->loop->range));
  end();
  start_axes(stmt, std::move(axes));
}

void Lowering::start_axes(const Stmt& stmt, std::vector<Axis> axes) {
  if (axes.empty()) return with_implied_sync(stmt.body, [&] { nested_block(stmt.body); });
  const ast::Loop& first = *axes[0].loop;
  const auto deeper = descend(first.span);
  if (!axes[0].range && !is_over_processors(first)) {
    run_calls(first.range);
    begin(Cost::header, stmt.span);
    axes[0].range = kept(range(first.range));
    end();
  }
  const auto nested =
      std::find_if(axes.begin() + 1, axes.end(), [](const Axis& axis) { return !axis.range; });
  in_parallel(&first, stmt.span, {axes.begin(), nested}, [&](const std::vector<Ref>& indices) {
    for (std::size_t k = 0; k < indices.size(); ++k) {
      const ast::Loop& loop = *axes[k].loop;
      at(loop.span);
      declare(loop.name, &loop.range, loop.span,
              Term{{Scalar::integer}, {indices[k]}, axes[k].range && axes[k].range->is_data});
    }
    builder_.flush();
    start_axes(stmt, {nested, axes.end()});
  });
}

// For as long as the parfor runs, the data variables that it uses from outside live in shared cells.
void Lowering::in_parallel(const void* node, Span span, const std::vector<Axis>& axes,
                           const std::function<void(const std::vector<Ref>&)>& body) {
  require_may_start(span);
  at(span);
  Facts& shared = facts(node);
  std::vector<Variable*> moved;
  for (const auto& variable : instance_->variables) {
    const auto entry = shared.is_assigned.find(variable->facts);
    if (entry == shared.is_assigned.end() || !std::holds_alternative<Term>(variable->entity)) continue;
    if (entry->second && !variable->flow.is_data) variable->flow = {true, false, variable->flow.origin};
    if (!variable->flow.is_data || variable->cell) continue;
    move_to_cell(*variable);
    moved.push_back(variable.get());
  }
  {
    const OpenScope scope(*this, shared);
    const Override in_processors(is_in_processors_, !axes[0].range);
    std::vector<int> exits;
    std::vector<Ref> indices;
    for (const Axis& axis : axes) {
      exits.push_back(builder_.label());
      indices.push_back(open_axis(axis, exits.back()));
    }
    body(indices);
    at(span);
    for (; !exits.empty(); exits.pop_back()) {
      builder_.emit(Opcode::end_parfor);
      builder_.bind(exits.back());
    }
  }
  for (Variable* variable : moved) {
    if (shared.is_assigned.at(variable->facts)) move_from_cell(*variable);
    variable->cell.reset();
  }
}

Lowering::OpenScope::OpenScope(Lowering& lowering, Facts& shared)
    : lowering_(lowering),
      variables_(lowering.instance_->variables.size()),
      block_(lowering.block_, static_cast<int>(lowering.is_block_open_.size())) {
  lowering.parfors_.push_back({lowering.builder_.level(), &shared});
  lowering.is_block_open_.push_back(true);
  lowering.block_has_step_.push_back(false);
}

Lowering::OpenScope::~OpenScope() {
  const int outer_level = lowering_.parfors_.back().outer_level;
  Instance& instance = *lowering_.instance_;
  std::erase_if(instance.call_results, [&](const auto& entry) { return entry.second->level > outer_level; });
  instance.variables.resize(variables_);
  while (lowering_.builder_.level() > outer_level) lowering_.builder_.close_frame();
  lowering_.parfors_.pop_back();
}

// Returns the index.
Ref Lowering::open_axis(const Axis& axis, int after) {
  const int layout = builder_.add_layout(axis.loop != nullptr ? axis.loop->name : "position", true);
  if (axis.range) {
    builder_.emit(Opcode::parfor, {.a = axis.range->first,
                                   .b = axis.range->count,
                                   .c = axis.range->stride,
                                   .target = after,
                                   .detail = layout});
    if (options_.cost_model == CostModel::fork_join) builder_.emit(Opcode::fork_delay);
  } else {
    if (builder_.level() > 0)
      refuse("not-allowed", axis.loop->span, "only the top level's processor can start `processors`");
    if (compilation_.processors == 0 && goal_ != Goal::check) {
      refuse("input", axis.loop->span, "this starts P processors, and nothing sets P",
             "add `param P = 8` to the header, or run with -P 8");
    }
    builder_.emit(Opcode::processors, {.a = Ref::constant(compilation_.processors), .detail = layout});
  }
  builder_.open_frame(layout);
  Ref index = builder_.slot();
  index.is_stable = true;
  return index;
}

void Lowering::require_may_start(Span span) {
  if (!is_in_processors_) return;
  refuse("not-allowed", span, "further processors cannot be started inside `parfor p in processors`",
         "the new ones could never crash; let each processor do its share in a `for` loop");
}

}  // namespace pram::compiler
