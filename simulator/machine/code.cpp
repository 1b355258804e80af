#include "simulator/machine/code.hpp"

namespace pram::machine {

Word apply_any(Opcode op, Word a, Word b, Word& fault) {
  switch (op) {
#define PRAM_APPLY(name, ...) \
  case Opcode::name: return arithmetic::name(a, b, fault);
    PRAM_ARITHMETIC(PRAM_APPLY)
#undef PRAM_APPLY
    default: return 0;
  }
}

void avoid_division(Opcode& op, Word& divisor) {
  if (divisor <= 0 || (divisor & (divisor - 1)) != 0) return;
  const auto shift = [&](Opcode instead) {
    op = instead;
    divisor = __builtin_ctzll(bits(divisor));
  };
  if (op == Opcode::div) return shift(Opcode::shift_right);
  if (op == Opcode::div_up) return shift(Opcode::shift_right_up);
  if (op == Opcode::div_exact) return shift(Opcode::shift_right_exact);
  if (op != Opcode::mod) return;
  op = Opcode::bit_and;
  divisor -= 1;
}

std::optional<Opcode> widening(Scalar from, Scalar to) {
  if (from == Scalar::integer && to == Scalar::extended) return Opcode::to_extended;
  if (from == Scalar::integer && to == Scalar::real) return Opcode::to_real;
  if (from == Scalar::extended && to == Scalar::real) return Opcode::extended_to_real;
  if (from == Scalar::integer && to == Scalar::symbol) return Opcode::to_symbol;
  return std::nullopt;
}

}  // namespace pram::machine
