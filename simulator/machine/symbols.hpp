// The symbolic operator: the interval monoid of Chong, Donaldson and Ketema (POPL 2014), which also remembers
// how a malformed value came about.
//
// A symbol is one word: a small integer stands for itself, and the rest of the range holds the identity, the
// intervals, and references into the table.
#pragma once

#include <cstdint>
#include <vector>

#include "pram/value.hpp"
#include "simulator/machine/arithmetic.hpp"

namespace pram {

struct SymbolTable {
  static constexpr Word kIdentity = machine::kLargestSymbolicNumber + 1;

  static Word operand(std::int64_t position);
  Word join(Word left, Word right, std::int64_t step, int line);
  Symbol describe(Word word) const;

 private:
  struct BadJoin {
    Word left, right;
    std::int64_t step;
    int line;
    std::size_t earliest;  // the first bad join behind this one
  };
  std::vector<BadJoin> bad_joins_;
};

}  // namespace pram
