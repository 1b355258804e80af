// What is known of a column without looking at it. An index that is known to be in bounds needs no check, and
// one that is known to be one to one needs no marks.
#pragma once

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

struct Traits {
  bool is_distinct = false;  // no two active lanes have the same value
  Lane least = 1, most = 0;  // bounds are kept only where they fit a lane's number, as indices do

  bool is_bounded() const { return least <= most; }

  // For values from `a` to `b`, in either order.
  static Traits between(Word a, Word b, bool is_distinct) {
    if (std::min(a, b) < 0 || std::max(a, b) > INT32_MAX) return {is_distinct};
    return {is_distinct, static_cast<Lane>(std::min(a, b)), static_cast<Lane>(std::max(a, b))};
  }

  // Those of op(value, b), in the lanes where it does not fail.
  Traits after(Opcode op, Word b) const;
};

// A variable's column keeps its traits in the cache line before its words.
constexpr std::size_t kColumnHeaderWords = 8;
inline Traits& traits_of_column(Word* words) {
  return *reinterpret_cast<Traits*>(words - kColumnHeaderWords);
}

}  // namespace pram::machine
