#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <locale>
#include <sstream>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"

namespace pram::syntax {
namespace {

using ast::Expr;
using ast::Operator;
using Kind = Expr::Kind;

// From the loosest binding to the tightest.
enum Level : std::uint8_t {
  either,
  both,
  negation,
  comparing,
  bit_or,
  bit_xor,
  bit_and,
  shift,
  sum,
  product,
  sign
};

struct Infix {
  std::string_view spelling;
  Operator op;
  Level level;
};

constexpr Infix kInfixes[] = {
    {"+", Operator::add, sum},
    {"-", Operator::subtract, sum},
    {"⊕", Operator::combine, sum},
    {"*", Operator::multiply, product},
    {"/", Operator::divide, product},
    {"div", Operator::div, product},
    {"mod", Operator::mod, product},
    {"%", Operator::mod, product},
    {"<<", Operator::shift_left, shift},
    {">>", Operator::shift_right, shift},
    {"&", Operator::bit_and, bit_and},
    {"xor", Operator::bit_xor, bit_xor},
    {"|", Operator::bit_or, bit_or},
    {"==", Operator::equal, comparing},
    {"=", Operator::equal, comparing},
    {"!=", Operator::not_equal, comparing},
    {"<", Operator::less, comparing},
    {"<=", Operator::less_equal, comparing},
    {">", Operator::greater, comparing},
    {">=", Operator::greater_equal, comparing},
    {"and", Operator::logical_and, both},
    {"or", Operator::logical_or, either},
};

const Infix* infix_at(const Cursor& in) {
  const auto* found = std::find_if(std::begin(kInfixes), std::end(kInfixes),
                                   [&](const Infix& one) { return in.at(one.spelling); });
  return found == std::end(kInfixes) ? nullptr : found;
}

Expr operation(Cursor& in, int level);

Expr nested_operation(Cursor& in, int level) {
  Cursor::Depth depth(in);
  depth.nest();
  return operation(in, level);
}

Expr unary(const Cursor& in, Operator op, const Span& start, Expr operand) {
  Expr expr = node(in, Kind::unary, start, list_of(std::move(operand)));
  expr.operators = {op};
  return expr;
}

// The value of digits with an optional exponent, as in 1e9, if it is an integer of 64 bits.
std::optional<std::int64_t> integer_value(std::string_view text) {
  const char* const end = text.data() + text.size();
  std::int64_t value = 0;
  const auto digits = std::from_chars(text.data(), end, value);
  if (digits.ec != std::errc()) return std::nullopt;
  if (digits.ptr == end) return value;
  unsigned exponent = 0;
  if (*digits.ptr != 'e' || std::from_chars(digits.ptr + 1, end, exponent).ec != std::errc())
    return std::nullopt;
  for (; exponent > 0 && value != 0; --exponent) {
    if (__builtin_mul_overflow(value, 10, &value)) return std::nullopt;
  }
  return value;
}

double real_value(const Cursor& in, const Token& token) {
  if (token.text.find_first_of(".e") == std::string::npos) {
    fail(token.span, fmt::format("`{}` does not fit in a 64-bit integer", in.quote(token.span)),
         "the largest integer is 9223372036854775807; write `inf` for a value above all others");
  }
  std::istringstream stream(token.text);
  stream.imbue(std::locale::classic());
  double value = 0;
  if (stream >> value) return value;
  fail(token.span, fmt::format("`{}` does not fit in a 64-bit real", in.quote(token.span)),
       "write `inf` for a value above all others");
}

Expr number(Cursor& in) {
  const Token& token = in.next();
  if (in.previous().span.end == in.peek().span.begin && in.peek().is_name()) unexpected(in, "an operator");
  if (const auto value = integer_value(token.text)) {
    return {.kind = Kind::integer, .span = token.span, .integer = *value};
  }
  return {.kind = Kind::real, .span = token.span, .real = real_value(in, token)};
}

// group: '(' expression {',' expression} ')'
Expr group(Cursor& in) {
  const Token& opening = in.next();
  Cursor::Depth depth(in);
  depth.nest();
  std::vector<Expr> items = expressions(in);
  close_bracket(in, opening, ")");
  return items.size() == 1 ? std::move(items[0]) : node(in, Kind::tuple, opening.span, std::move(items));
}

// rounded: '⌊' expression '⌋' | '⌈' expression '⌉'
Expr rounded(Cursor& in, Operator op, std::string_view closing) {
  const Token& opening = in.next();
  Expr inside = nested_operation(in, either);
  close_bracket(in, opening, closing);
  return unary(in, op, opening.span, std::move(inside));
}

// conditional: 'if' expression 'then' expression {'elif' expression 'then' expression} 'else' expression
Expr conditional(Cursor& in) {
  constexpr auto kForm = "a choice inside an expression is written `if c then a else b`";
  struct Arm {
    Span start;
    Expr test, value;
  };
  std::vector<Arm> arms;
  in.next();
  do {
    Arm arm{in.previous().span, nested_operation(in, either), {}};
    if (!in.accept("then")) unexpected(in, "`then`", kForm);
    arm.value = nested_operation(in, either);
    arms.push_back(std::move(arm));
  } while (in.accept("elif") || in.accept_phrase({"else", "if"}));
  if (!in.accept("else")) unexpected(in, "`else`", kForm);
  Expr rest = nested_operation(in, either);
  for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
    rest = node(in, Kind::conditional, arm->start,
                list_of(std::move(arm->test), std::move(arm->value), std::move(rest)));
  }
  return rest;
}

// Textbooks write NIL, TRUE and LOG too.
std::string spelling_of_name(const Cursor& in, const Token& token) {
  const std::string lower = lower_case(token.text);
  const bool built_in = token.is_any({"true", "false", "nil", "inf", "identity"}) ||
                        (token.is_any({"lg", "log", "floor", "ceil"}) && !in.at("["));
  return built_in && !in.defines(token.text) && !in.defines(lower) ? lower : token.text;
}

// arguments: '(' [expression {',' expression}] ')'
std::vector<Expr> arguments(Cursor& in) {
  const Token& opening = in.next();
  Cursor::Depth depth(in);
  depth.nest();
  std::vector<Expr> items;
  if (!in.at(")")) items = expressions(in);
  close_bracket(in, opening, ")");
  return items;
}

// subscripts: '[' subscript {',' subscript} ']' {'[' subscript {',' subscript} ']'}
std::vector<Expr> subscripts(Cursor& in) {
  Cursor::Depth depth(in);
  depth.nest();
  std::vector<Expr> items;
  bool sliced = false;
  while (in.at("[")) {
    const Token& opening = in.next();
    if (sliced) {
      fail(opening.span, "a slice cannot be indexed again",
           "put the indices in one pair of brackets, as in `M[1..n, j]`");
    }
    do {
      items.push_back(subscript(in));
      sliced |= items.back().kind == Kind::range;
    } while (in.accept(","));
    close_bracket(in, opening, "]");
  }
  return items;
}

// A variable called `lg` may well stand before `to` or `step`.
bool at_bare_logarithm(const Cursor& in) {
  const Token& after = in.peek(1);
  if (!in.at_any({"lg", "log"})) return false;
  if (after.is("^") && !in.defines(in.peek().text)) {
    fail(after.span, "the power comes after the logarithm's operand", "write `lg(n)^2`");
  }
  if (in.defines(in.peek().text) && after.is_any({"to", "step", "end", "down"})) return false;
  return after.is_name() || after.kind == Token::Kind::number || after.is_any({"⌊", "⌈"});
}

// bare_logarithm: ('lg' | 'log') power
Expr bare_logarithm(Cursor& in) {
  const Token& word = in.next();
  Expr call = node(in, Kind::call, word.span, list_of(nested_operation(in, sign)));
  call.name = lower_case(word.text);
  return call;
}

Expr primary(Cursor& in) {
  if (in.peek().kind == Token::Kind::number) return number(in);
  if (at_bare_logarithm(in)) return bare_logarithm(in);
  if (in.peek().is_name()) return reference(in);
  if (in.at("(")) return group(in);
  if (in.at("⌊")) return rounded(in, Operator::floor, "⌋");
  if (in.at("⌈")) return rounded(in, Operator::ceil, "⌉");
  if (in.at("if")) return conditional(in);
  if (in.at("∞")) return {.kind = Kind::name, .span = in.next().span, .name = "inf"};
  unexpected(in, "a value");
}

// power: primary ['^' prefixed]
Expr power(Cursor& in) {
  const Span start = in.peek().span;
  Expr base = primary(in);
  refuse_slashes_as_division(in);
  if (!in.accept("^")) return base;
  Expr exponent = nested_operation(in, sign);
  return binary(in, Operator::power, start, std::move(base), std::move(exponent));
}

// prefixed: ('-' | '+' | 'not') operand | power
Expr prefixed(Cursor& in, int level) {
  const Span start = in.peek().span;
  if (in.at("-") && in.peek(1).kind == Token::Kind::number && in.peek(1).text == "9223372036854775808" &&
      !in.peek(2).is("^")) {  // the least integer, whose digits alone do not fit
    in.next();
    in.next();
    return {.kind = Kind::integer, .span = in.span_from(start), .integer = INT64_MIN};
  }
  if (in.accept("-")) return unary(in, Operator::negate, start, nested_operation(in, sign));
  if (in.at("+") && !in.peek(1).is("+") && !in.previous().is("+") && in.accept("+")) {
    return nested_operation(in, sign);
  }
  if (!in.accept("not")) return power(in);
  return unary(in, Operator::logical_not, start, nested_operation(in, std::max<int>(level, negation)));
}

// comparison: bound {('<' | '<=' | ...) bound}
Expr comparison(Cursor& in, const Span& start, Expr first) {
  std::vector<Expr> operands = list_of(std::move(first));
  std::vector<Operator> operators;
  for (const Infix* infix = infix_at(in); infix && infix->level == comparing; infix = infix_at(in)) {
    in.next();
    operators.push_back(infix->op);
    operands.push_back(bound(in));
    in.check_height(static_cast<int>(operands.size()), start);  // a chain means as many `and`s
  }
  Expr chain = node(in, Kind::comparison, start, std::move(operands));
  chain.height += static_cast<int>(operators.size()) - 1;
  chain.operators = std::move(operators);
  return chain;
}

// operation: prefixed {infix operation}, taking only the operators that bind at least as tightly as `level`
Expr operation(Cursor& in, int level) {
  const Span start = in.peek().span;
  Expr left = prefixed(in, level);
  for (const Infix* infix = infix_at(in); infix && infix->level >= level; infix = infix_at(in)) {
    if (infix->level == comparing) {
      left = comparison(in, start, std::move(left));
      continue;
    }
    in.next();
    Expr right = operation(in, infix->level + 1);
    left = binary(in, infix->op, start, std::move(left), std::move(right));
  }
  return left;
}

bool at_end_of_subscript(const Cursor& in) { return in.at_any({"]", ",", "by"}); }

}  // namespace

Expr node(const Cursor& in, Kind kind, const Span& start, std::vector<Expr> operands) {
  Expr expr{.kind = kind, .span = in.span_from(start), .operands = std::move(operands)};
  for (const Expr& operand : expr.operands) expr.height = std::max(expr.height, operand.height + 1);
  in.check_height(expr.height, in.previous().span);
  return expr;
}

Expr binary(const Cursor& in, Operator op, const Span& start, Expr left, Expr right) {
  Expr expr = node(in, Kind::binary, start, list_of(std::move(left), std::move(right)));
  expr.operators = {op};
  return expr;
}

Expr expression(Cursor& in) { return operation(in, either); }

Expr bound(Cursor& in) { return operation(in, bit_or); }

std::vector<Expr> expressions(Cursor& in) {
  std::vector<Expr> items;
  do {
    items.push_back(expression(in));
  } while (in.accept(","));
  return items;
}

// reference: name [arguments | subscripts]
Expr reference(Cursor& in) {
  const Token& word = in.next();
  std::string name = spelling_of_name(in, word);
  Expr expr{.kind = Kind::name, .span = word.span};
  if (in.at("(")) {
    expr = node(in, Kind::call, word.span, arguments(in));
  } else if (in.at("[")) {
    expr = node(in, Kind::index, word.span, subscripts(in));
  }
  expr.name = std::move(name);
  return expr;
}

bool at_range_sign(const Cursor& in) {
  return in.at_any({"..", "to", "downto"}) || (in.at("down") && in.peek(1).is("to"));
}

// stride: [('by' | 'step') expression]
Expr stride(Cursor& in) { return in.accept_any({"by", "step"}) ? expression(in) : Expr{}; }

// range_from: ('..' | ':' | 'to' | 'downto') [expression] stride
Expr range_from(Cursor& in, const Span& start, Expr first) {
  const bool downward = in.accept("downto") || in.accept_phrase({"down", "to"});
  if (!downward) in.next();
  Expr last = at_end_of_subscript(in) ? Expr{} : expression(in);
  Expr step = stride(in);
  Expr range = node(in, Kind::range, start, list_of(std::move(first), std::move(last), std::move(step)));
  range.downward = downward;
  return range;
}

// subscript: expression | [expression] range_from
Expr subscript(Cursor& in) {
  const Span start = in.peek().span;
  Expr first = in.at_any({":", ".."}) ? Expr{} : expression(in);
  if (!in.at(":") && !at_range_sign(in)) return first;
  Expr range = range_from(in, start, std::move(first));
  if (in.at(":")) {
    fail_foreign(in.peek().span, "a slice takes its stride after `by`",
                 "write `A[first..last by stride]`; both ends are included");
  }
  return range;
}

}  // namespace pram::syntax
