// The second pass: gives each variable and array the widest type that is stored in it, and each expression
// its type. A statement is looked at again only when a type that it depends on has grown.
#pragma once

#include "simulator/language/check/check.hpp"
#include "simulator/language/check/errors.hpp"

namespace pram::checked {

void infer_types(Program& program, const Signature& signature, Errors& errors);

// The type in which `a op b` is computed, for + - * / and ^.
Scalar arithmetic_type(Operator op, Scalar a, Scalar b);

}  // namespace pram::checked
