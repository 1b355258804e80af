#include "simulator/language/emit/numbers.hpp"

#include <algorithm>

#include "simulator/language/check/types.hpp"

namespace pram::emit {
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

// The type in which two numbers are compared.
Scalar common_scalar(const Term& a, const Term& b) {
  return checked::arithmetic_type(Operator::add, a.type.scalar, b.type.scalar);
}

// What was never given a value fits a tuple of any size.
std::size_t field_count(const Term& a, const Term& b) {
  return std::max(a.type.fields.size(), b.type.fields.size());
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
  for (const int source : other.sources) {
    if (std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
  }
  return *this;
}

Term Numbers::result(Scalar scalar, Opcode op, const Term& a, const Term& b) {
  return Term::of(scalar, builder_.compute(op, a.ref(), b.ref())).depends_on(a).depends_on(b);
}

Term Numbers::convert(Term term, const Type& type) {
  if (term.type == type) return term;
  if (type.is_tuple()) {
    std::vector<Term> parts;
    parts.reserve(type.fields.size());
    for (std::size_t k = 0; k < type.fields.size(); ++k)
      parts.push_back(convert(term.part(k), type.fields[k]));
    return Term::tuple(parts);
  }
  if (const auto op = machine::widening(term.type.scalar, type.scalar))
    term.fields[0] = builder_.compute(*op, term.ref());
  term.type = type;
  term.is_truth = false;
  return term;
}

Term Numbers::select(const Term& condition, Term yes, const Term& no) {
  for (std::size_t k = 0; k < yes.fields.size(); ++k)
    yes.fields[k] = builder_.select(condition.ref(), yes.fields[k], no.fields[k]);
  yes.is_truth = false;
  return yes.depends_on(no).depends_on(condition);
}

Term Numbers::truth(const Term& term) {
  return term.is_truth ? term : as_truth(result(Scalar::integer, Opcode::not_equal, term));
}

Term Numbers::negation(const Term& truth) { return as_truth(result(Scalar::integer, Opcode::equal, truth)); }

Term Numbers::negate(const Term& term) {
  if (!term.type.is_tuple() && term.type.scalar == Scalar::extended)
    return result(Scalar::extended, Opcode::extended_negate, term);
  return arithmetic(Operator::subtract, Term::integer(0), term);
}

Term Numbers::arithmetic(Operator op, const Term& a, const Term& b) {
  const Scalar scalar = checked::arithmetic_type(op, a.type.scalar, b.type.scalar);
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
  Term all = equal(a.part(0), b.part(0));
  for (std::size_t k = 1; k < field_count(a, b); ++k)
    all = on_integers(Opcode::bit_and, all, equal(a.part(k), b.part(k)));
  return all;
}

// Tuples are ordered by their first field that differs.
Term Numbers::less(const Term& a, const Term& b, bool or_equal) {
  if (std::size_t field = field_count(a, b); field-- > 0) {
    Term holds = less(a.part(field), b.part(field), or_equal);
    while (field-- > 0) {
      const Term x = a.part(field), y = b.part(field), is_tie = equal(x, y);
      holds = select(is_tie, holds, less(x, y, false));
    }
    return holds;
  }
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

Term Numbers::extreme(bool is_max, const std::vector<Term>& terms) {
  Term best = terms[0];
  for (std::size_t k = 1; k < terms.size(); ++k) best = extreme(is_max, best, terms[k]);
  return best;
}

Term Numbers::abs(const Term& term) { return extreme(true, term, negate(term)); }

Term Numbers::extreme(bool is_max, const Term& a, const Term& b) {
  if (field_count(a, b) > 0) {
    const Type type = *widest(a.type, b.type);
    const Term left = convert(a, type), right = convert(b, type);
    return select(is_max ? less(left, right, false) : less(right, left, false), right, left);
  }
  const Scalar scalar = common_scalar(a, b);
  const Opcode op = is_max ? by_type(scalar, Opcode::max, Opcode::extended_max, Opcode::real_max)
                           : by_type(scalar, Opcode::min, Opcode::extended_min, Opcode::real_min);
  const Term left = to(scalar, a), right = to(scalar, b);
  return result(scalar, op, left, right);
}

Term Numbers::lg(const Term& term) {
  return term.is_integer() ? result(Scalar::real, Opcode::lg_real, term) : on_real(Opcode::real_lg, term);
}

Term Numbers::rounded_lg(const Term& term, Rounding rounding) {
  if (!term.is_integer()) return round({lg(term)}, rounding);
  return result(Scalar::integer, by_rounding(rounding, Opcode::lg_exact, Opcode::lg_down, Opcode::lg_up),
                term);
}

Term Numbers::on_real(Opcode op, const Term& term) {
  return result(Scalar::real, op, to(Scalar::real, term));
}

Term Numbers::join(const std::vector<Term>& operands) {
  const Term &a = operands[0], &b = operands[1];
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

}  // namespace pram::emit
