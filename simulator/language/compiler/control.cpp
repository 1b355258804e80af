// Branches, loops, phases and `return`.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

using StmtKind = ast::Stmt::Kind;

bool only_observes(const ast::Block& block) {
  return !any_statement(block, [](const ast::Stmt& stmt) {
    return stmt.kind != StmtKind::assert_ && stmt.kind != StmtKind::print && stmt.kind != StmtKind::for_ &&
           stmt.kind != StmtKind::parfor;
  });
}

}  // namespace

// Lanes that return jump to the end of the innermost enclosure and meet the others there. They then leave the
// next enclosure by an ordinary branch, and so on outwards.
void Lowering::enclose(const std::function<void(int)>& body) {
  std::vector<Enclosure>& enclosures = instance_->enclosures;
  const int end = builder_.label();
  const std::size_t depth = enclosures.size();
  enclosures.push_back({end});
  body(end);
  const bool has_return = enclosures[depth].has_return;
  enclosures.resize(depth);
  builder_.bind(end);
  if (builder_.has_lanes()) builder_.emit(Opcode::rejoin);
  if (has_return && depth > 0) enclosures.back().has_return = pending_returns_ = true;
}

void Lowering::pass_returns_outwards() {
  if (!std::exchange(pending_returns_, false)) return;
  const int end = instance_->enclosures.back().end;
  builder_.emit(Opcode::branch, {.a = instance_->is_running, .target = end, .detail = end});
}

void Lowering::if_statement(const Stmt& stmt) {
  const auto is_call = [&](const Expr& expr) { return procedure(expr) != nullptr; };
  const bool is_side_by_side = any_expression(stmt.body, is_call) && any_expression(stmt.otherwise, is_call);
  const auto arm = [&](const ast::Block& statements) {
    const Override in_arm(is_in_arm_, true);
    if (!is_side_by_side || !holds(statements, StmtKind::spawn)) return nested_block(statements);
    with_implied_sync(statements, [&] { enclose([&](int) { nested_block(statements); }); });
    pass_returns_outwards();
  };
  const Ref condition = test(stmt);
  const std::optional<Ref> arms =
      is_side_by_side && builder_.has_lanes() ? std::optional(builder_.slot()) : std::nullopt;
  const Flows before = flows();
  const bool had_returned = instance_->has_returned;
  enclose([&](int end) {
    const int otherwise = stmt.otherwise.empty() ? end : builder_.label();
    builder_.emit(arms ? Opcode::test_both : Opcode::test,
                  {.to = arms, .a = condition, .target = otherwise, .detail = end});
    builder_.end_statement();
    arm(stmt.body);
    const Flows after_first = flows();
    const bool first_returns = std::exchange(instance_->has_returned, had_returned);
    restore_flows(before);
    if (!stmt.otherwise.empty()) {
      builder_.emit(Opcode::jump, {.target = end});
      builder_.bind(otherwise);
      arm(stmt.otherwise);
    }
    if (!first_returns) instance_->has_returned ? restore_flows(after_first) : merge_flows(after_first);
    instance_->has_returned &= first_returns;
  });
  if (arms) builder_.emit(Opcode::sync, {.to = arms});
  pass_returns_outwards();
  // What only one arm declares may still hold its value from the last turn of a loop.
  for (const Facts* loop : instance_->loops) enter_loop_flows(*loop, before.size());
}

// All of a test but the instruction that ends its step.
Ref Lowering::test(const Stmt& stmt) {
  Ref condition;
  try {
    run_calls(stmt.values);
    begin(Cost::step, stmt.span);
    condition = truth(stmt.values[0]).ref();
  } catch (const Refusal& refusal) {
    if (refusal.diagnostic.code == "limit") throw;
    report(refusal.diagnostic);
  }
  block_has_step_[block_] = true;
  begin(Cost::free, stmt.span);
  return condition;
}

void Lowering::with_implied_sync(const ast::Block& statements, const Body& body) {
  if (!holds(statements, StmtKind::spawn)) return body();
  const Ref counter = builder_.slot();
  const Flows before = flows();
  instance_->spawn_counters.push_back(counter);
  body();
  instance_->spawn_counters.pop_back();
  builder_.emit(Opcode::sync, {.to = counter});
  for (std::size_t k = 0; k < instance_->variables.size(); ++k) {
    instance_->variables[k]->flow.awaits_sync &= k < before.size() && before[k].awaits_sync;
  }
}

void Lowering::sync() {
  for (const Ref& counter : instance_->spawn_counters) {
    if (counter.level == builder_.level()) builder_.emit(Opcode::sync, {.to = counter});
  }
  for (const auto& variable : instance_->variables) {
    if (variable->level == builder_.level()) variable->flow.awaits_sync = false;
  }
}

void Lowering::enter_loop_flows(const Facts& loop, std::size_t first_variable) {
  for (std::size_t k = first_variable; k < instance_->variables.size(); ++k) {
    Variable& variable = *instance_->variables[k];
    if (const auto carried = loop.at_head.find(variable.facts); carried != loop.at_head.end())
      variable.flow.merge(carried->second);
  }
}

// What holds at the end of a turn may hold at its start, and what holds at its start may hold after the loop.
void Lowering::loop_body(const Stmt& stmt, const Body& body) {
  Facts& loop = facts(&stmt);
  enter_loop_flows(loop, 0);
  const Flows at_head = flows();
  const bool had_returned = instance_->has_returned;
  instance_->loops.push_back(&loop);
  body();
  instance_->loops.pop_back();
  for (std::size_t k = 0; k < instance_->variables.size(); ++k) {
    const Variable& variable = *instance_->variables[k];
    const bool matters =
        k < at_head.size() ? Flow(at_head[k]).merge(variable.flow) : variable.facts->is_mutable;
    if (matters) knowledge_.has_grown |= loop.at_head[variable.facts].merge(variable.flow);
  }
  merge_flows(at_head);
  instance_->has_returned = had_returned;
}

void Lowering::while_loop(const Stmt& stmt) {
  const int head = builder_.label();
  builder_.bind(head);
  enclose([&](int end) {
    loop_body(stmt, [&] {
      builder_.emit(Opcode::test, {.a = test(stmt), .target = end, .detail = end});
      builder_.end_statement();
      nested_block(stmt.body);
    });
    at(stmt.span);
    builder_.emit(Opcode::repeat, {.target = head});
  });
  pass_returns_outwards();
}

// A slice takes the ends that it leaves out from `defaults`.
Range Lowering::range(const Expr& expr, const Array::Dimension* defaults) {
  const auto part = [&](std::size_t position, const std::function<Ref()>& otherwise) {
    const Expr& operand = expr.operands[position];
    if (!is(operand, Expr::Kind::omitted)) return whole(operand, Purpose::bound);
    if (position < 2 && defaults == nullptr)
      refuse("not-allowed", expr.span, "this range needs both of its ends");
    return Term::of(Scalar::integer, otherwise());
  };
  const Term first = part(0, [&] { return defaults->first; });
  const Term last = part(1, [&] {
    return builder_.compute(Opcode::add, defaults->length,
                            builder_.compute(Opcode::subtract, defaults->first, Ref::constant(1)));
  });
  Term stride = part(2, [] { return Ref::constant(1); });
  at(expr.span, Purpose::bound);
  if (expr.downward) stride = numbers_.negate(stride);
  const Ref count = builder_.compute(
      Opcode::trips, builder_.compute(Opcode::subtract, last.ref(), first.ref()), stride.ref());
  return {first.ref(), stride.ref(), count, first.is_data || stride.is_data};
}

Range Lowering::kept(Range range) {
  for (Ref* ref : {&range.first, &range.stride, &range.count}) *ref = builder_.keep(*ref);
  return range;
}

void Lowering::for_loop(const Stmt& stmt) {
  const ast::Loop& loop = stmt.loops[0];
  if (is_over_processors(loop))
    refuse("not-allowed", loop.span, "`processors` run in parallel", "write `parfor p in processors`");
  run_calls(loop.range);
  begin(Cost::header, stmt.span);
  const Range values = range(loop.range);
  const Ref stride = builder_.keep(values.stride), count = builder_.keep(values.count),
            state = builder_.slot();
  Ref index = builder_.slot();
  builder_.emit(Opcode::set, {.to = index, .a = values.first});
  index.is_stable = true;
  end();
  enclose([&](int end) {
    const int turn = builder_.label();
    builder_.emit(Opcode::for_start, {.to = state, .b = count, .target = end});
    builder_.bind(turn);
    loop_body(stmt, [&] { for_turn(stmt, Term{{Scalar::integer}, {index}, values.is_data}); });
    builder_.emit(Opcode::for_next, {.to = state, .a = index, .b = count, .c = stride, .target = turn});
  });
  pass_returns_outwards();
}

void Lowering::for_turn(const Stmt& stmt, const Term& index) {
  const ast::Loop& loop = stmt.loops[0];
  const std::optional<Ref> clock = facts(&stmt).may_idle ? std::optional(builder_.slot()) : std::nullopt;
  if (clock) builder_.emit(Opcode::mark_turn, {.to = clock});
  at(loop.span);
  Variable& variable = declare(loop.name, &loop, loop.span, index);
  builder_.flush();
  const std::size_t body = is_block_open_.size();
  nested_block(stmt.body);
  variable.name.clear();
  if (!block_has_step_[body] && !only_observes(stmt.body)) knowledge_.learn(facts(&stmt).may_idle);
  at(stmt.span);
  if (clock) builder_.emit(Opcode::idle_turn, {.a = clock});
}

void Lowering::phase(const Stmt& stmt) {
  const int name = text(stmt.values, "");
  const Ref outer = builder_.slot();
  builder_.emit(Opcode::enter_phase, {.to = outer, .detail = name});
  const Override outermost(instance_->outermost_phase,
                           std::optional(instance_->outermost_phase.value_or(outer)));
  enclose([&](int) { block(stmt.body); });
  builder_.emit(Opcode::leave_phase, {.a = outer});
  pass_returns_outwards();
}

void Lowering::return_statement(const Stmt& stmt) {
  if (instance_->definition == nullptr) {
    refuse("not-allowed", stmt.span, "`return` belongs in a procedure",
           "name a program's results in its header: `output total`");
  }
  if (instance_->level != builder_.level()) {
    refuse("not-allowed", stmt.span, "the processors of a parfor cannot return for the one that started them",
           "store the result, and return it after the parfor");
  }
  const bool is_last = &stmt == &instance_->definition->proc->body.back();
  if (stmt.values.empty()) require_no_result_wanted(stmt.span);
  if (!stmt.values.empty()) return_value(stmt, is_last);
  instance_->has_returned = true;
  if (is_last) return;
  if (builder_.has_lanes()) {
    builder_.emit(Opcode::assign, {.to = instance_->is_running, .a = Ref::constant(0)});
    builder_.flush();
    instance_->enclosures.back().has_return = true;
  } else {  // the jump passes over the ends of the arms and phases around it
    sync();
    if (instance_->outermost_phase) builder_.emit(Opcode::leave_phase, {.a = instance_->outermost_phase});
  }
  builder_.emit(
      Opcode::jump,
      {.target = (builder_.has_lanes() ? instance_->enclosures.back() : instance_->enclosures.front()).end});
}

void Lowering::return_value(const Stmt& stmt, bool is_last) {
  run_calls(stmt.values);
  begin(Cost::step, stmt.span);
  const Expr& expr = stmt.values[0];
  const Entity value = is_array(expr) ? entity(expr) : term(expr);
  Variable& result = instance_->result;
  Facts& facts = *result.facts;
  const Array* array = std::get_if<Array>(&value);
  const std::size_t rank = array != nullptr ? array->dimensions.size() : 0;
  // A recursive call's result is unknown until a pass has met a `return` that says what it is.
  if (!facts.rank && array == nullptr && std::get<Term>(value).is_unknown() && is(expr, Expr::Kind::call))
    return end();
  if (facts.rank.value_or(rank) != rank) {
    refuse("wrong-kind", expr.span, "this procedure returns different kinds of thing",
           "every `return` must give one value, or else an array of the same dimensions");
  }
  knowledge_.has_grown |= !facts.rank;
  facts.rank = rank;
  at(expr.span);
  if (array == nullptr && std::get<Term>(value).is_data) knowledge_.learn(facts.is_data);
  if (array == nullptr && takes_notes()) note_write(token(result), std::get<Term>(value));
  if (array != nullptr) unify(facts, *array->cells, "the result");
  if (!is_last) knowledge_.learn(facts.is_mutable);
  give(result, value, !std::exchange(instance_->has_result, true));
  end();
}

void Lowering::require_no_result_wanted(Span span) {
  if (!instance_->result.facts->is_wanted) return;
  at(span, Purpose::assertion,
     fmt::format("`{}` ended without returning a value", instance_->definition->name()));
  builder_.compute(Opcode::same, Ref::constant(0), Ref::constant(1));
}

}  // namespace pram::compiler
