#include "simulator/machine/loops.hpp"

#include <cstring>

// The loops are plain C++, which GCC vectorises once for each instruction set and picks among at start-up.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__linux__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define PRAM_VECTORISED __attribute__((target_clones("default", "avx2", "arch=x86-64-v4"), flatten))
#else
#define PRAM_VECTORISED
#endif

namespace pram::machine {
namespace {

using Operation = Word (*)(Word, Word, Word&);

template <Operation operation, bool uniform_a, bool uniform_b>
Word apply_all(const Tile& tile) {
  Word* __restrict out = tile.out;
  const Word *a = tile.a, *b = tile.b;
  const Word x = tile.x, y = tile.y;
  Word fault = 0;
  for (std::size_t k = 0, size = tile.size; k < size; ++k) {
    out[k] = operation(uniform_a ? x : a[k], uniform_b ? y : b[k], fault);
  }
  return fault;
}

// Exact where both operands fit 32 bits, and in doubt elsewhere. Unlike an overflow test, this vectorises.
Word multiply_small(Word a, Word b, Word& doubt) {
  constexpr Word kHalf = Word{1} << 31;
  doubt |= static_cast<Word>(bits(plus(a, kHalf) | plus(b, kHalf)) >> 32);
  return Word{static_cast<std::int32_t>(a)} * static_cast<std::int32_t>(b);
}

template <Opcode op, Operation operation, bool uniform_a, bool uniform_b>
PRAM_VECTORISED Word vector_loop(const Tile& tile) {
  if constexpr (op == Opcode::multiply) {
    if (apply_all<multiply_small, uniform_a, uniform_b>(tile) == 0) return 0;
  }
  return apply_all<operation, uniform_a, uniform_b>(tile);
}

template <Opcode op, Operation operation, bool uniform_a, bool uniform_b>
constexpr Loop loop_for() {
  if constexpr (has(op, kVectorises)) {
    return vector_loop<op, operation, uniform_a, uniform_b>;
  } else {
    return apply_all<operation, uniform_a, uniform_b>;
  }
}

bool is_consecutive(const Tile& tile) { return tile.lanes == nullptr && tile.y == kWordBytes; }

// Calls function(position, lane) with the two kinds of selection in loops of their own.
template <class Function>
void for_each_lane(const Tile& tile, Function function) {
  const std::size_t size = tile.size;
  const Word first = tile.first;
  if (const Lane* lanes = tile.lanes) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < size; ++k) function(k, Word{lanes[k]});
  } else {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < size; ++k) function(k, first + static_cast<Word>(k));
  }
}

// Calls function(out, first value, stride, count) for the part of each row that the tile has.
template <class Function>
void for_each_row(const Tile& tile, Function function) {
  const Grid grid = Lanes{tile.x, Lanes::kGrid}.grid();
  Lane row = static_cast<Lane>(tile.first) / grid.width, column = static_cast<Lane>(tile.first) % grid.width;
  for (std::size_t done = 0, size = tile.size; done < size; ++row, column = 0) {
    const std::size_t count = std::min<std::size_t>(grid.width - column, size - done);
    function(tile.out + done, grid.at(row, column), grid.per_column, static_cast<Word>(count));
    done += count;
  }
}

}  // namespace

Loop arithmetic_loop(Opcode op, bool uniform_a, bool uniform_b) {
#define PRAM_LOOPS(name, ...)                                \
  {loop_for<Opcode::name, arithmetic::name, false, false>(), \
   loop_for<Opcode::name, arithmetic::name, true, false>(),  \
   loop_for<Opcode::name, arithmetic::name, false, true>()},
  static const Loop table[][3] = {PRAM_ARITHMETIC(PRAM_LOOPS)};
#undef PRAM_LOOPS
  return table[static_cast<int>(op)][uniform_b ? 2 : static_cast<int>(uniform_a)];
}

namespace loops {

// It avoids multiplying where it can, since AVX2 has no instruction for that on 64 bits.
PRAM_VECTORISED Word line(const Tile& tile) {
  const Tile t = tile;
  if (t.lanes == nullptr) {
    Word value = plus(t.x, times(t.y, t.first));
    for (std::size_t k = 0; k < t.size; ++k, value = plus(value, t.y)) t.out[k] = value;
  } else if (t.y == 1) {
    for (std::size_t k = 0; k < t.size; ++k) t.out[k] = plus(t.x, t.lanes[k]);
  } else {
    for (std::size_t k = 0; k < t.size; ++k) t.out[k] = plus(t.x, times(t.y, t.lanes[k]));
  }
  return 0;
}

Word shape(const Tile& tile) {
  for_each_lane(tile, [out = tile.out, value = Lanes{tile.x, tile.y}](std::size_t k, Word lane) {
    out[k] = value.at(static_cast<Lane>(lane));
  });
  return 0;
}

PRAM_VECTORISED Word grid(const Tile& tile) {
  if (tile.lanes != nullptr)
    return shape({.out = tile.out, .x = tile.x, .y = Lanes::kGrid, .lanes = tile.lanes, .size = tile.size});
  for_each_row(tile, [](Word* out, Word first, Word stride, Word count) {
    for (Word k = 0; k < count; ++k) out[k] = plus(first, times(stride, k));
  });
  return 0;
}

PRAM_VECTORISED Word load_grid(const Tile& tile) {
  for_each_row(tile, [](Word* __restrict out, Word first, Word stride, Word count) {
    if (stride == 0) {
      std::fill_n(out, count, *pointer(first));
    } else if (stride == kWordBytes) {
      std::copy_n(pointer(first), count, out);
    } else {
      for (Word k = 0; k < count; ++k) out[k] = *pointer(first + stride * k);
    }
  });
  return 0;
}

PRAM_VECTORISED Word scale(const Tile& tile) {
  const Tile t = tile;
  for (std::size_t k = 0; k < t.size; ++k) t.out[k] = plus(t.x, times(t.y, t.a[k]));
  return 0;
}

Word copy(const Tile& tile) {
  std::memcpy(tile.out, tile.a, tile.size * sizeof(Word));
  return 0;
}

PRAM_VECTORISED Word select(const Tile& tile) {
  const Tile t = tile;
  for (std::size_t k = 0; k < t.size; ++k) {
    const Word yes = t.b[k], no = t.c[k];
    t.out[k] = t.a[k] != 0 ? yes : no;
  }
  return 0;
}

Word load_line(const Tile& tile) {
  if (is_consecutive(tile)) {
    std::memcpy(tile.out, pointer(plus(tile.x, tile.first * kWordBytes)), tile.size * sizeof(Word));
    return 0;
  }
  for_each_lane(tile, [out = tile.out, x = tile.x, y = tile.y](std::size_t k, Word lane) {
    out[k] = *pointer(plus(x, times(y, lane)));
  });
  return 0;
}

Word gather(const Tile& tile) {
  const Tile t = tile;
  if (t.y == kWordBytes) {  // the commonest stride needs no multiplying
#pragma GCC unroll 4
    for (std::size_t k = 0; k < t.size; ++k) t.out[k] = *pointer(plus(t.x, times(kWordBytes, t.a[k])));
    return 0;
  }
#pragma GCC unroll 4
  for (std::size_t k = 0; k < t.size; ++k) t.out[k] = *pointer(plus(t.x, times(t.y, t.a[k])));
  return 0;
}

Word gather_where(const Tile& tile) {
  static const Word zero = 0;
  const Tile t = tile;
  for (std::size_t k = 0; k < t.size; ++k) {
    const Word wanted = -static_cast<Word>(t.b[k] != 0);
    t.out[k] = *pointer((plus(t.x, times(t.y, t.a[k])) & wanted) | (address_of(&zero) & ~wanted));
  }
  return 0;
}

// The values may be borrowed from the very cells that they go to.
Word store_line(const Tile& tile) {
  if (is_consecutive(tile)) {
    std::memmove(pointer(plus(tile.x, tile.first * kWordBytes)), tile.a, tile.size * sizeof(Word));
    return 0;
  }
  for_each_lane(tile, [a = tile.a, x = tile.x, y = tile.y](std::size_t k, Word lane) {
    *pointer(plus(x, times(y, lane))) = a[k];
  });
  return 0;
}

Word scatter(const Tile& tile) {
  const Tile t = tile;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < t.size; ++k) *pointer(plus(t.x, times(t.y, t.b[k]))) = t.a[k];
  return 0;
}

PRAM_VECTORISED std::size_t choose(const Tile& tile, Lane* chosen, Lane* others) {
  const Word* conditions = tile.a;
  std::size_t count = 0;
  for (std::size_t k = 0; k < tile.size; ++k) count += conditions[k] != 0 ? 1 : 0;
  if (count == 0 || count == tile.size) {
    if (Lane* out = count == 0 ? others : chosen) {
      for_each_lane(tile, [out](std::size_t k, Word lane) { out[k] = static_cast<Lane>(lane); });
    }
    return count;
  }
  std::size_t taken = 0;
  const auto deal = [&](auto wants_others) {
    for_each_lane(tile, [&](std::size_t k, Word lane) {
      chosen[taken] = static_cast<Lane>(lane);
      if constexpr (wants_others) others[k - taken] = static_cast<Lane>(lane);
      taken += conditions[k] != 0 ? 1 : 0;
    });
  };
  others != nullptr ? deal(std::true_type()) : deal(std::false_type());
  return count;
}

PRAM_VECTORISED Spread spread(const Word* values, std::size_t size) {
  Word least = values[0], most = values[0];
  std::size_t rises = 0, falls = 0;
  for (std::size_t k = 1; k < size; ++k) {
    least = std::min(least, values[k]);
    most = std::max(most, values[k]);
    rises += values[k - 1] < values[k] ? 1 : 0;
    falls += values[k - 1] > values[k] ? 1 : 0;
  }
  return {least, most, rises == size - 1 || falls == size - 1};
}

}  // namespace loops
}  // namespace pram::machine
