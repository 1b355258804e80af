// The type of an expression, given those of its variables. What is still unknown fits everywhere.
#pragma once

#include <functional>

#include "simulator/language/check/program.hpp"

namespace pram::checked {

// "a number", "a pair", "a tuple of 3".
std::string describe(const Type& type);

// The type of a tuple's field, which is unknown if the tuple is.
Type field_of(const Type& tuple, std::size_t position);

// Each throws Refusal for an operand of the wrong kind.
class TypeRules {
 public:
  explicit TypeRules(std::function<Type(const Variable&)> type_of) : type_of_(std::move(type_of)) {}

  // Sets the types of the expression and its parts.
  const Type& infer(Expr& expr);
  void infer_number(Expr& expr);
  void require_convertible(const Type& from, const Type& to, Span span) const;

 private:
  Type of_kind(Expr& expr);
  Type of_binary(Expr& expr);
  Type of_builtin(Expr& expr);
  Type of_fn(Expr& expr);
  Type of_tuple(Expr& expr);
  void bind(Expr& pattern, const Type& type, const FnCall& call);
  Scalar number(const Expr& operand, Span span) const;
  Type common(const Type& a, const Type& b, Span span) const;
  Type ordered(const Type& a, const Type& b, Span span) const;
  // A fault inside a fn is marked at the outermost call.
  Span marked(Span span) const { return fn_call_.value_or(span); }

  std::function<Type(const Variable&)> type_of_;
  std::optional<Span> fn_call_;
};

}  // namespace pram::checked
