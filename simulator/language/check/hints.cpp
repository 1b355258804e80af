// What to say of a name that is not defined.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::checked {
namespace {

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

// The nearest come first.
std::vector<std::string> visible_names(const Resolver& resolver) {
  std::vector<std::string> names{"identity"};
  for (const BuiltinFunction& function : kBuiltinFunctions) names.emplace_back(function.name);
  for (const BuiltinConstant& constant : kBuiltinConstants) names.emplace_back(constant.name);
  for (const Names* level : {&std::as_const(resolver.names()), &resolver.top.names}) {
    for (const Name& name : level->all()) {
      if (find_name(resolver, name.text) != nullptr) names.push_back(name.text);
    }
  }
  if (resolver.fn != nullptr) {
    for (const Variable* parameter : resolver.fn->parameters) names.push_back(parameter->name);
  }
  for (const auto& entry : resolver.modules.visible[std::max(resolver.file(), 0)])
    names.push_back(entry.first);
  std::reverse(names.begin(), names.end());
  return names;
}

std::string how_to_define(const ast::Expr& expr) {
  if (is(expr, ast::Expr::Kind::call))
    return "define it with `proc` or `fn`, or `use` the library program that has it (see `pram list`)";
  if (is(expr, ast::Expr::Kind::index))
    return fmt::format("declare it first: `array {0}[n]`, `input {0}[n]` or `output {0}[n]`", expr.name);
  return fmt::format("give it a value first, or declare it: `param {} = 8`", expr.name);
}

}  // namespace

void refuse_unknown(const Resolver& resolver, const ast::Expr& expr) {
  const std::string& name = expr.name;
  const bool is_call = is(expr, ast::Expr::Kind::call);
  const Definition* definition = resolver.activation->definition();
  const ast::Block& body = definition != nullptr ? definition->proc->body : resolver.modules.main().body;
  std::string help = resolver.fn != nullptr || is_call ? "" : scope_hint(body, name, expr.span);
  if (help.empty() && resolver.top.names.find(name) != nullptr)
    help = fmt::format("the top level's `{}` is not visible here; pass it as an argument", name);
  if (help.empty()) help = foreign_hint(is_call ? name + "()" : name);
  if (help.empty()) help = suggestion(name, visible_names(resolver), how_to_define(expr));
  refuse("unknown-name", expr.span, fmt::format("`{}` is not defined here", name), help);
}

}  // namespace pram::checked
