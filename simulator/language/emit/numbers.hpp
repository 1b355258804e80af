// Typed values, and the choice of opcode for an operator on them.
#pragma once

#include <vector>

#include "simulator/language/emit/builder.hpp"
#include "simulator/language/syntax/ast.hpp"

namespace pram::emit {

// A number or a tuple, as the code under construction holds it.
struct Term {
  Type type{Scalar::integer};
  std::vector<Ref> fields{Ref{}};
  bool is_truth = false;     // it was just computed as 0 or 1
  std::vector<int> sources;  // the reads that went into it, for a trace

  static Term of(Scalar scalar, Ref ref) { return {{scalar}, {ref}}; }
  static Term integer(Word value) { return of(Scalar::integer, Ref::constant(value)); }
  static Term unknown() { return of(Scalar::unknown, {}); }
  static Term tuple(const std::vector<Term>& parts);

  Ref ref() const { return fields[0]; }
  bool is_integer() const { return type.is_unknown() || type.scalar == Scalar::integer; }
  Term part(std::size_t index) const;
  Term& depends_on(const Term& other);
};

enum class Rounding : std::uint8_t { exact, down, up };

// A quotient of integers that has not been divided yet, or with no denominator any number.
struct Fraction {
  Term numerator;
  std::optional<Ref> denominator;
};

class Numbers {
 public:
  explicit Numbers(Builder& builder) : builder_(builder) {}

  Term convert(Term term, const Type& type);
  Term select(const Term& condition, Term yes, const Term& no);
  Term truth(const Term& term);
  Term negation(const Term& truth);
  Term negate(const Term& term);
  Term arithmetic(ast::Operator op, const Term& a, const Term& b);
  Term on_integers(Opcode op, const Term& a, const Term& b);
  Term compare(ast::Operator op, const Term& a, const Term& b);
  Term extreme(bool is_max, const std::vector<Term>& terms);
  Term abs(const Term& term);
  Term lg(const Term& term);
  Term rounded_lg(const Term& term, Rounding rounding);
  Term on_real(Opcode op, const Term& term);
  Term join(const std::vector<Term>& operands);

  Fraction arithmetic(ast::Operator op, const Fraction& a, const Fraction& b);
  Term round(const Fraction& fraction, Rounding rounding);

 private:
  Term result(Scalar scalar, Opcode op, const Term& a, const Term& b = {});
  Term to(Scalar scalar, const Term& term) { return convert(term, {scalar}); }
  Term extreme(bool is_max, const Term& a, const Term& b);
  Term equal(const Term& a, const Term& b);
  Term less(const Term& a, const Term& b, bool or_equal);
  Term divided(const Fraction& fraction);

  Builder& builder_;
};

}  // namespace pram::emit
