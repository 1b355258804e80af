// Variables: finding them, giving them values, and whether they are known, data or shared.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

using Role = Variable::Role;

template <class Test>
Variable* last_variable(const Instance& instance, Test test) {
  const auto found = std::find_if(instance.variables.rbegin(), instance.variables.rend(),
                                  [&](const auto& variable) { return test(*variable); });
  return found == instance.variables.rend() ? nullptr : found->get();
}

bool assigns(const ast::Stmt& stmt, const std::string& name) {
  const auto is_name = [&](const ast::Expr& expr) {
    return is(expr, ast::Expr::Kind::name) && expr.name == name;
  };
  return std::any_of(stmt.targets.begin(), stmt.targets.end(), [&](const ast::Expr& target) {
    return !is(target, ast::Expr::Kind::index) && any_expression(target, is_name);
  });
}

// What this language has in place of a name that others build in.
std::string foreign_hint(const std::string& name) {
  static const std::pair<std::string_view, const char*> hints[] = {
      {" log2() log_2() ld() ", "the logarithm to base 2 is `lg(x)`"},
      {" pow() power() exp2() ", "a power is written `a^b`"},
      {" length() size() ", "the length of an array is `len(A)`"},
      {" ceiling() int() round() trunc() ", "round with `floor(x)` or `ceil(x)`"},
      {" infinity Infinity INFINITY INT_MAX ", "write `inf`"},
      {" null NULL None nullptr ", "a link that leads nowhere is `nil`"},
      {" rand() randint() ", "write `random(lo, hi)`"},
      {" odd() even() ", "test the remainder, as in `i mod 2 == 0`"},
      {" sum() ", "adding up an array takes an algorithm: see `pram show reduce`"},
  };
  for (const auto& [names, hint] : hints) {
    if (names.find(fmt::format(" {} ", name)) != std::string_view::npos) return hint;
  }
  return {};
}

// Why a name that the text does give a value is not known at `span`.
std::string scope_hint(const ast::Block& body, const std::string& name, Span span) {
  std::string hint;
  any_statement(body, [&](const ast::Stmt& stmt) {
    const auto has_name = [&](const auto& part) { return part.name == name; };
    if (std::any_of(stmt.loops.begin(), stmt.loops.end(), has_name)) {
      hint = fmt::format("`{}` is the index of the loop on line {}, and exists only inside it", name,
                         stmt.span.line);
    } else if (assigns(stmt, name) || std::any_of(stmt.arrays.begin(), stmt.arrays.end(), has_name)) {
      hint =
          stmt.span.line >= span.line
              ? fmt::format("`{0}` first gets a value on line {1}; give it one before this, as in `{0} := 0`",
                            name, stmt.span.line)
              : fmt::format(
                    "the `{}` of line {} is private to the processors of its parfor; to keep their "
                    "values, store them in an array",
                    name, stmt.span.line);
    }
    return !hint.empty();
  });
  return hint;
}

}  // namespace

Variable* Lowering::find_local(const std::string& name) {
  return last_variable(*instance_, [&](const Variable& variable) { return variable.name == name; });
}

// The procedures and fns of the program's own file see the header, and the procedures its arrays too.
Variable* Lowering::find(const std::string& name) {
  if (Variable* local = fn_call_ == nullptr ? find_local(name) : nullptr) return local;
  if ((fn_call_ != nullptr ? fn_call_->file : instance_->file) != 0) return nullptr;
  return last_variable(top_, [&](const Variable& variable) {
    return variable.name == name && variable.level == 0 &&
           (variable.role != Role::local || variable.is_array());
  });
}

// In a procedure, assigning to the name of a constant or a top-level array makes a new variable.
Variable* Lowering::find_assignable(const std::string& name) {
  if (Variable* local = find_local(name)) return local;
  Variable* global = find(name);
  return global != nullptr && global->role == Role::header && !global->is_array() ? global : nullptr;
}

void Lowering::refuse_unknown(const Expr& expr) {
  const std::string& name = expr.name;
  const int file = fn_call_ != nullptr ? fn_call_->file : instance_->file;
  std::vector<std::string> names{"lg",  "floor",  "ceil", "sqrt",  "abs", "min", "max",
                                 "len", "random", "true", "false", "nil", "inf", "identity"};
  for (const Instance* instance : {instance_, &top_}) {
    for (const auto& variable : instance->variables) {
      if (!variable->name.empty() && find(variable->name) != nullptr) names.push_back(variable->name);
    }
  }
  for (std::size_t k = 0; fn_call_ != nullptr && k < fn_call_->arguments.size(); ++k)
    names.push_back(fn_call_->arguments[k].first);
  for (const auto& entry : modules_.visible[std::max(file, 0)]) names.push_back(entry.first);
  std::reverse(names.begin(), names.end());
  const Definition* definition = instance_->definition;
  std::string help =
      scope_hint(definition != nullptr ? definition->proc->body : modules_.main().body, name, expr.span);
  if (fn_call_ != nullptr || is(expr, Expr::Kind::call)) help.clear();
  const bool is_elsewhere =
      last_variable(top_, [&](const Variable& variable) { return variable.name == name; }) != nullptr;
  if (help.empty() && is_elsewhere)
    help = fmt::format("the top level's `{}` is not visible here; pass it as an argument", name);
  if (help.empty()) help = foreign_hint(is(expr, Expr::Kind::call) ? name + "()" : name);
  if (help.empty() && is(expr, Expr::Kind::call)) {
    help = suggestion(
        name, names,
        "define it with `proc` or `fn`, or `use` the library program that has it (see `pram list`)");
  } else if (help.empty() && is(expr, Expr::Kind::index)) {
    help =
        suggestion(name, names,
                   fmt::format("declare it first: `array {0}[n]`, `input {0}[n]` or `output {0}[n]`", name));
  } else if (help.empty()) {
    help = suggestion(name, names, fmt::format("give it a value first, or declare it: `param {} = 8`", name));
  }
  refuse("unknown-name", expr.span, fmt::format("`{}` is not defined here", name), help);
}

Variable& Lowering::add_variable(const std::string& name, const void* node, Span span) {
  constexpr std::size_t kMostVariables =
      10'000;  // each use of a name, and each branch, looks through them all
  if (instance_->variables.size() == kMostVariables) {
    refuse("limit", span,
           fmt::format("a procedure or the top level may have at most {} variables", kMostVariables),
           "keep the values in an array");
  }
  instance_->variables.push_back(std::make_unique<Variable>(Variable{.name = name,
                                                                     .entity = Term::unknown(),
                                                                     .facts = &facts(node),
                                                                     .span = span,
                                                                     .level = builder_.level(),
                                                                     .block = block_}));
  return *instance_->variables.back();
}

Variable& Lowering::declare(const std::string& name, const void* node, Span span, const Entity& value) {
  Variable& variable = add_variable(name, node, span);
  give(variable, value, true);
  return variable;
}

// A variable that is assigned once is just a name for its value: a constant stays one, and a line stays a
// line even when only some lanes are active.
void Lowering::give(Variable& variable, const Entity& value, bool is_first) {
  if (!is_first) knowledge_.learn(variable.facts->is_mutable);
  if (const Array* array = std::get_if<Array>(&value)) return give_array(variable, *array, is_first);
  if (std::holds_alternative<Function>(value)) return void(variable.entity = value);
  widen(*variable.facts, std::get<Term>(value).type,
        variable.name.empty() ? "the result" : "`" + variable.name + "`");
  const Term converted = numbers_.convert(std::get<Term>(value), variable.facts->type);
  variable.flow = {converted.is_data, false, builder_.place.span};
  const Term* old = std::get_if<Term>(&variable.entity);
  Term held = is_first || old == nullptr || !(old->type == converted.type) ? Term{converted.type, {}} : *old;
  for (std::size_t k = 0; k < converted.fields.size(); ++k) {
    if (k == held.fields.size())
      held.fields.push_back(variable.facts->is_mutable ? builder_.slot()
                                                       : builder_.keep(converted.fields[k]));
    if (variable.facts->is_mutable)
      builder_.emit(Opcode::assign, {.to = held.fields[k], .a = converted.fields[k]});
  }
  variable.entity = std::move(held);
}

void Lowering::give_array(Variable& variable, Array array, bool is_first) {
  if (!variable.facts->is_mutable) return void(variable.entity = kept(std::move(array)));
  const std::string holder = variable.name.empty() ? "the result" : "`" + variable.name + "`";
  unify(*variable.facts, *array.cells, holder);
  if (is_first || !variable.is_array()) {
    Array own{{}, array.dimensions, variable.facts};
    for (Ref* ref : own.refs()) *ref = builder_.slot(ref == &own.base);
    variable.entity = std::move(own);
  }
  const std::vector<Ref*> from = array.refs(), to = std::get<Array>(variable.entity).refs();
  if (from.size() != to.size()) {
    refuse("wrong-kind", builder_.place.span,
           fmt::format("{} is given arrays with different numbers of dimensions", holder));
  }
  for (std::size_t k = 0; k < from.size(); ++k) builder_.emit(Opcode::assign, {.to = *to[k], .a = *from[k]});
  variable.flow = {};
}

void Lowering::use(Variable& variable, Span span) {
  if (variable.is_doubtful) throw Refusal{};
  if (variable.flow.awaits_sync) {
    refuse("unsynced-read", span,
           fmt::format("`{}` is read before its spawned call is sure to have finished", variable.name),
           "put `sync` before this line", {{variable.flow.origin, "it is spawned here"}});
  }
  // A routine may run at any later time, when what the array's bounds were computed from has changed.
  const bool is_seen_later = variable.is_array() && variable.level == 0 && routine_depth_ > 0 &&
                             find_local(variable.name) != &variable;
  if (!is_block_open_[variable.block] || is_seen_later) knowledge_.learn(variable.facts->is_mutable);
  const bool is_from_outside = fn_call_ != nullptr || instance_ != &top_;
  if (variable.role == Role::header && !variable.is_array() && is_from_outside)
    knowledge_.learn(variable.facts->is_cell);
  if (variable.facts->is_cell && variable.facts->is_data) variable.flow.is_data = true;
}

Term Lowering::read(Variable& variable, Span span) {
  use(variable, span);
  at(span, Purpose::number, variable.name);
  if (variable.flow.is_data && variable.level < builder_.level()) share(variable, false);
  if (variable.cell) {
    Term value = read_cell(*variable.cell, *variable.facts, &variable);
    value.is_data = variable.flow.is_data;
    return value;
  }
  Term value = std::get<Term>(variable.entity);
  value.is_data = variable.flow.is_data;
  if (value.is_data && variable.level == builder_.level()) note_read(variable, value);
  return value;
}

// Whether another processor could be at the variable's cell in the same cycle.
bool Lowering::is_shared(const Variable& variable) const {
  return variable.flow.is_data &&
         (variable.level < builder_.level() || (variable.facts->is_cell && modules_.has_spawn));
}

// Tells the parfor that is started from the variable's frame to move it into a cell.
void Lowering::share(const Variable& variable, bool is_assigned) {
  for (const OpenParfor& parfor : parfors_) {
    if (parfor.outer_level != variable.level) continue;
    const auto [entry, is_new] = parfor.facts->is_assigned.try_emplace(variable.facts, false);
    knowledge_.has_grown |= is_new;
    if (is_assigned) knowledge_.learn(entry->second);
  }
}

Lowering::Flows Lowering::flows() const {
  Flows all;
  all.reserve(instance_->variables.size());
  for (const auto& variable : instance_->variables) all.push_back(variable->flow);
  return all;
}

void Lowering::restore_flows(const Flows& other) {
  for (std::size_t k = 0; k < other.size(); ++k) instance_->variables[k]->flow = other[k];
}

void Lowering::merge_flows(const Flows& other) {
  for (std::size_t k = 0; k < other.size(); ++k) instance_->variables[k]->flow.merge(other[k]);
}

}  // namespace pram::compiler
