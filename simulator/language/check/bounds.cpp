// Ranges, the bounds of new arrays, and the bounds that a parameter or an input declares.
#include <fmt/format.h>

#include "simulator/language/check/resolver.hpp"

namespace pram::checked {
namespace {

bool is_omitted(const ast::Expr& expr) { return is(expr, ast::Expr::Kind::omitted); }

// Whether it is made of sizes and constants alone, with a size among them.
bool is_over_sizes(const Resolver& resolver, const ast::Expr& expr, bool& has_size) {
  if (is(expr, ast::Expr::Kind::call) && expr.name == "len") return has_size = true;
  if (is(expr, ast::Expr::Kind::index) || resolver.activation->call_results.count(&expr) > 0) return false;
  if (is(expr, ast::Expr::Kind::call) && expr.name == "random") return false;
  if (const Name* name = is(expr, ast::Expr::Kind::name) ? find_name(resolver, expr.name) : nullptr) {
    has_size |= name->is_size;
    return name->is_size || (name->variable != nullptr && name->variable->role == Variable::Role::constant);
  }
  return std::all_of(expr.operands.begin(), expr.operands.end(),
                     [&](const ast::Expr& operand) { return is_over_sizes(resolver, operand, has_size); });
}

// As in -n and 1 - n, from which a range does count up to 0.
bool is_negative(const ast::Expr& expr) {
  if (is(expr, ast::Expr::Kind::unary)) return expr.operators[0] == Operator::negate;
  if (!is(expr, ast::Expr::Kind::binary)) return false;
  const ast::Expr& left = expr.operands[0];
  return is_negative(left) || (is_binary(expr, Operator::subtract) && is(left, ast::Expr::Kind::integer));
}

// Some books count down with `lg n to 0`, and in others that is empty.
void require_clear_direction(const Resolver& resolver, const ast::Expr& range) {
  const ast::Expr &first = range.operands[0], &last = range.operands[1];
  if (range.downward || !is_omitted(range.operands[2]) || is_negative(first)) return;
  if (!is(last, ast::Expr::Kind::integer) || (last.integer != 0 && last.integer != 1)) return;
  bool has_size = false;
  if (!is_over_sizes(resolver, first, has_size) || !has_size) return;
  refuse("not-allowed", range.span, "a range counts up, so this one is empty for all but the smallest sizes",
         fmt::format(
             "to count down, write `{0} downto {1}`; if it is meant to count up, write `{0} .. {1} by 1`",
             resolver.modules.text(first.span), last.integer));
}

bool has_new_name(const Resolver& resolver, const ast::Expr& expr) {
  return any_expression(expr, [&](const ast::Expr& part) {
    return is(part, ast::Expr::Kind::name) && resolver.names().find(part.name) == nullptr;
  });
}

// Takes the outermost operation off a bound that holds a new name, and returns what is left.
const ast::Expr& undo_operation(Resolver& resolver, const ast::Expr& bound, Fit& fit) {
  using Kind = Fit::Inverse::Kind;
  if (is_binary(bound, Operator::power) && is(bound.operands[0], ast::Expr::Kind::integer) &&
      bound.operands[0].integer == 2) {
    fit.inverses.push_back({Kind::lg, {}});
    return bound.operands[1];
  }
  const bool adds = is_binary(bound, Operator::add), subtracts = is_binary(bound, Operator::subtract);
  const bool is_linear = adds || subtracts || is_binary(bound, Operator::multiply);
  if (!is_linear ||
      (has_new_name(resolver, bound.operands[0]) && has_new_name(resolver, bound.operands[1]))) {
    refuse("not-allowed", bound.span,
           "the new name in these bounds cannot be worked out from the array's length",
           "use one new name, as in `A[n]`, `A[1..n]` or `A[2*n + 1]`");
  }
  const std::size_t open = has_new_name(resolver, bound.operands[0]) ? 0 : 1;
  Kind kind = adds ? Kind::subtract : Kind::divide;
  if (subtracts) kind = open == 0 ? Kind::add : Kind::subtract_from;
  fit.inverses.push_back({kind, resolve_value(resolver, bound.operands[1 - open])});
  return bound.operands[open];
}

}  // namespace

Expr resolve_range(Resolver& resolver, const ast::Expr& range, bool may_omit_ends) {
  if (!may_omit_ends && (is_omitted(range.operands[0]) || is_omitted(range.operands[1])))
    refuse("not-allowed", range.span, "this range needs both of its ends");
  Expr resolved{.kind = Expr::Kind::range,
                .span = range.span,
                .op = range.downward ? Operator::subtract : Operator::add};
  for (const ast::Expr& part : range.operands)
    resolved.operands.push_back(is_omitted(part) ? Expr{} : resolve_value(resolver, part));
  require_clear_direction(resolver, range);
  return resolved;
}

std::vector<Expr> resolve_dimensions(Resolver& resolver, const ast::Declaration& declaration) {
  if (declaration.dimensions.empty() || declaration.dimensions.size() > kMostDimensions) {
    refuse("not-allowed", declaration.span,
           fmt::format("an array has from 1 to {} dimensions", kMostDimensions));
  }
  std::vector<Expr> dimensions;
  dimensions.reserve(declaration.dimensions.size());
  for (const ast::Expr& bounds : declaration.dimensions) {
    dimensions.push_back(is(bounds, ast::Expr::Kind::range) ? resolve_range(resolver, bounds)
                                                            : resolve_value(resolver, bounds));
  }
  return dimensions;
}

Fit resolve_fit(Resolver& resolver, const ast::Declaration& declaration, std::size_t dimension,
                const DeclareSize& declare_size) {
  const ast::Expr* upper = &declaration.dimensions[dimension];
  Fit fit{.dimension = dimension,
          .declaration = resolver.modules.text(declaration.span),
          .is_length = !is(*upper, ast::Expr::Kind::range)};
  if (!fit.is_length) {
    const ast::Expr& first = upper->operands[0];
    if (is(first, ast::Expr::Kind::name) && has_new_name(resolver, first)) {
      fit.first_name = declare_size(first);
      resolver.names().find(first.name)->is_size = false;
    }
    if (!is_omitted(first)) fit.first = resolve_value(resolver, first);
    upper = &upper->operands[1];
  }
  if (has_new_name(resolver, *upper)) {
    while (!is(*upper, ast::Expr::Kind::name)) upper = &undo_operation(resolver, *upper, fit);
    fit.size = declare_size(*upper);
  } else if (!is_omitted(*upper)) {
    fit.upper = resolve_value(resolver, *upper);
  }
  return fit;
}

}  // namespace pram::checked
