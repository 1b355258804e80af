#include "simulator/language/check/flow.hpp"

#include <fmt/format.h>

#include "simulator/language/check/paths.hpp"

namespace pram::checked {
namespace {

using Track = Paths::Track;
using Reason = Origin::Reason;

// Whether a variable is data; whether a spawned call may still assign it; and whether one may still use it.
constexpr Track kTracksEach = 3;
Track data_track(const Variable& variable) { return kTracksEach * variable.number; }
Track unsynced_track(const Variable& variable) { return data_track(variable) + 1; }
Track in_use_track(const Variable& variable) { return data_track(variable) + 2; }

// Something that is wrong if a spawned call may not have been synced.
struct Hazard {
  enum class Kind : std::uint8_t { read, assignment, renaming };
  Kind kind;
  Fact is_unsynced;
  Variable* variable;
  Span span, caller;
};

template <class Visit>
void for_each_variable(const Expr& target, Visit visit) {
  for_each_leaf(target, [&](const Expr& leaf) {
    if (leaf.kind == Expr::Kind::variable) visit(*leaf.variable);
  });
}

class FlowWalk {
 public:
  explicit FlowWalk(Program& program) : program_(program), paths_(kTracksEach * program.variables.size()) {}

  void run() {
    enter_routine(program_.top);
    for (HeaderLine& line : program_.header) {
      span_ = line.span;
      std::visit([&](auto& action) { walk(action); }, line.action);
    }
    walk_procedure(program_.top);
    while (!waiting_routines_.empty()) {
      Procedure& routine = *waiting_routines_.back();
      waiting_routines_.pop_back();
      enter_routine(routine);
      for (Variable* parameter : routine.parameters) {
        graph_->parameters.push_back(graph_->add(origin(Reason::assigned, parameter->span)));
        paths_.set(data_track(*parameter), graph_->parameters.back());
      }
      graph_->result = walk_procedure(routine);
    }
  }

  std::map<const Procedure*, FlowGraph> graphs;
  std::map<const Procedure*, std::vector<Hazard>> hazards;

 private:
  // The tracks that a scope's spawns set, each with what a `sync` there takes it back to.
  using Spawned = std::map<Track, Fact>;

  void enter_routine(const Procedure& routine) {
    graph_ = &graphs[&routine];
    hazards_ = &hazards[&routine];
    level_ = routine.is_routine ? 1 : 0;
  }

  const Origin* origin(Reason reason, Span span) {
    return &program_.origins.emplace_back(Origin{reason, span});
  }

  Fact because_of(Fact fact, Reason reason, Span span) {
    if (fact == kKnown) return kKnown;
    const Fact explained = graph_->add(origin(reason, span));
    graph_->connect(fact, explained);
    return explained;
  }

  void beware(Hazard::Kind kind, Fact is_unsynced, Variable& variable, Span span) {
    if (is_unsynced != kKnown) hazards_->push_back({kind, is_unsynced, &variable, span, procedure_->caller});
  }

  // Expressions

  Fact is_data(Variable& variable) {
    return variable.is_global ? graph_->global(variable) : paths_[data_track(variable)];
  }

  Fact walk(Expr& expr) {
    ++graph_->parts;
    if (expr.kind == Expr::Kind::fn) return walk_fn(expr);
    if (expr.kind == Expr::Kind::range) return walk_range(expr);
    Fact fact = kKnown;
    for (Expr& operand : expr.operands) fact = graph_->either(fact, walk(operand));
    if (expr.variable != nullptr)
      beware(Hazard::Kind::read, paths_[unsynced_track(*expr.variable)], *expr.variable, expr.span);
    if (expr.rank > 0) return kKnown;
    switch (expr.kind) {
      case Expr::Kind::variable: return mark(expr, is_data(*expr.variable));
      case Expr::Kind::index:
      case Expr::Kind::position: return kAlways;
      case Expr::Kind::builtin:
        if (expr.builtin == Builtin::random) fact = kAlways;
        return expr.builtin == Builtin::len ? kKnown : fact;
      default: return fact;
    }
  }

  Fact mark(Expr& variable, Fact fact) const {
    variable.is_foreign |= variable.variable->is_global && program_.spawns;
    return variable.is_data = fact;
  }

  // Returns whether the range's values are data. Where it ends is control, which is free.
  Fact walk_range(Expr& range) {
    const Fact first = walk(range.operands[0]);
    walk(range.operands[1]);
    return graph_->either(first, walk(range.operands[2]));
  }

  Fact walk_fn(Expr& call) {
    for (std::size_t k = 0; k < call.operands.size(); ++k) {
      const Fact argument = walk(call.operands[k]);
      for_each_variable(call.fn->parameters[k],
                        [&](const Variable& parameter) { paths_.set(data_track(parameter), argument); });
    }
    const Fact result = walk(call.fn->body);
    for (const Expr& pattern : call.fn->parameters)
      for_each_variable(pattern,
                        [&](const Variable& parameter) { paths_.set(data_track(parameter), kKnown); });
    return result;
  }

  void walk(std::vector<Expr>& exprs) {
    for (Expr& expr : exprs) walk(expr);
  }

  // Assignments

  void give(Variable& variable, Fact fact, Span span) {
    if (variable.rank > 0) return;
    const Reason reason = variable.level < level_ ? Reason::assigned_by_parfor : Reason::assigned;
    if (variable.is_global) {
      // Nobody knows what it holds while a spawned call may use it.
      fact = variable.level < level_ ? kAlways : graph_->either(fact, paths_[in_use_track(variable)]);
      graph_->connect(because_of(fact, reason, span), is_data(variable));
    } else if (variable.level == level_) {
      paths_.set(data_track(variable), because_of(fact, reason, span));
    }
  }

  void rename(Variable& array, Span span) {
    beware(Hazard::Kind::renaming, paths_[unsynced_track(array)], array, span);
    beware(Hazard::Kind::renaming, paths_[in_use_track(array)], array, span);
  }

  void walk_indices(Expr& target) {
    for_each_leaf(target, [&](Expr& leaf) {
      if (leaf.kind != Expr::Kind::variable) walk(leaf);
    });
  }

  void store(Expr& target, Fact fact) {
    for_each_leaf(target, [&](Expr& leaf) {
      if (leaf.kind != Expr::Kind::variable) return;
      Variable& variable = *leaf.variable;
      if (variable.rank > 0) return rename(variable, leaf.span);
      beware(Hazard::Kind::assignment, paths_[unsynced_track(variable)], variable, leaf.span);
      give(variable, fact, span_);
      mark(leaf, is_data(variable));
    });
  }

  void walk(Assign& assign) {
    std::vector<Fact> facts;
    facts.reserve(assign.values.size());
    for (Expr& value : assign.values) facts.push_back(walk(value));
    for (Expr& target : assign.targets) walk_indices(target);
    for (std::size_t k = 0; k < facts.size(); ++k) store(assign.targets[k], facts[k]);
  }

  void walk(Allocate& allocate) {
    for (NewArray& array : allocate.arrays) {
      walk(array.dimensions);
      if (array.variable != nullptr) rename(*array.variable, array.span);
    }
  }

  void walk(Input& input) {
    if (input.variable->rank > 0) return walk(input.dimensions);
    const Fact fact = because_of(kAlways, Reason::input, input.span);
    input.variable->is_global ? graph_->connect(fact, is_data(*input.variable))
                              : paths_.set(data_track(*input.variable), fact);
  }

  void walk(Fit& fit) {
    walk(fit.first);
    walk(fit.upper);
    for (Fit::Inverse& inverse : fit.inverses) walk(inverse.operand);
  }

  // Control

  void walk(Block& block) {
    for (Statement& statement : block) {
      ++graph_->parts;
      span_ = statement.span;
      std::visit([&](auto& action) { walk(action); }, statement.action);
    }
  }

  // The tracks that a block can make true, other than those that end inside it.
  void find_changes(Block& block, bool is_in_scope, std::vector<Track>& changed) {
    const auto add_data = [&](const Variable& variable) {
      if (variable.level == level_ && variable.rank == 0) changed.push_back(data_track(variable));
    };
    for (Statement& statement : block) {
      if (const auto* assign = std::get_if<Assign>(&statement.action)) {
        for (const Expr& target : assign->targets) for_each_variable(target, add_data);
      } else if (const auto* spawn = std::get_if<Spawn>(&statement.action)) {
        if (spawn->target) for_each_variable(*spawn->target, add_data);
        for (const Track track : is_in_scope ? enrol(*spawn) : std::vector<Track>()) changed.push_back(track);
      }
      const bool stays_in_scope = is_in_scope && !std::holds_alternative<Parfor>(statement.action);
      for (Block* inner : blocks_of(statement)) find_changes(*inner, stays_in_scope, changed);
    }
  }

  void walk_loop(Block& body, const Paths::Walk& test, const Paths::Walk& turn) {
    std::vector<Track> changed;
    find_changes(body, true, changed);
    paths_.loop(*graph_, changed, test, turn);
  }

  void walk(If& branch) {
    walk(branch.test);
    paths_.branch(
        *graph_, [&] { walk(branch.then.body); }, [&] { walk(branch.otherwise.body); });
  }

  void walk(While& loop) {
    const auto test = [&] {
      walk(loop.calls);
      walk(loop.test);
    };
    walk_loop(loop.body, test, [&] { walk(loop.body); });
  }

  void walk(For& loop) {
    const Fact index = walk(loop.range);
    const auto turn = [&] {
      give(*loop.index, index, loop.index->span);
      walk(loop.body);
    };
    walk_loop(
        loop.body, [] {}, turn);
  }

  void walk(Parfor& parfor) {
    for (Parfor::Range& range : parfor.ranges) ranges_[range.name] = walk(range.range);
    for (Parfor::Outer& outer : parfor.outer) {
      Variable& variable = *outer.variable;
      if (outer.assignment && !variable.is_global)
        paths_.set(data_track(variable), because_of(kAlways, Reason::assigned_by_parfor, *outer.assignment));
      outer.is_data = is_data(variable);
    }
    const Override inner(level_, level_ + 1);
    for (const Parfor::Axis& axis : parfor.axes) give(*axis.index, ranges_[axis.range], axis.index->span);
    walk_scope(parfor.scope);
  }

  void walk_scope(Scope& scope) {
    scopes_.emplace_back();
    walk(scope.body);
    Sync implied;
    walk(implied);
    scopes_.pop_back();
    for (const Variable* variable : scope.variables) paths_.set(data_track(*variable), kKnown);
  }

  void walk(Sync&) {
    for (const auto& [track, outside] : scopes_.back()) paths_.set(track, outside);
  }

  // Calls

  // Returns whether the result is data.
  Fact walk_procedure(Procedure& procedure) {
    const Override inside(procedure_, &procedure);
    const Override own_result(result_, graph_->add());
    const Override goes_on(paths_.has_ended, false);
    walk_scope(procedure.scope);
    return result_;
  }

  Fact walk_call(Call& call) {
    Procedure& callee = *call.callee;
    for (Expr& argument : call.arguments) call.are_data.push_back(walk(argument));
    if (!callee.is_routine) {
      for (std::size_t k = 0; k < call.are_data.size(); ++k)
        give(*callee.parameters[k], call.are_data[k], callee.parameters[k]->span);
      return walk_procedure(callee);
    }
    call.number = graph_->calls.size();
    FlowGraph::Call made{&callee, {}, graph_->add()};
    for (const Fact argument : call.are_data) {
      made.arguments.push_back(graph_->add());
      graph_->nodes.back().call = static_cast<std::uint32_t>(call.number);
      graph_->connect(argument, made.arguments.back());
    }
    if (graphs.try_emplace(&callee).second) waiting_routines_.push_back(&callee);
    return graph_->calls.emplace_back(std::move(made)).result;
  }

  void walk(Call& call) {
    const Fact result = walk_call(call);
    if (call.result != nullptr) give(*call.result, result, call.span);
  }

  // Returns the tracks that the spawn sets, which each `sync` in its scope now clears.
  std::vector<Track> enrol(const Spawn& spawn) {
    std::vector<Track> tracks;
    if (spawn.target)
      for_each_variable(*spawn.target,
                        [&](const Variable& target) { tracks.push_back(unsynced_track(target)); });
    for (const Variable* used : spawn.top_level_names) tracks.push_back(in_use_track(*used));
    for (const Track track : tracks) scopes_.back().try_emplace(track, paths_[track]);
    return tracks;
  }

  void walk(Spawn& spawn) {
    const Fact result = walk_call(spawn.call), unsynced = because_of(kAlways, Reason::assigned, span_);
    if (spawn.target) {
      walk_indices(*spawn.target);
      store(*spawn.target, result);
      for_each_variable(*spawn.target, [&](Variable& target) {
        if (target.is_global) give(target, kAlways, span_);
      });
    }
    for (const Track track : enrol(spawn)) paths_.set(track, unsynced);
  }

  void walk(Return& exit) {
    if (exit.value) graph_->connect(walk(*exit.value), result_);
    paths_.has_ended = true;
  }

  void walk(Phase& phase) {
    walk(phase.name);
    walk(phase.body);
  }
  void walk(Constant& constant) { walk(constant.value); }
  void walk(Assert& assertion) { walk(assertion.test); }
  void walk(Print& print) { walk(print.pieces); }
  static void walk(RequireEqualLengths&) {}

  Program& program_;
  Paths paths_;
  FlowGraph* graph_ = nullptr;
  std::vector<Hazard>* hazards_ = nullptr;
  std::vector<Procedure*> waiting_routines_;
  std::vector<Spawned> scopes_;
  std::map<const Variable*, Fact> ranges_;  // whether the indices of a parfor's range are data
  Procedure* procedure_ = &program_.top;
  Fact result_ = kKnown;
  int level_ = 0;
  Span span_;
};

// A variable that two calls may assign in either order moves to a cell, where the run finds any race.
void heed(const Hazard& hazard, Span spawn, Errors& errors) {
  Variable& variable = *hazard.variable;
  if (hazard.kind == Hazard::Kind::assignment) return void(variable.is_cell = true);
  const char* message = hazard.kind == Hazard::Kind::read
                            ? "`{}` is read before its spawned call is sure to have finished"
                            : "`{}` is given another array while a spawned call may still use that name";
  errors.report({.code = "unsynced-read",
                 .message = fmt::format(fmt::runtime(message), variable.name),
                 .labels = {{hazard.span, ""}, {spawn, "it is spawned here"}},
                 .help = "put `sync` before this line"},
                hazard.caller);
}

}  // namespace

void analyse_flow(Program& program, Errors& errors) {
  FlowWalk walk(program);
  walk.run();
  solve(program, walk.graphs);
  for (const Variant& variant : program.variants) {
    for (const Hazard& hazard : walk.hazards[variant.procedure]) {
      if (variant.holds(hazard.is_unsynced)) heed(hazard, variant.origins[hazard.is_unsynced]->span, errors);
    }
  }
}

}  // namespace pram::checked
