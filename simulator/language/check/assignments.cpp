// Assignments of values and of slices, `swap`, and the naming of arrays.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

bool is_name(const ast::Expr& expr) { return is(expr, ast::Expr::Kind::name); }

Expr declare_target(Resolver& resolver, const std::string& text, Span span, std::size_t rank) {
  return refer_to(resolver, *declare(resolver, text, span, rank).variable, span);
}

// A `let` that hides a variable ends with its block. One in each arm of an `if` makes a single variable.
std::optional<Expr> declare_by_let(Resolver& resolver, const ast::Expr& target, std::size_t rank) {
  Names& names = resolver.names();
  const Name* same = names.find(target.name);
  if (same != nullptr && (same->block == names.block() || (same->is_let && !names.is_open(same->block))) &&
      (same->is_doubtful() || same->function || same->variable->level == resolver.level)) {
    return std::nullopt;
  }
  const bool hides = find_name(resolver, target.name) != nullptr;
  Name& name = declare(resolver, target.name, target.span, rank);
  name.is_let = true;
  if (hides) names.end_with_block(name);
  return refer_to(resolver, *name.variable, target.span);
}

Expr assign_variable(Resolver& resolver, const ast::Expr& target, bool is_let) {
  if (is_let) {
    if (std::optional<Expr> declared = declare_by_let(resolver, target, 0)) return *declared;
  }
  Name* name = find_assignable(resolver, target.name);
  if (name == nullptr) return declare_target(resolver, target.name, target.span, 0);
  if (name->function) {
    refuse("wrong-kind", target.span,
           fmt::format("`{}` is a function, so it cannot be given one value", target.name));
  }
  if (name->is_array()) {
    refuse("wrong-kind", target.span,
           fmt::format("`{}` is an array, so it cannot be given one value", target.name),
           fmt::format("`{0}[i] := ...` sets one cell, and `{0}[:] := ...` all of them", target.name));
  }
  if (!name->is_doubtful() && name->variable->role == Variable::Role::constant) {
    refuse("not-allowed", target.span,
           fmt::format("`{}` is a parameter, so it cannot be assigned", target.name),
           fmt::format("copy it into a variable, as in `m := {}`, and change that", target.name),
           {{name->span, "it is declared here"}});
  }
  name->is_assigned = true;
  name->is_size = false;
  return refer_to(resolver, *name, target.span, true);
}

// Only the cells are resolved: an index must not see a variable that this same statement makes.
Expr resolve_cells(Resolver& resolver, const ast::Expr& target) {
  if (is(target, ast::Expr::Kind::tuple)) {
    Expr tuple{Expr::Kind::tuple, target.span};
    for (const ast::Expr& part : target.operands) tuple.operands.push_back(resolve_cells(resolver, part));
    return tuple;
  }
  const bool is_walked = resolver.walked.count(&target) > 0;
  if (is_name(target) && !is_walked) return {};
  Expr cell =
      is_walked || is(target, ast::Expr::Kind::index) ? resolve_value_or_array(resolver, target) : Expr{};
  if (cell.kind == Expr::Kind::omitted || cell.rank > 0)
    refuse("wrong-kind", target.span, "this must be a variable, or one cell of an array");
  if (resolver.signature.only_processors_write && !resolver.is_in_processors) {
    refuse("not-allowed", target.span,
           "here, shared memory may be written only inside `parfor p in processors`",
           "the top level and other parfors never crash, so they may not do the work");
  }
  return cell;
}

void resolve_variables(Resolver& resolver, const ast::Expr& target, bool is_let, Expr& resolved) {
  if (resolved.kind == Expr::Kind::omitted) resolved = assign_variable(resolver, target, is_let);
  for (std::size_t k = 0; resolved.kind == Expr::Kind::tuple && k < resolved.operands.size(); ++k)
    resolve_variables(resolver, target.operands[k], is_let, resolved.operands[k]);
}

std::vector<Expr> resolve_each_target(Resolver& resolver, const std::vector<ast::Expr>& targets,
                                      bool is_let) {
  std::vector<Expr> resolved;
  resolved.reserve(targets.size());
  for (const ast::Expr& target : targets) resolved.push_back(resolve_cells(resolver, target));
  for (std::size_t k = 0; k < targets.size(); ++k)
    resolve_variables(resolver, targets[k], is_let, resolved[k]);
  return resolved;
}

Expr as_one(std::vector<Expr> parts, Span span) {
  return parts.size() == 1 ? std::move(parts[0]) : Expr{Expr::Kind::tuple, span, std::move(parts)};
}

void assign_values(Resolver& resolver, const ast::Stmt& stmt) {
  Assign assign;
  for (const ast::Expr& value : stmt.values) assign.values.push_back(resolve_value(resolver, value));
  if (is_name(stmt.targets[0]) && assign.values[0].kind == Expr::Kind::doubtful)
    doubt_targets(resolver, stmt);
  assign.targets = resolve_each_target(resolver, stmt.targets, stmt.is_let);
  if (assign.targets.size() != assign.values.size()) {
    assign.targets = {as_one(std::move(assign.targets), stmt.span)};
    assign.values = {as_one(std::move(assign.values), stmt.span)};
  }
  resolver.add(stmt.span, std::move(assign));
}

// The array that `len` measures, and the arguments of procedures, are not walked along.
void find_slices(const Resolver& resolver, const ast::Expr& expr, std::vector<const ast::Expr*>& found) {
  if (names_array(resolver, expr)) return found.push_back(&expr);
  if (is(expr, ast::Expr::Kind::call)) {
    const std::optional<Function> function = find_function(resolver, expr.name);
    if (!function || (function->builtin != nullptr && function->builtin->builtin == Builtin::len)) return;
  }
  for (const ast::Expr& operand : expr.operands) find_slices(resolver, operand, found);
}

// The header names each slice, and then a parfor starts a processor for each position in them.
void assign_slices(Resolver& resolver, const ast::Stmt& stmt, const std::vector<const ast::Expr*>& slices) {
  Assign header{Cost::header};
  for (const ast::Expr* slice : slices) {
    const Expr& array = header.values.emplace_back(resolve_value_or_array(resolver, *slice));
    if (array.kind == Expr::Kind::doubtful) return;
    if (array.rank != header.values[0].rank) {
      refuse("wrong-kind", slice->span,
             "the slices of one assignment must have the same number of dimensions");
    }
    header.targets.push_back(
        refer_to(resolver, new_variable(resolver, slice->name, slice->span, array.rank), slice->span));
  }
  const std::vector<Expr> views = header.targets;
  resolver.add(stmt.span, std::move(header));
  resolver.add(stmt.span, RequireEqualLengths{views});
  add_parfor(resolver, stmt.span, {}, [&](Parfor& parfor) {
    std::vector<Expr> positions;
    while (positions.size() < views[0].rank) {
      Variable& position = new_variable(resolver, "position", stmt.span);
      parfor.axes.push_back({&position, views[0].variable});
      positions.push_back(refer_to(resolver, position, stmt.span));
    }
    std::map<const ast::Expr*, Expr> cells;
    for (std::size_t k = 0; k < slices.size(); ++k)
      cells[slices[k]] = {Expr::Kind::position, slices[k]->span, positions, views[k].variable};
    const Override walking(resolver.walked, std::move(cells));
    assign_values(resolver, stmt);
  });
}

// Whether some part of it could be an array, for all that is known.
bool may_hide_array(const Resolver& resolver, const ast::Expr& expr) {
  return any_expression(expr, [&](const ast::Expr& part) {
    const auto result = resolver.activation->call_results.find(&part);
    if (result != resolver.activation->call_results.end()) return result->second == nullptr;
    const Name* name = is_name(part) ? find_name(resolver, part.name) : nullptr;
    return name != nullptr && name->is_doubtful();
  });
}

// Gives a name that exists to another array.
Expr rename(Resolver& resolver, Name& name, Span span, std::size_t rank) {
  if (name.is_doubtful()) return {Expr::Kind::doubtful, span};
  if (!name.is_array() && name.variable != nullptr && name.variable->role == Variable::Role::output) {
    resolver.hindsight.was_wrong |= resolver.hindsight.array_outputs.insert(name.text).second;
  }
  if (!name.is_array()) {
    refuse("wrong-kind", span,
           fmt::format("`{}` holds one value, so it cannot also name an array", name.text),
           "use another name", {{name.span, "it is first given a value here"}});
  }
  if (name.variable->level != resolver.level) {
    refuse("not-allowed", span,
           fmt::format("`{}` belongs to all the processors, so one of them cannot rename it", name.text),
           fmt::format("write `let {} := ...` for a name of this processor's own", name.text));
  }
  if (name.variable->rank != rank) {
    refuse("wrong-kind", span,
           fmt::format("`{}` is given arrays with different numbers of dimensions", name.text));
  }
  return refer_to(resolver, name, span, true);
}

Name& swapped_array(Resolver& resolver, const ast::Expr& expr) {
  if (!is_name(expr)) {
    refuse("wrong-kind", expr.span, "`swap` takes the names of two arrays",
           "slices are exchanged by `A[..], B[..] := B[..], A[..]`");
  }
  Name* name = find_name(resolver, expr.name);
  if (name == nullptr) refuse_unknown(resolver, expr);
  if (name->is_doubtful()) return *name;
  if (!name->is_array()) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is not an array", expr.name),
           "`swap` exchanges two arrays, or two values", {{name->span, "it is declared here"}});
  }
  if (resolver.is_in_routine && resolver.names().find(expr.name) == nullptr) {
    refuse("not-allowed", expr.span,
           fmt::format("a recursive or spawned procedure cannot swap the top level's `{}`", expr.name),
           "pass both arrays as arguments, and pass them on in the other order");
  }
  if (name->variable->level != resolver.level) {
    refuse("not-allowed", expr.span,
           fmt::format("`{}` belongs to all the processors, so one of them cannot swap it", expr.name),
           "swap the arrays after the parfor, once");
  }
  return *name;
}

}  // namespace

void resolve_assignment(Resolver& resolver, const ast::Stmt& stmt) {
  run_calls(resolver, stmt.values);
  run_calls(resolver, stmt.targets);
  const ast::Expr &first = stmt.targets[0], &value = stmt.values[0];
  const bool is_single = stmt.targets.size() == 1 && stmt.values.size() == 1 && is_name(first);
  if (is_single && is(value, ast::Expr::Kind::call) && names_array(resolver, value)) {
    Expr array = resolve_value_or_array(resolver, value);
    Expr target = name_array(resolver, first, array.rank, stmt.is_let);
    return resolver.add(stmt.span, Assign{Cost::step, {std::move(target)}, {std::move(array)}});
  }
  std::vector<const ast::Expr*> slices, sources;
  for (const ast::Expr& operand : stmt.values) find_slices(resolver, operand, sources);
  if (!sources.empty() && is_name(first) && may_hide_array(resolver, first)) return;
  // `B := A + 1` is `B[:] := A[:] + 1`.
  if (is_single && names_array(resolver, first) && !stmt.is_let) {
    if (!sources.empty()) slices = {&first};
    if (sources.empty() && may_hide_array(resolver, value)) return;
  }
  if (is_single && names_array(resolver, value) && slices.empty()) {
    refuse("wrong-kind", stmt.span,
           fmt::format("`{}` is not an array, so an array cannot be copied into it", first.name),
           fmt::format("declare it first, as in `array {}[n]`, or take one cell, as in `{}[i]`", first.name,
                       value.name));
  }
  for (const ast::Expr& target : stmt.targets) {
    if (!is_name(target)) find_slices(resolver, target, slices);
  }
  if (slices.empty()) return assign_values(resolver, stmt);
  slices.insert(slices.end(), sources.begin(), sources.end());
  assign_slices(resolver, stmt, slices);
}

void resolve_swap(Resolver& resolver, const ast::Stmt& stmt) {
  run_calls(resolver, stmt.values);
  const ast::Expr &left = stmt.values[0], &right = stmt.values[1];
  Assign assign;
  if (names_array(resolver, left) || names_array(resolver, right)) {
    Name &a = swapped_array(resolver, left), &b = swapped_array(resolver, right);
    if (a.is_doubtful() || b.is_doubtful()) return;
    assign.values = {refer_to(resolver, b, right.span), refer_to(resolver, a, left.span)};
    assign.targets = {rename(resolver, a, left.span, b.variable->rank),
                      rename(resolver, b, right.span, a.variable->rank)};
  } else {
    assign.values = {resolve_value(resolver, right), resolve_value(resolver, left)};
    assign.targets = resolve_each_target(resolver, stmt.values, false);
  }
  resolver.add(stmt.span, std::move(assign));
}

// Inside a parfor a new array hides one from outside.
void resolve_new_arrays(Resolver& resolver, const ast::Stmt& stmt) {
  for (const ast::Declaration& declaration : stmt.arrays) run_calls(resolver, declaration.dimensions);
  Allocate allocate;
  for (const ast::Declaration& declaration : stmt.arrays)
    allocate.arrays.push_back({nullptr, declaration.span, resolve_dimensions(resolver, declaration)});
  for (std::size_t k = 0; k < stmt.arrays.size(); ++k) {
    NewArray& array = allocate.arrays[k];
    Name* name = resolver.names().find(stmt.arrays[k].name);
    const bool is_own =
        name != nullptr && name->variable != nullptr && name->variable->level == resolver.level;
    const std::size_t rank = array.dimensions.size();
    array.variable = is_own ? rename(resolver, *name, array.span, rank).variable
                            : declare(resolver, stmt.arrays[k].name, array.span, rank).variable;
  }
  resolver.add(stmt.span, std::move(allocate));
}

Expr resolve_targets(Resolver& resolver, const ast::Stmt& stmt) {
  return as_one(resolve_each_target(resolver, stmt.targets, stmt.is_let), stmt.span);
}

Expr name_array(Resolver& resolver, const ast::Expr& target, std::size_t rank, bool is_let) {
  if (is_let) {
    if (std::optional<Expr> declared = declare_by_let(resolver, target, rank)) return *declared;
  }
  Name* name = find_assignable(resolver, target.name);
  return name == nullptr ? declare_target(resolver, target.name, target.span, rank)
                         : rename(resolver, *name, target.span, rank);
}

// What a statement would have made exists all the same, or every later use would be an error too.
void doubt_targets(Resolver& resolver, const ast::Stmt& stmt) {
  const auto doubt = [&](const std::string& text, Span span) {
    const Name* name = find_name(resolver, text);
    if (name == nullptr || !name->is_assigned) resolver.names().add({text, span});
  };
  for (const ast::Expr& target : stmt.targets) {
    any_expression(target, [&](const ast::Expr& part) {
      if (is_name(part) || is(part, ast::Expr::Kind::index)) doubt(part.name, part.span);
      return false;
    });
  }
  for (const ast::Declaration& array : stmt.arrays) doubt(array.name, array.span);
}

}  // namespace pram::checked
