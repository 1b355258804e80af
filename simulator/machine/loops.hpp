// The inner loops: each does one thing to a tile of lanes.
#pragma once

#include <cstddef>

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

struct Tile {
  Word* out;
  const Word *a, *b, *c;
  Word x, y;          // uniform operands, or the base and stride of a line
  const Lane* lanes;  // null if they are the range from `first`
  Word first;
  std::size_t size;
};

// Returns non-zero if some lane may have failed.
using Loop = Word (*)(const Tile&);

// out = op(a, b), with x in place of a uniform a and y in place of a uniform b.
Loop arithmetic_loop(Opcode op, bool uniform_a, bool uniform_b);

namespace loops {

Word line(const Tile& tile);          // out = x + y × lane
Word shape(const Tile& tile);         // out = Lanes{x, y}.at(lane)
Word grid(const Tile& tile);          // out = the Grid at address x
Word load_grid(const Tile& tile);     // out = the word at that grid's value; the lanes are a range
Word scale(const Tile& tile);         // out = x + y × a
Word copy(const Tile& tile);          // out = a
Word select(const Tile& tile);        // out = a ? b : c
Word load_line(const Tile& tile);     // out = the word at x + y × lane
Word gather(const Tile& tile);        // out = the word at x + y × a
Word gather_where(const Tile& tile);  // the same where b is not 0, and else 0
Word store_line(const Tile& tile);    // the word at x + y × lane = a
Word scatter(const Tile& tile);       // the word at x + y × b = a

// Lists the lanes whose `a` is not 0 in `chosen`, and returns their number. The rest go to `others`, unless
// it is null.
std::size_t choose(const Tile& tile, Lane* chosen, Lane* others);

struct Spread {
  Word least, most;
  bool is_monotone;  // strictly
};
Spread spread(const Word* values, std::size_t size);

}  // namespace loops
}  // namespace pram::machine
