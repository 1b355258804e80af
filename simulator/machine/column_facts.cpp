#include "simulator/machine/column_facts.hpp"

namespace pram::machine {
namespace {

// Of an operation that never reverses its direction, so that the bounds map to the bounds.
ColumnFacts monotone(const ColumnFacts& facts, Opcode op, Word b, bool is_distinct) {
  Word fault = 0;
  const Word first = apply(op, facts.least, b, fault), last = apply(op, facts.most, b, fault);
  return facts.is_bounded() && fault == 0 ? ColumnFacts::between(first, last, is_distinct)
                                          : ColumnFacts{is_distinct};
}

}  // namespace

ColumnFacts ColumnFacts::after(Opcode op, Word b) const {
  switch (op) {
    case Opcode::add:
    case Opcode::subtract:
    case Opcode::wrapping_add:
    case Opcode::wrapping_subtract: return monotone(*this, op, b, is_distinct);
    case Opcode::div:
    case Opcode::div_up:
    case Opcode::shift_right:
    case Opcode::shift_right_up:
    case Opcode::shift_right_exact:
    case Opcode::min:
    case Opcode::max: return monotone(*this, op, b, false);
    case Opcode::within: return b > 0 ? between(0, b - 1, is_distinct) : ColumnFacts{};
    case Opcode::mod:
      return b > 0 ? between(0, b - 1, is_distinct && is_bounded() && static_cast<Word>(most - least) < b)
                   : ColumnFacts{};
    case Opcode::bit_and: return between(0, b, false);
    case Opcode::bit_xor:
      if (!is_bounded() || b < 0) return {is_distinct};
      return between(0, static_cast<Word>(UINT64_MAX >> __builtin_clzll(bits(b) | most | 1)), is_distinct);
    default: return {};
  }
}

}  // namespace pram::machine
