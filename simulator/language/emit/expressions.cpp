// Expressions, with the built-in functions and the fns that they call.
#include <cmath>

#include "simulator/language/emit/emitter.hpp"
#include "simulator/machine/symbols.hpp"

namespace pram::emit {
namespace {

using Kind = Expr::Kind;

std::optional<Opcode> integer_opcode(Operator op) {
  static const std::map<Operator, Opcode> opcodes{{Operator::div, Opcode::div},
                                                  {Operator::mod, Opcode::mod},
                                                  {Operator::shift_left, Opcode::shift_left},
                                                  {Operator::shift_right, Opcode::shift_right},
                                                  {Operator::bit_and, Opcode::bit_and},
                                                  {Operator::bit_xor, Opcode::bit_xor},
                                                  {Operator::bit_or, Opcode::bit_or}};
  const auto found = opcodes.find(op);
  return found == opcodes.end() ? std::nullopt : std::optional(found->second);
}

bool is_binary(const Expr& expr, Operator op) { return expr.kind == Kind::binary && expr.op == op; }
bool is_sum(const Expr& expr) {
  return is_binary(expr, Operator::add) || is_binary(expr, Operator::subtract);
}

Term literal(const Number& number) {
  const double* real = std::get_if<double>(&number);
  if (real == nullptr) return Term::integer(std::get<std::int64_t>(number));
  return std::isinf(*real) ? Term::of(Scalar::extended, Ref::constant(machine::kInfinity))
                           : Term::of(Scalar::real, Ref::constant(machine::as_word(*real)));
}

std::vector<Term> terms(Emitter& emitter, const std::vector<Expr>& exprs) {
  std::vector<Term> all;
  all.reserve(exprs.size());
  for (const Expr& expr : exprs) all.push_back(term(emitter, expr));
  return all;
}

Term unary(Emitter& emitter, const Expr& expr) {
  if (expr.op == Operator::logical_not) return emitter.numbers.negation(truth(emitter, expr.operands[0]));
  const Term operand = term(emitter, expr.operands[0]);
  emitter.at(expr.span);
  return emitter.numbers.negate(operand);
}

// `and` and `or`, of two truths.
Term both(Emitter& emitter, const Term& first, const std::function<Term()>& second, bool is_or) {
  const Ref undecided = is_or ? emitter.numbers.negation(first).ref() : first.ref();
  Term result;
  emitter.builder.guarded(undecided, [&] { result = second(); });
  result.fields[0] = emitter.builder.select(undecided, result.ref(), Ref::constant(is_or ? 1 : 0));
  return result.depends_on(first);
}

Term binary(Emitter& emitter, const Expr& expr) {
  const Expr &left = expr.operands[0], &right = expr.operands[1];
  if (expr.op == Operator::logical_and || expr.op == Operator::logical_or) {
    const auto second = [&] { return truth(emitter, right); };
    return both(emitter, truth(emitter, left), second, expr.op == Operator::logical_or);
  }
  const std::optional<Opcode> on_integers = integer_opcode(expr.op);
  const Term a = on_integers ? whole(emitter, left, Purpose::integer_operand) : term(emitter, left);
  const Term b = on_integers ? whole(emitter, right, Purpose::integer_operand) : term(emitter, right);
  emitter.at(expr.span);
  return on_integers ? emitter.numbers.on_integers(*on_integers, a, b)
                     : emitter.numbers.arithmetic(expr.op, a, b);
}

Term comparison(Emitter& emitter, const Expr& expr, std::size_t position, const Term& left) {
  const Term right = term(emitter, expr.operands[position + 1]);
  emitter.at(expr.span);
  Term holds = emitter.numbers.compare(expr.comparisons[position], left, right);
  if (position + 1 == expr.comparisons.size()) return holds;
  const auto rest = [&] { return comparison(emitter, expr, position + 1, right); };
  return both(emitter, holds, rest, false);
}

Term conditional(Emitter& emitter, const Expr& expr) {
  const Term condition = truth(emitter, expr.operands[0]);
  const auto side = [&](Ref is_taken, const Expr& operand) {
    Term value;
    emitter.builder.guarded(is_taken, [&] {
      value = term(emitter, operand);
      emitter.at(expr.span);
      value = emitter.numbers.convert(value, expr.type);
    });
    return value;
  };
  const Ref is_false = emitter.numbers.negation(condition).ref();
  const Term yes = side(condition.ref(), expr.operands[1]), no = side(is_false, expr.operands[2]);
  return emitter.numbers.select(condition, yes, no);
}

// Sizes are known to all, so only the reads that choose a slice cost anything.
Term cell_count(Emitter& emitter, const Expr& array) {
  Ref cells = Ref::constant(1);
  for (const Array::Dimension& dimension : locate(emitter, array).dimensions)
    cells = emitter.builder.compute(Opcode::wrapping_multiply, cells, dimension.length);
  return Term::of(Scalar::integer, cells);
}

Term random(Emitter& emitter, const Expr& call) {
  Numbers& numbers = emitter.numbers;
  const Term least = whole(emitter, call.operands[0], Purpose::bound);
  const Term most = whole(emitter, call.operands[1], Purpose::bound);
  emitter.at(call.span);
  const Term seed =
      Term::of(Scalar::integer, emitter.builder.emit_value(Opcode::seed, {.detail = emitter.random_calls++}));
  const Term spread = numbers.arithmetic(Operator::subtract, most, least);
  return numbers.arithmetic(Operator::add, least, numbers.on_integers(Opcode::draw, seed, spread));
}

Term builtin(Emitter& emitter, const Expr& call) {
  Numbers& numbers = emitter.numbers;
  const auto arguments = [&] {
    std::vector<Term> all = terms(emitter, call.operands);
    emitter.at(call.span);
    return all;
  };
  switch (call.builtin) {
    case Builtin::op:
      if (call.operands.empty()) return Term::of(Scalar::symbol, Ref::constant(SymbolTable::kIdentity));
      return numbers.join(arguments());
    case Builtin::min:
    case Builtin::max: return numbers.extreme(call.builtin == Builtin::max, arguments());
    case Builtin::abs: return numbers.abs(arguments()[0]);
    case Builtin::lg: return numbers.lg(arguments()[0]);
    case Builtin::sqrt: return numbers.on_real(Opcode::real_sqrt, arguments()[0]);
    case Builtin::sin: return numbers.on_real(Opcode::real_sin, arguments()[0]);
    case Builtin::cos: return numbers.on_real(Opcode::real_cos, arguments()[0]);
    case Builtin::exp: return numbers.on_real(Opcode::real_exp, arguments()[0]);
    case Builtin::ln: return numbers.on_real(Opcode::real_ln, arguments()[0]);
    case Builtin::floor: return whole(emitter, call.operands[0], Purpose::number, Rounding::down);
    case Builtin::ceil: return whole(emitter, call.operands[0], Purpose::number, Rounding::up);
    case Builtin::len: return cell_count(emitter, call.operands[0]);
    case Builtin::random: break;
  }
  return random(emitter, call);
}

// A fn's parameters last only as long as the step, so they name its temporaries.
void bind_pattern(Emitter& emitter, const Expr& pattern, const Term& value) {
  if (pattern.kind == Kind::variable) emitter.binding(*pattern.variable).entity = value;
  for (std::size_t k = 0; k < pattern.operands.size(); ++k)
    bind_pattern(emitter, pattern.operands[k], value.part(k));
}

Term call_fn(Emitter& emitter, const Expr& call) {
  const std::vector<Term> arguments = terms(emitter, call.operands);
  for (std::size_t k = 0; k < arguments.size(); ++k)
    bind_pattern(emitter, call.fn->parameters[k], arguments[k]);
  const Override<std::optional<Span>> inside(emitter.fn_call, emitter.fn_call.value_or(call.span));
  return term(emitter, call.fn->body);
}

Term cell(Emitter& emitter, const Expr& expr) {
  const Ref address = locate(emitter, expr).base;
  emitter.at(expr.span, Purpose::number, expr.variable->name);
  return read_cell(emitter, address, expr);
}

Fraction fraction(Emitter& emitter, const Expr& expr) {
  if (expr.kind == Kind::unary && expr.op == Operator::negate) {
    Fraction operand = fraction(emitter, expr.operands[0]);
    emitter.at(expr.span);
    operand.numerator = emitter.numbers.negate(operand.numerator);
    return operand;
  }
  if (!is_sum(expr) && !is_binary(expr, Operator::multiply) && !is_binary(expr, Operator::divide))
    return {term(emitter, expr)};
  const Fraction left = fraction(emitter, expr.operands[0]), right = fraction(emitter, expr.operands[1]);
  emitter.at(expr.span);
  return emitter.numbers.arithmetic(expr.op, left, right);
}

}  // namespace

Term term(Emitter& emitter, const Expr& expr) {
  switch (expr.kind) {
    case Kind::number: return literal(expr.number);
    case Kind::variable: return read_variable(emitter, expr);
    case Kind::index:
    case Kind::position: return cell(emitter, expr);
    case Kind::tuple: return Term::tuple(terms(emitter, expr.operands));
    case Kind::unary: return unary(emitter, expr);
    case Kind::binary: return binary(emitter, expr);
    case Kind::comparison: return comparison(emitter, expr, 0, term(emitter, expr.operands[0]));
    case Kind::conditional: return conditional(emitter, expr);
    case Kind::builtin: return builtin(emitter, expr);
    case Kind::fn: return call_fn(emitter, expr);
    case Kind::no_identity:
      fail(emitter, expr.span,
           "this needs `identity`, and the run's operator has none; --identity gives one");
      break;
    case Kind::omitted:
    case Kind::doubtful:
    case Kind::text:
    case Kind::range: break;
  }
  return Term::unknown();
}

Entity entity(Emitter& emitter, const Expr& expr) {
  return expr.rank > 0 ? Entity(locate(emitter, expr)) : Entity(term(emitter, expr));
}

Term truth(Emitter& emitter, const Expr& expr) {
  const Term value = term(emitter, expr);
  emitter.at(expr.span);
  return emitter.numbers.truth(value);
}

// An integer from an expression that may use `/` and `lg`, with no rounding on the way. The integers of a sum
// are kept out of the rest, so in `A[i + n/2]` one number is checked to be whole, and `i` stays a line.
Term whole(Emitter& emitter, const Expr& expr, Purpose purpose, Rounding rounding) {
  Numbers& numbers = emitter.numbers;
  if (expr.kind == Kind::builtin && expr.builtin == Builtin::lg) {
    const Term argument = term(emitter, expr.operands[0]);
    emitter.at(expr.span, purpose);
    return numbers.rounded_lg(argument, rounding);
  }
  std::vector<std::pair<Operator, const Expr*>> addends;
  const Expr* first = &expr;
  for (; is_sum(*first); first = first->operands.data()) addends.emplace_back(first->op, &first->operands[1]);
  addends.emplace_back(Operator::add, first);
  Term integers = Term::integer(0);
  std::optional<Fraction> rest;
  Span rest_span = expr.span;
  for (auto addend = addends.rbegin(); addend != addends.rend(); ++addend) {
    const Fraction part = fraction(emitter, *addend->second);
    emitter.at(expr.span);
    if (!part.denominator && part.numerator.is_integer()) {
      integers = numbers.arithmetic(addend->first, integers, part.numerator);
      continue;
    }
    const bool stands_alone = !rest && addend->first == Operator::add;
    rest_span = stands_alone ? addend->second->span : expr.span;
    rest = stands_alone ? part : numbers.arithmetic(addend->first, rest.value_or(Fraction{}), part);
  }
  if (!rest) return integers;
  emitter.at(rest_span, purpose);
  return numbers.arithmetic(Operator::add, integers, numbers.round(*rest, rounding));
}

void fail(Emitter& emitter, Span span, std::string message) {
  emitter.at(span, Purpose::assertion, std::move(message));
  emitter.builder.compute(Opcode::same, Ref::constant(0), Ref::constant(1));
}

}  // namespace pram::emit
