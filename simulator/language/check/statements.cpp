// Blocks, branches and loops.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

using Stmt = ast::Stmt;

void resolve_nested(Resolver& resolver, const ast::Block& statements, Block& out) {
  resolver.names().open_block();
  resolve_block(resolver, statements, out);
  resolver.names().close_block();
}

Expr resolve_test(Resolver& resolver, const Stmt& stmt) {
  Expr test{Expr::Kind::doubtful, stmt.span};
  attempt(resolver, [&] {
    run_calls(resolver, stmt.values);
    test = resolve_value(resolver, stmt.values[0]);
  });
  return test;
}

// Adding an `assert`, a `print` or a `phase` must never change a result, so they are looked through.
const Statement* first_to_take_a_step(const Block& block) {
  for (const Statement& statement : block) {
    if (const auto* phase = std::get_if<Phase>(&statement.action)) {
      if (const Statement* inner = first_to_take_a_step(phase->body)) return inner;
    } else if (!std::holds_alternative<Assert>(statement.action) &&
               !std::holds_alternative<Print>(statement.action)) {
      return &statement;
    }
  }
  return nullptr;
}

// The calls of a test stand before it, so such a test opens nothing.
If::Arm resolve_arm(Resolver& resolver, const ast::Block& statements) {
  const Override in_arm(resolver.is_in_arm, true);
  const std::size_t spawns = resolver.spawns;
  If::Arm arm;
  resolve_nested(resolver, statements, arm.body);
  const Statement* first = first_to_take_a_step(arm.body);
  arm.opens_with_test = first != nullptr && std::holds_alternative<If>(first->action);
  arm.spawns = resolver.spawns > spawns;
  return arm;
}

void resolve_if(Resolver& resolver, const Stmt& stmt) {
  If branch{resolve_test(resolver, stmt)};
  const std::size_t routine_calls = resolver.routine_calls;
  bool& has_returned = resolver.activation->has_returned;
  const bool had_returned = has_returned;
  branch.then = resolve_arm(resolver, stmt.body);
  const bool first_returns = std::exchange(has_returned, had_returned);
  branch.otherwise = resolve_arm(resolver, stmt.otherwise);
  branch.otherwise.is_elif = stmt.otherwise.size() == 1 && stmt.otherwise[0].kind == Stmt::Kind::if_;
  has_returned &= first_returns;
  branch.has_routine_calls = resolver.routine_calls > routine_calls;
  resolver.add(stmt.span, std::move(branch));
}

// A loop may take no turn, so a `return` in it settles nothing.
void resolve_loop_body(Resolver& resolver, const Stmt& stmt, Block& out) {
  const Override returned(resolver.activation->has_returned, resolver.activation->has_returned);
  resolve_nested(resolver, stmt.body, out);
}

// Returns false if the expression reads anything else: a cell, a draw, or what a procedure can change.
bool find_own_variables(const Expr& expr, std::set<const Variable*>& found) {
  if (expr.kind == Expr::Kind::builtin && expr.builtin == Builtin::random) return false;
  if (const Variable* variable = expr.variable) {
    if (variable->rank > 0 || variable->is_in_header() || variable->role == Variable::Role::result)
      return false;
    if (expr.is_foreign && variable->role != Variable::Role::constant) return false;
    found.insert(variable);
  }
  return (expr.fn == nullptr || find_own_variables(expr.fn->body, found)) &&
         std::all_of(expr.operands.begin(), expr.operands.end(),
                     [&](const Expr& operand) { return find_own_variables(operand, found); });
}

bool may_end_loop(Block& block, const std::set<const Variable*>& tested) {
  bool may_end = false;
  const auto look = [&](const Expr& target) { may_end |= tested.count(target.variable) > 0; };
  for (Statement& statement : block) {
    std::visit(Overloaded{[&](const Assign& assign) {
                            for (const Expr& target : assign.targets) for_each_leaf(target, look);
                          },
                          [&](const Spawn& spawn) { may_end |= spawn.target.has_value(); },
                          [&](const Return&) { may_end = true; }, [](const auto&) {}},
               statement.action);
    for (Block* inner : blocks_of(statement)) may_end = may_end || may_end_loop(*inner, tested);
  }
  return may_end;
}

void resolve_while(Resolver& resolver, const Stmt& stmt) {
  While loop;
  {
    const Override into_loop(resolver.out, &loop.calls);
    loop.test = resolve_test(resolver, stmt);
  }
  resolve_loop_body(resolver, stmt, loop.body);
  std::set<const Variable*> tested;
  loop.is_stuck = find_own_variables(loop.test, tested) && !may_end_loop(loop.body, tested);
  resolver.add(stmt.span, std::move(loop));
}

bool only_observes(const ast::Block& block) {
  return !any_statement(block, [](const Stmt& stmt) {
    return stmt.kind != Stmt::Kind::assert_ && stmt.kind != Stmt::Kind::print &&
           stmt.kind != Stmt::Kind::for_ && stmt.kind != Stmt::Kind::parfor;
  });
}

bool surely_takes_a_step(const Block& block) {
  for (const Statement& statement : block) {
    const bool takes =
        std::visit(Overloaded{[](const Assign& assign) { return assign.cost == Cost::step; },
                              [](const Phase& phase) { return surely_takes_a_step(phase.body); },
                              [](const If&) { return true; }, [](const While&) { return true; },
                              [](const Call&) { return true; }, [](const Spawn&) { return true; },
                              [](const auto&) { return false; }},
                   statement.action);
    if (takes) return true;
  }
  return false;
}

Expr resolve_loop_range(Resolver& resolver, const ast::Loop& loop) {
  Expr range{Expr::Kind::doubtful, loop.span};
  attempt(resolver, [&] { range = resolve_range(resolver, loop.range); });
  return range;
}

void resolve_for(Resolver& resolver, const Stmt& stmt) {
  const ast::Loop& header = stmt.loops[0];
  run_calls(resolver, header.range);
  For loop{.range = resolve_loop_range(resolver, header)};
  const Name& index = declare(resolver, header.name, header.span);
  loop.index = index.variable;
  resolve_loop_body(resolver, stmt, loop.body);
  resolver.names().remove(index);
  loop.may_idle = !surely_takes_a_step(loop.body) && !only_observes(stmt.body);
  resolver.add(stmt.span, std::move(loop));
}

void require_may_enlist(const Resolver& resolver, const Stmt& stmt, const ast::Loop& loop) {
  if (stmt.loops.size() > 1) refuse("not-allowed", loop.span, "`processors` must be a parfor's only range");
  require_may_start(resolver, stmt.span);
  if (resolver.level > 0)
    refuse("not-allowed", loop.span, "only the top level's processor can start `processors`");
  if (!resolver.signature.has_processor_count) {
    refuse("input", loop.span, "this starts P processors, and nothing sets P",
           "add `param P = 8` to the header, or run with -P 8");
  }
}

bool uses_earlier_index(const Stmt& stmt, std::size_t position) {
  return any_expression(stmt.loops[position].range, [&](const ast::Expr& part) {
    return is(part, ast::Expr::Kind::name) &&
           std::any_of(stmt.loops.begin(), stmt.loops.begin() + static_cast<std::ptrdiff_t>(position),
                       [&](const ast::Loop& earlier) { return earlier.name == part.name; });
  });
}

// A range that uses an earlier index begins a nested parfor. Its starter evaluates the others, even the later
// ones.
void start_axes(Resolver& resolver, const Stmt& stmt, const std::vector<Variable*>& early,
                std::size_t first) {
  const std::vector<ast::Loop>& loops = stmt.loops;
  if (first == loops.size()) return resolve_block(resolver, stmt.body, *resolver.out);
  const auto deeper = descend(resolver, loops[first].span);
  std::vector<std::size_t> evaluated{first};
  for (std::size_t k = 1; first == 0 && k < loops.size(); ++k) {
    if (!uses_earlier_index(stmt, k)) evaluated.push_back(k);
  }
  for (const std::size_t k : evaluated) run_calls(resolver, loops[k].range);
  Parfor outermost;
  std::vector<Variable*> ranges = early;
  for (const std::size_t k : evaluated) {
    if (is_over_processors(loops[k])) continue;
    ranges[k] = &new_variable(resolver, "", loops[k].span);
    outermost.ranges.push_back({ranges[k], resolve_loop_range(resolver, loops[k])});
  }
  add_parfor(resolver, stmt.span, std::move(outermost), [&](Parfor& parfor) {
    const Override in_processors(resolver.is_in_processors, is_over_processors(loops[0]));
    std::size_t next = first;
    for (; next == first || (next < loops.size() && ranges[next] != nullptr); ++next)
      parfor.axes.push_back({declare(resolver, loops[next].name, loops[next].span).variable, ranges[next]});
    start_axes(resolver, stmt, ranges, next);
  });
}

void resolve_parfor(Resolver& resolver, const Stmt& stmt) {
  for (const ast::Loop& loop : stmt.loops) {
    if (is_over_processors(loop)) require_may_enlist(resolver, stmt, loop);
  }
  start_axes(resolver, stmt, std::vector<Variable*>(stmt.loops.size()), 0);
}

std::vector<Expr> resolve_pieces(Resolver& resolver, const std::vector<ast::Expr>& pieces) {
  run_calls(resolver, pieces);
  std::vector<Expr> resolved;
  resolved.reserve(pieces.size());
  for (const ast::Expr& piece : pieces) {
    resolved.push_back(is(piece, ast::Expr::Kind::text)
                           ? Expr{.kind = Expr::Kind::text, .span = piece.span, .name = piece.name}
                           : resolve_value_or_array(resolver, piece));
  }
  return resolved;
}

void resolve_phase(Resolver& resolver, const Stmt& stmt) {
  Phase phase;
  attempt(resolver, [&] { phase.name = resolve_pieces(resolver, stmt.values); });
  resolve_block(resolver, stmt.body, phase.body);
  resolver.add(stmt.span, std::move(phase));
}

void resolve_assert(Resolver& resolver, const Stmt& stmt) {
  run_calls(resolver, stmt.values);
  resolver.add(stmt.span, Assert{resolve_value(resolver, stmt.values[0]),
                                 stmt.values.size() > 1 ? stmt.values[1].name : ""});
}

void resolve_statement(Resolver& resolver, const Stmt& stmt) {
  const auto deeper = descend(resolver, stmt.span);
  switch (stmt.kind) {
    case Stmt::Kind::assign: return resolve_assignment(resolver, stmt);
    case Stmt::Kind::call: return resolve_call(resolver, stmt.values[0], false);
    case Stmt::Kind::spawn: return resolve_spawn(resolver, stmt);
    case Stmt::Kind::sync: return resolver.add(stmt.span, Sync{});
    case Stmt::Kind::if_: return resolve_if(resolver, stmt);
    case Stmt::Kind::while_: return resolve_while(resolver, stmt);
    case Stmt::Kind::for_: return resolve_for(resolver, stmt);
    case Stmt::Kind::parfor: return resolve_parfor(resolver, stmt);
    case Stmt::Kind::array: return resolve_new_arrays(resolver, stmt);
    case Stmt::Kind::return_: return resolve_return(resolver, stmt);
    case Stmt::Kind::swap: return resolve_swap(resolver, stmt);
    case Stmt::Kind::phase: return resolve_phase(resolver, stmt);
    case Stmt::Kind::assert_: return resolve_assert(resolver, stmt);
    case Stmt::Kind::print: return resolver.add(stmt.span, Print{resolve_pieces(resolver, stmt.values)});
  }
}

}  // namespace

bool attempt(Resolver& resolver, const std::function<void()>& part) {
  try {
    part();
    return true;
  } catch (const Refusal& refusal) {
    resolver.errors.report(refusal.diagnostic, resolver.activation->procedure->caller);
    return false;
  }
}

void resolve_block(Resolver& resolver, const ast::Block& statements, Block& out) {
  const Override into_block(resolver.out, &out);
  for (const Stmt& stmt : statements) {
    if (resolver.errors.are_enough()) return;
    if (!attempt(resolver, [&] { resolve_statement(resolver, stmt); })) doubt_targets(resolver, stmt);
  }
}

void resolve_scope(Resolver& resolver, Scope& scope, const std::function<void()>& body) {
  const Override inside(resolver.scope, &scope);
  const Override into_body(resolver.out, &scope.body);
  const Override<std::size_t> own_spawns(resolver.spawns, 0);
  body();
  scope.spawns = resolver.spawns > 0;
}

void add_parfor(Resolver& resolver, Span span, Parfor parfor, const std::function<void(Parfor&)>& body) {
  require_may_start(resolver, span);
  OpenParfor open{&parfor, resolver.level};
  Names& names = resolver.names();
  const std::size_t outer_names = names.all().size();
  resolver.parfors.push_back(&open);
  names.open_block();
  {
    const Override inner(resolver.level, resolver.level + 1);
    attempt(resolver, [&] { resolve_scope(resolver, parfor.scope, [&] { body(parfor); }); });
  }
  names.close_block();
  names.forget_since(outer_names);
  resolver.parfors.pop_back();
  resolver.add(span, std::move(parfor));
}

void require_may_start(const Resolver& resolver, Span span) {
  if (!resolver.is_in_processors) return;
  refuse("not-allowed", span, "further processors cannot be started inside `parfor p in processors`",
         "the new ones could never crash; let each processor do its share in a `for` loop");
}

}  // namespace pram::checked
