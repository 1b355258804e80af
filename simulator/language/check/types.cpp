#include "simulator/language/check/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

#include "simulator/language/check/type_rules.hpp"
#include "simulator/text/refusal.hpp"
#include "simulator/text/words.hpp"

namespace pram::checked {
namespace {

class Inference {
 public:
  Inference(Program& program, const Signature& signature)
      : program_(program),
        signature_(signature),
        rules_([this](const Variable& variable) { return type_of(variable); }),
        leaders_(program.variables.size()),
        readers_(program.variables.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  void run(Errors& errors) {
    for (HeaderLine& line : program_.header) add_site(line, program_.top);
    add_sites(program_.top.scope.body, program_.top);
    for (; !pending_.empty(); pending_.pop()) visit_site(pending_.front(), errors);
    for (Variable& variable : program_.variables) variable.type = leader_of(variable).type;
    for (Site& site : sites_) {
      if (site.error) errors.report(std::move(*site.error), site.procedure->caller);
    }
  }

 private:
  // A statement, without the blocks inside it.
  struct Site {
    std::function<void()> infer;
    Span span;
    Procedure* procedure;
    bool is_pending = true;
    std::optional<Diagnostic> error;
  };

  template <class Line>
  void add_site(Line& line, Procedure& procedure) {
    pending_.push(sites_.size());
    sites_.push_back({[this, &line] { std::visit([&](auto& action) { infer(action); }, line.action); },
                      line.span, &procedure});
  }

  // In the order of a run, so that most types are right the first time.
  void add_sites(Block& block, Procedure& procedure) {
    for (Statement& statement : block) {
      add_site(statement, procedure);
      for (Block* inner : blocks_of(statement)) add_sites(*inner, procedure);
      auto* spawn = std::get_if<Spawn>(&statement.action);
      Call* call = spawn != nullptr ? &spawn->call : std::get_if<Call>(&statement.action);
      if (call != nullptr && entered_.insert(call->callee).second)
        add_sites(call->callee->scope.body, *call->callee);
    }
  }

  void visit_site(std::size_t number, Errors& errors) {
    current_ = number;
    Site& site = sites_[number];
    site.is_pending = false;
    site.error.reset();
    try {
      site.infer();
    } catch (const Refusal& refusal) {
      if (refusal.diagnostic.code == "limit") errors.report(refusal.diagnostic);
      site.error = refusal.diagnostic;
    }
  }

  // Names for the same array form a group, whose leader has the type.
  Variable& leader_of(const Variable& variable) {
    std::size_t number = variable.number;
    while (leaders_[number] != number) number = leaders_[number] = leaders_[leaders_[number]];
    return program_.variables[number];
  }

  const Type& type_of(const Variable& variable) {
    const Variable& leader = leader_of(variable);
    std::vector<std::size_t>& readers = readers_[leader.number];
    if (readers.empty() || readers.back() != current_) readers.push_back(current_);
    return leader.type;
  }

  void wake_readers(const Variable& leader) {
    for (const std::size_t reader : std::exchange(readers_[leader.number], {})) {
      if (!std::exchange(sites_[reader].is_pending, true)) pending_.push(reader);
    }
  }

  void widen(const Variable& holder, const Type& type, Span span) {
    Variable& leader = leader_of(holder);
    const std::optional<Type> wider = widest(leader.type, type);
    if (!wider) {
      refuse("tuple-shape", span,
             fmt::format("{} is given {} here, and {} elsewhere",
                         holder.role == Variable::Role::result ? "the result" : "`" + holder.name + "`",
                         describe(type), describe(type_of(holder))),
             "everything stored in one variable or array must have the same shape");
    }
    if (!(*wider == leader.type)) {
      leader.type = *wider;
      wake_readers(leader);
    }
    rules_.require_convertible(type, type_of(holder), span);
  }

  void give(const Variable& holder, const Expr& value, Span span) {
    widen(holder, value.type, span);
    if (value.rank == 0) return;
    Variable &kept = leader_of(holder), &merged = leader_of(*value.variable);
    if (&kept == &merged) return;
    if (!(kept.type == merged.type)) wake_readers(merged);
    std::vector<std::size_t>&all = readers_[kept.number], &more = readers_[merged.number];
    if (all.size() < more.size()) all.swap(more);
    all.insert(all.end(), more.begin(), more.end());
    more = {};
    leaders_[merged.number] = kept.number;
  }

  void store(Expr& target, const Type& type) {
    if (target.kind == Expr::Kind::tuple) return store_fields(target, type);
    rules_.infer(target);
    if (target.kind == Expr::Kind::doubtful) return;
    widen(*target.variable, type, target.span);
    const std::vector<Scalar> leaves = target.type.leaves();
    const bool is_in_memory =
        target.kind != Expr::Kind::variable || target.is_foreign || target.variable->is_cell;
    if (signature_.combines_writes && is_in_memory &&
        std::count(leaves.begin(), leaves.end(), Scalar::symbol) > 0) {
      refuse("inspects-data", target.span,
             "this machine combines writes by arithmetic, and a symbolic value has no number");
    }
  }

  void store_fields(Expr& targets, const Type& type) {
    if (!type.is_unknown() && type.fields.size() != targets.operands.size()) {
      refuse(type.scalar == Scalar::symbol ? "inspects-data" : "tuple-shape", sites_[current_].span,
             fmt::format("there are {} targets here, and {} to fill them", targets.operands.size(),
                         counted(std::max<Word>(static_cast<Word>(type.fields.size()), 1), "value")),
             "give each target a value, as in `a, b := 0, 0`");
    }
    for (std::size_t k = 0; k < targets.operands.size(); ++k) store(targets.operands[k], field_of(type, k));
  }

  void assign(Expr& target, const Expr& value) {
    store(target, value.type);
    if (target.rank > 0) give(*target.variable, value, target.span);
  }

  Expr result_of(const Call& call) {
    Variable* result = call.callee->result;
    return {.kind = Expr::Kind::variable, .variable = result, .rank = result->rank, .type = type_of(*result)};
  }

  void give_integers(Variable* variable) {
    if (variable != nullptr) widen(*variable, {Scalar::integer}, variable->span);
  }

  void infer(Assign& action) {
    for (Expr& value : action.values) rules_.infer(value);
    for (std::size_t k = 0; k < action.values.size(); ++k) assign(action.targets[k], action.values[k]);
  }

  void infer(NewArray& array) {
    for (Expr& dimension : array.dimensions) rules_.infer_number(dimension);
  }

  void infer(Allocate& action) {
    for (NewArray& array : action.arrays) infer(array);
  }

  void infer(Input& input) {
    infer(static_cast<NewArray&>(input));
    const auto given = signature_.given.find(input.variable->name);
    if (input.is_symbolic || given != signature_.given.end())
      widen(*input.variable, input.is_symbolic ? Type{Scalar::symbol} : given->second, input.span);
  }

  void infer(Constant& constant) {
    Type type{Scalar::integer};
    if (constant.source == Constant::Source::option) type = signature_.given.at(constant.variable->name);
    if (constant.source == Constant::Source::default_) type = rules_.infer(constant.value);
    widen(*constant.variable, type, constant.variable->span);
  }

  void infer(Fit& fit) {
    give_integers(fit.first_name);
    give_integers(fit.size);
    rules_.infer_number(fit.first);
    rules_.infer_number(fit.upper);
    for (Fit::Inverse& inverse : fit.inverses) rules_.infer_number(inverse.operand);
  }

  void infer(For& loop) {
    give_integers(loop.index);
    rules_.infer(loop.range);
  }

  void infer(Parfor& parfor) {
    for (const Parfor::Axis& axis : parfor.axes) give_integers(axis.index);
    for (Parfor::Range& range : parfor.ranges) rules_.infer(range.range);
  }

  void infer(Call& call) {
    for (std::size_t k = 0; k < call.arguments.size(); ++k) {
      rules_.infer(call.arguments[k]);
      give(*call.callee->parameters[k], call.arguments[k], call.arguments[k].span);
    }
    if (call.result != nullptr) give(*call.result, result_of(call), call.span);
  }

  void infer(Spawn& spawn) {
    infer(spawn.call);
    if (spawn.target) assign(*spawn.target, result_of(spawn.call));
  }

  void infer(Return& exit) {
    if (!exit.value) return;
    rules_.infer(*exit.value);
    give(*sites_[current_].procedure->result, *exit.value, exit.value->span);
  }

  void infer(std::vector<Expr>& exprs) {
    for (Expr& expr : exprs) rules_.infer(expr);
  }
  void infer(Phase& phase) { infer(phase.name); }
  void infer(Print& print) { infer(print.pieces); }
  void infer(RequireEqualLengths& slices) { infer(slices.arrays); }
  void infer(If& branch) { rules_.infer_number(branch.test); }
  void infer(While& loop) { rules_.infer_number(loop.test); }
  void infer(Assert& assertion) { rules_.infer_number(assertion.test); }
  static void infer(Sync&) {}

  Program& program_;
  const Signature& signature_;
  TypeRules rules_;
  std::vector<std::size_t> leaders_;
  std::vector<std::vector<std::size_t>> readers_;  // by leader: the sites that have seen its present type
  std::vector<Site> sites_;
  std::set<const Procedure*> entered_;
  std::queue<std::size_t> pending_;
  std::size_t current_ = 0;
};

}  // namespace

void infer_types(Program& program, const Signature& signature, Errors& errors) {
  Inference(program, signature).run(errors);
}

}  // namespace pram::checked
