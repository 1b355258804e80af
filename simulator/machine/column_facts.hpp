// What is known of a column without looking at it. An index that is known to be in bounds needs no check, and
// one that is known to be one to one needs no marks.
#pragma once

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

struct ColumnFacts {
  // One word, so that it travels in a register.
  std::uint64_t is_distinct : 1 = 0;  // no two active lanes have the same value
  std::uint64_t least : 31 = 1,
                        most : 31 = 0;  // bounds are kept only where they fit a lane's number, as indices do

  bool is_bounded() const { return least <= most; }

  // For values from `a` to `b`, in either order.
  static ColumnFacts between(Word a, Word b, bool is_distinct) {
    if (std::min(a, b) < 0 || std::max(a, b) > INT32_MAX) return {is_distinct};
    return {is_distinct, static_cast<Lane>(std::min(a, b)), static_cast<Lane>(std::max(a, b))};
  }

  // Those of op(value, b), in the lanes where it does not fail.
  ColumnFacts after(Opcode op, Word b) const;
};

// It fills the cache line before a variable's column.
struct alignas(Word) ColumnHeader {
  ColumnFacts facts;
  Grid grid;  // while the variable is one, and the words are unused
};
constexpr std::size_t kColumnHeaderWords = 8;
static_assert(sizeof(ColumnHeader) <= kColumnHeaderWords * sizeof(Word));
inline ColumnHeader& header_of(Word* column) {
  return *reinterpret_cast<ColumnHeader*>(column - kColumnHeaderWords);
}

}  // namespace pram::machine
