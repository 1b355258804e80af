// Which names a place can see, and what using a variable there shows about it.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

// Each call has a procedure of its own, so these bound the program as it is with every call written out.
constexpr int kMostDepth = 1200;
constexpr std::int64_t kMostParts = 1'000'000;

// Tells the parfor that the variable's owner started.
void note_outer_use(Resolver& resolver, Variable& variable, Span span, bool is_assigned) {
  if (resolver.parfors.empty() || variable.level < resolver.parfors[0]->outer_level) return;
  OpenParfor& open = *resolver.parfors[variable.level - resolver.parfors[0]->outer_level];
  std::vector<Parfor::Outer>& outer = open.parfor->outer;
  const auto [entry, is_new] = open.positions.try_emplace(&variable, outer.size());
  if (is_new) outer.push_back({&variable});
  if (is_assigned && !outer[entry->second].assignment) outer[entry->second].assignment = span;
}

}  // namespace

Override<int> descend(Resolver& resolver, Span span) {
  if (resolver.depth >= kMostDepth || ++resolver.parts > kMostParts) {
    refuse("limit", span.file == kNoFile ? Span{} : span,
           resolver.depth >= kMostDepth
               ? fmt::format("with its calls written out, this program nests more than {} deep", kMostDepth)
               : fmt::format("with its calls written out, this program has more than {} parts", kMostParts),
           "calls of procedures that are not recursive, and of fns, are expanded in place; use a loop");
  }
  return {resolver.depth, resolver.depth + 1};
}

// The procedures and fns of the program's own file see the header, and the procedures its arrays too.
Name* find_name(const Resolver& resolver, const std::string& text) {
  if (Name* local = resolver.fn == nullptr ? resolver.names().find(text) : nullptr) return local;
  if (resolver.file() != 0) return nullptr;
  return resolver.top.names.find(text, [](const Name* name) {
    const Variable* variable = name->variable;
    return variable == nullptr ||
           (variable->level == 0 && (variable->role != Variable::Role::local || variable->rank > 0));
  });
}

// In a procedure, assigning to the name of a constant or a top-level array makes a new variable.
Name* find_assignable(const Resolver& resolver, const std::string& text) {
  if (Name* local = resolver.names().find(text)) return local;
  Name* global = find_name(resolver, text);
  const bool is_header_scalar =
      global != nullptr && !global->is_doubtful() && global->variable->is_in_header() && !global->is_array();
  return is_header_scalar ? global : nullptr;
}

std::optional<Function> find_function(const Resolver& resolver, const std::string& text) {
  if (may_be_function(resolver, text)) return std::nullopt;
  const Name* local = resolver.fn == nullptr ? resolver.names().find(text) : nullptr;
  if (local != nullptr && local->function) return local->function;
  const int file = resolver.file();
  if (const Definition* definition = file == kNoFile ? nullptr : resolver.modules.find(file, text)) {
    return definition->fn != nullptr ? std::optional(Function{definition->fn, definition->file})
                                     : std::nullopt;
  }
  const BuiltinFunction* builtin = find_builtin(text);
  return builtin != nullptr ? std::optional(Function{.builtin = builtin}) : std::nullopt;
}

const Definition* find_procedure(const Resolver& resolver, const ast::Expr& call) {
  if (!is(call, ast::Expr::Kind::call)) return nullptr;
  const Definition* definition = resolver.modules.find(resolver.activation->file, call.name);
  const bool is_procedure = definition != nullptr && definition->proc != nullptr;
  return is_procedure && !find_function(resolver, call.name) ? definition : nullptr;
}

bool may_be_function(const Resolver& resolver, const std::string& text) {
  const Name* local = resolver.fn == nullptr ? resolver.names().find(text) : nullptr;
  return local != nullptr && local->is_doubtful();
}

Variable& new_variable(Resolver& resolver, const std::string& name, Span span, std::size_t rank) {
  std::deque<Variable>& variables = resolver.program.variables;
  variables.push_back(
      {.name = name, .span = span, .number = variables.size(), .rank = rank, .level = resolver.level});
  resolver.scope->variables.push_back(&variables.back());
  return variables.back();
}

Name& declare(Resolver& resolver, const std::string& text, Span span, std::size_t rank) {
  return resolver.names().add({text, span, &new_variable(resolver, text, span, rank)});
}

Expr refer_to(Resolver& resolver, Variable& variable, Span span, bool is_assigned) {
  const bool is_outer = variable.level < resolver.level;
  variable.is_mutable |= is_assigned;
  if (is_outer && variable.rank == 0 && variable.role != Variable::Role::constant) {
    note_outer_use(resolver, variable, span, is_assigned);
  }
  return {.kind = Expr::Kind::variable,
          .span = span,
          .variable = &variable,
          .rank = variable.rank,
          .is_foreign = is_outer};
}

Expr refer_to(Resolver& resolver, const Name& name, Span span, bool is_assigned) {
  if (name.variable == nullptr) return {Expr::Kind::doubtful, span};
  Variable& variable = *name.variable;
  const bool is_own = resolver.fn == nullptr && resolver.names().find(name.text) == &name;
  if (!(is_own ? resolver.names() : resolver.top.names).is_open(name.block)) {
    variable.is_mutable = variable.may_be_unassigned = true;
  }
  if (!is_own && variable.is_in_header() && variable.rank == 0) variable.is_global = variable.is_cell = true;
  if (!is_own && (variable.rank > 0 || variable.is_global) && resolver.used_by_spawn != nullptr)
    resolver.used_by_spawn->push_back(&variable);
  return refer_to(resolver, variable, span, is_assigned);
}

}  // namespace pram::checked
