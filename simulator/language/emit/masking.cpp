// The short cut for two arms that are one assignment each: one step for all the lanes, each of which takes
// its own arm's values. No lanes are listed, so lines stay lines.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

const checked::Assign* only_assignment(const checked::If::Arm& arm) {
  const auto* assign = arm.body.size() == 1 ? std::get_if<checked::Assign>(&arm.body[0].action) : nullptr;
  return assign != nullptr && assign->cost == Cost::step && assign->values[0].rank == 0 ? assign : nullptr;
}

std::vector<const Expr*> leaves_of(const checked::Assign& assign) {
  std::vector<const Expr*> leaves;
  for (const Expr& target : assign.targets)
    for_each_leaf(target, [&](const Expr& leaf) { leaves.push_back(&leaf); });
  return leaves;
}

// Whether one evaluation can stand for each arm's own: it takes no cycle, and draws nothing.
bool is_private(const Emitter& emitter, const Expr& expr) {
  if (expr.kind == Expr::Kind::index || (expr.kind == Expr::Kind::builtin && expr.builtin == Builtin::random))
    return false;
  if (expr.kind == Expr::Kind::variable && emitter.variant->is_shared(expr)) return false;
  if (expr.kind == Expr::Kind::fn && !is_private(emitter, expr.fn->body)) return false;
  return std::all_of(expr.operands.begin(), expr.operands.end(),
                     [&](const Expr& operand) { return is_private(emitter, operand); });
}

// The text of each cell that is written, or nothing if a target cannot be masked.
std::optional<std::vector<std::string_view>> cells_written(Emitter& emitter, const checked::Assign& assign) {
  std::vector<std::string_view> cells;
  for (const Expr* leaf : leaves_of(assign)) {
    const auto is_maskable = [&](const Expr& index) { return is_private(emitter, index); };
    if (leaf->kind == Expr::Kind::variable
            ? emitter.binding(*leaf->variable).cell || !leaf->variable->is_mutable
            : !std::all_of(leaf->operands.begin(), leaf->operands.end(), is_maskable)) {
      return std::nullopt;
    }
    if (leaf->kind != Expr::Kind::variable) cells.push_back(emitter.text(leaf->span));
  }
  return cells;
}

std::vector<Target> evaluate_arm(Emitter& emitter, const checked::If::Arm& arm, Ref is_taken) {
  const checked::Assign& assign = *only_assignment(arm);
  std::vector<Target> targets;
  emitter.step.span = arm.body[0].span;
  emitter.builder.guarded(is_taken, [&] {
    for (std::size_t k = 0; k < assign.values.size(); ++k)
      match(assign.targets[k], term(emitter, assign.values[k]), targets);
    for (Target& target : targets)
      target.value = emitter.numbers.convert(target.value, target.expr->variable->type);
  });
  return targets;
}

// What a variable holds after one arm.
Term value_after(Emitter& emitter, const std::vector<Target>& arm, const Variable& variable) {
  const auto last = std::find_if(arm.rbegin(), arm.rend(),
                                 [&](const Target& target) { return target.expr->variable == &variable; });
  return last != arm.rend() ? last->value : std::get<Term>(emitter.binding(variable).entity);
}

std::vector<Target> merge(Emitter& emitter, const Term& condition, const std::vector<Target>& yes,
                          const std::vector<Target>& no) {
  const auto is_cell = [](const Target& target) { return target.expr->kind != Expr::Kind::variable; };
  std::vector<Target> merged;
  auto other = no.begin();
  for (const Target& target : yes) {
    if (!is_cell(target)) continue;
    other = std::find_if(other, no.end(), is_cell);
    merged.push_back({target.expr, emitter.numbers.select(condition, target.value, (other++)->value)});
  }
  for (const std::vector<Target>* arm : {&yes, &no}) {
    for (const Target& target : *arm) {
      const Variable& variable = *target.expr->variable;
      const auto is_same = [&](const Target& done) { return done.expr->variable == &variable; };
      if (is_cell(target) || std::any_of(merged.begin(), merged.end(), is_same)) continue;
      merged.push_back({target.expr, emitter.numbers.select(condition, value_after(emitter, yes, variable),
                                                            value_after(emitter, no, variable))});
    }
  }
  return merged;
}

}  // namespace

// Both arms must write the same cells. Where writes are combined or drawn, one batch is not the same as two.
bool can_mask(Emitter& emitter, const checked::If& branch) {
  const checked::Assign *yes = only_assignment(branch.then), *no = only_assignment(branch.otherwise);
  if (emitter.goal != Goal::fast_run || !emitter.builder.has_lanes() || yes == nullptr || no == nullptr)
    return false;
  const auto cells = cells_written(emitter, *yes);
  const bool orders_writes = rules_of(emitter.model).combines() || emitter.model == Model::arbitrary;
  return cells && cells == cells_written(emitter, *no) && (cells->empty() || !orders_writes);
}

void emit_masked(Emitter& emitter, const checked::If& branch, Span span) {
  emitter.code().has_masked_steps = true;
  emitter.begin(Cost::step, span);
  Term condition = truth(emitter, branch.test);
  condition.fields[0] = emitter.builder.keep(condition.ref());
  emitter.end();
  emitter.begin(Cost::step, branch.then.body[0].span);
  const std::vector<Target> yes = evaluate_arm(emitter, branch.then, condition.ref());
  const std::vector<Target> no =
      evaluate_arm(emitter, branch.otherwise, emitter.numbers.negation(condition).ref());
  std::vector<Target> targets = merge(emitter, condition, yes, no);
  locate_targets(emitter, targets);
  commit(emitter, std::move(targets));
  emitter.end();
}

}  // namespace pram::emit
