#include "simulator/language/compiler/numbers.hpp"

#include <fmt/format.h>

#include "simulator/language/compiler/refusal.hpp"

namespace pram::compiler {
namespace {

using ast::Operator;

Opcode by_type(Scalar scalar, Opcode integer, Opcode extended, Opcode real) {
  if (scalar == Scalar::real) return real;
  return scalar == Scalar::extended ? extended : integer;
}

Opcode by_rounding(Rounding rounding, Opcode exact, Opcode down, Opcode up) {
  if (rounding == Rounding::exact) return exact;
  return rounding == Rounding::down ? down : up;
}

Term as_truth(Term term) {
  term.is_truth = true;
  return term;
}

}  // namespace

Term Term::tuple(const std::vector<Term>& parts) {
  Term whole{{}, {}};
  for (const Term& part : parts) {
    whole.type.fields.push_back(part.type);
    whole.fields.insert(whole.fields.end(), part.fields.begin(), part.fields.end());
    whole.depends_on(part);
  }
  return whole;
}

Term Term::part(std::size_t index) const {
  if (!type.is_tuple()) return unknown().depends_on(*this);
  auto first = fields.begin();
  for (std::size_t k = 0; k < index; ++k) first += static_cast<std::ptrdiff_t>(type.fields[k].width());
  Term part{type.fields[index], {first, first + static_cast<std::ptrdiff_t>(type.fields[index].width())}};
  return part.depends_on(*this);
}

Term& Term::depends_on(const Term& other) {
  is_data |= other.is_data;
  for (const int source : other.sources) {
    if (std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
  }
  return *this;
}

std::string describe(const Type& type) {
  if (!type.is_tuple()) return "a number";
  if (type.width() > type.fields.size()) return fmt::format("a nested tuple of {} numbers", type.width());
  return type.fields.size() == 2 ? "a pair" : fmt::format("a tuple of {}", type.fields.size());
}

void Numbers::require_number(const Term& term) {
  if (term.type.is_tuple()) {
    refuse("tuple-shape", builder_.place.span,
           fmt::format("this needs a number, and is given {}", describe(term.type)),
           "take a tuple apart with `a, b := pair`, or in a fn's parameters: `fn f((a, b)) = ...`");
  }
  if (term.type.scalar == Scalar::symbol) {
    refuse("inspects-data", builder_.place.span, "this computes with a symbolic value, which has no number",
           "under the symbolic operator, data can only be copied and joined by ⊕");
  }
}

Term Numbers::result(Scalar scalar, Opcode op, const Term& a, const Term& b) {
  return Term::of(scalar, builder_.compute(op, a.ref(), b.ref())).depends_on(a).depends_on(b);
}

Term Numbers::convert(Term term, const Type& type) {
  if (term.type == type) return term;
  if (type.is_tuple()) {
    std::vector<Term> parts;
    for (std::size_t k = 0; k < type.fields.size(); ++k)
      parts.push_back(convert(term.part(k), type.fields[k]));
    return Term::tuple(parts);
  }
  if (type.scalar == Scalar::symbol && term.type.scalar > Scalar::integer) {
    refuse("inspects-data", builder_.place.span,
           "a real or infinite number cannot stand in for a symbolic value",
           "write `identity` for the operator's identity");
  }
  if (const auto op = machine::widening(term.type.scalar, type.scalar))
    term.fields[0] = builder_.compute(*op, term.ref());
  term.type = type;
  term.is_truth = false;
  return term;
}

Type Numbers::common_type(const Term& a, const Term& b) {
  std::optional<Type> type = widest(a.type, b.type);
  if (!type) {
    refuse("tuple-shape", builder_.place.span,
           fmt::format("one side of this is {}, and the other is {}", describe(a.type), describe(b.type)),
           "give both sides the same shape");
  }
  return std::move(*type);
}

Scalar Numbers::common_scalar(const Term& a, const Term& b) {
  require_number(a);
  require_number(b);
  return std::max({Scalar::integer, a.type.scalar, b.type.scalar});
}

Term Numbers::truth(const Term& term) {
  require_number(term);
  return term.is_truth ? term : as_truth(result(Scalar::integer, Opcode::not_equal, term));
}

Term Numbers::negation(const Term& truth) { return as_truth(result(Scalar::integer, Opcode::equal, truth)); }

Term Numbers::negate(const Term& term) {
  if (!term.type.is_tuple() && term.type.scalar == Scalar::extended)
    return result(Scalar::extended, Opcode::extended_negate, term);
  return arithmetic(Operator::subtract, Term::integer(0), term);
}

Term Numbers::arithmetic(Operator op, const Term& a, const Term& b) {
  Scalar scalar = common_scalar(a, b);
  if (op == Operator::divide || (op == Operator::power && scalar != Scalar::integer)) scalar = Scalar::real;
  const Term left = to(scalar, a), right = to(scalar, b);
  switch (op) {
    case Operator::add:
      return result(scalar, by_type(scalar, Opcode::add, Opcode::extended_add, Opcode::real_add), left,
                    right);
    case Operator::subtract:
      if (scalar == Scalar::extended) return result(scalar, Opcode::extended_add, left, negate(right));
      return result(scalar, scalar == Scalar::real ? Opcode::real_subtract : Opcode::subtract, left, right);
    case Operator::multiply:
      return result(scalar,
                    by_type(scalar, Opcode::multiply, Opcode::extended_multiply, Opcode::real_multiply), left,
                    right);
    case Operator::divide: return result(scalar, Opcode::real_divide, left, right);
    default: return result(scalar, scalar == Scalar::real ? Opcode::real_power : Opcode::power, left, right);
  }
}

Term Numbers::on_integers(Opcode op, const Term& a, const Term& b) {
  return result(Scalar::integer, op, a, b);
}

// Equal values of one type have equal bits.
Term Numbers::equal(const Term& a, const Term& b) {
  if (!a.type.is_tuple() && !b.type.is_tuple()) {
    const Scalar scalar = common_scalar(a, b);
    return on_integers(Opcode::equal, to(scalar, a), to(scalar, b));
  }
  const Type type = common_type(a, b);
  Term all = equal(a.part(0), b.part(0));
  for (std::size_t k = 1; k < type.fields.size(); ++k)
    all = on_integers(Opcode::bit_and, all, equal(a.part(k), b.part(k)));
  return all;
}

Term Numbers::less(const Term& a, const Term& b, bool or_equal) {
  const Scalar scalar = common_scalar(a, b);
  if (scalar == Scalar::integer) return on_integers(or_equal ? Opcode::less_equal : Opcode::less, a, b);
  if (or_equal) return negation(less(b, a, false));
  const Term left = to(scalar, a), right = to(scalar, b);
  return on_integers(scalar == Scalar::real ? Opcode::real_less : Opcode::extended_less, left, right);
}

Term Numbers::compare(Operator op, const Term& a, const Term& b) {
  switch (op) {
    case Operator::equal: return as_truth(equal(a, b));
    case Operator::not_equal:
      return a.is_integer() && b.is_integer() ? as_truth(on_integers(Opcode::not_equal, a, b))
                                              : negation(equal(a, b));
    case Operator::less:
    case Operator::less_equal: return as_truth(less(a, b, op == Operator::less_equal));
    default: return as_truth(less(b, a, op == Operator::greater_equal));
  }
}

Term Numbers::extreme(bool is_max, const Term& a, const Term& b) {
  const Scalar scalar = common_scalar(a, b);
  const Opcode op = is_max ? by_type(scalar, Opcode::max, Opcode::extended_max, Opcode::real_max)
                           : by_type(scalar, Opcode::min, Opcode::extended_min, Opcode::real_min);
  const Term left = to(scalar, a), right = to(scalar, b);
  return result(scalar, op, left, right);
}

Term Numbers::lg(const Term& term) {
  require_number(term);
  return term.is_integer() ? result(Scalar::real, Opcode::lg_real, term)
                           : result(Scalar::real, Opcode::real_lg, to(Scalar::real, term));
}

Term Numbers::rounded_lg(const Term& term, Rounding rounding) {
  if (!term.is_integer()) return round({lg(term)}, rounding);
  return result(Scalar::integer, by_rounding(rounding, Opcode::lg_exact, Opcode::lg_down, Opcode::lg_up),
                term);
}

Term Numbers::sqrt(const Term& term) {
  require_number(term);
  return result(Scalar::real, Opcode::real_sqrt, to(Scalar::real, term));
}

Term Numbers::join(const Term& a, const Term& b) {
  for (const Term& operand : {a, b}) {
    if (operand.type.is_tuple()) require_number(operand);
  }
  const Parts parts{.a = to(Scalar::symbol, a).ref(), .b = to(Scalar::symbol, b).ref()};
  return Term::of(Scalar::symbol, builder_.emit_value(Opcode::join, parts)).depends_on(a).depends_on(b);
}

Term Numbers::divided(const Fraction& fraction) {
  if (!fraction.denominator) return fraction.numerator;
  return arithmetic(Operator::divide, fraction.numerator, Term::of(Scalar::integer, *fraction.denominator));
}

// For + - * and /.
Fraction Numbers::arithmetic(Operator op, const Fraction& a, const Fraction& b) {
  if (!a.numerator.is_integer() || !b.numerator.is_integer()) {
    const Term left = divided(a), right = divided(b);
    return {arithmetic(op, left, right)};
  }
  if (!a.denominator && !b.denominator && op != Operator::divide)
    return {arithmetic(op, a.numerator, b.numerator)};
  const auto below = [](const Fraction& f) {
    return Term::of(Scalar::integer, f.denominator.value_or(Ref::constant(1)));
  };
  const auto product = [&](const Term& x, const Term& y) { return arithmetic(Operator::multiply, x, y); };
  if (op == Operator::multiply) return {product(a.numerator, b.numerator), product(below(a), below(b)).ref()};
  if (op == Operator::divide) {
    // The divisor's own denominator is about to move up, where a zero would go unnoticed.
    if (b.denominator) builder_.compute(Opcode::div, Ref::constant(0), *b.denominator);
    return {product(a.numerator, below(b)).depends_on(b.numerator), product(below(a), b.numerator).ref()};
  }
  const Term left = product(a.numerator, below(b)), right = product(b.numerator, below(a));
  return {arithmetic(op, left, right), product(below(a), below(b)).ref()};
}

Term Numbers::round(const Fraction& fraction, Rounding rounding) {
  const Term& number = fraction.numerator;
  require_number(number);
  if (fraction.denominator) {
    const Opcode op = by_rounding(rounding, Opcode::div_exact, Opcode::div, Opcode::div_up);
    return on_integers(op, number, Term::of(Scalar::integer, *fraction.denominator));
  }
  if (number.type.scalar == Scalar::extended)
    return result(Scalar::integer, Opcode::extended_to_integer, number);
  if (number.type.scalar != Scalar::real) return to(Scalar::integer, number);
  return result(Scalar::integer,
                by_rounding(rounding, Opcode::real_to_integer, Opcode::real_floor, Opcode::real_ceil),
                number);
}

}  // namespace pram::compiler
