// What goes wrong in a run, as data. The runner puts it into words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/machine/code.hpp"

namespace pram::machine {

// Thrown where a program fails.
struct Fault {
  FaultKind kind = no_fault;
  Opcode op = Opcode::halt;
  int place = 0;
  Word a = 0, b = 0;
  Word first = 0;  // for `within`: the array's first index
  std::string processor;
  std::int64_t step = 0;
};

enum class Limit : std::uint8_t {
  cells,
  processors,
  work,
  loop_turns,
  call_depth,
  live_calls,
  host_memory,
  unexplained_turns,
  stuck_loop
};

// Thrown where a run would pass a limit.
struct LimitPassed {
  Limit limit = Limit::cells;
  int place = 0;
  std::int64_t turns = 0;  // of the loop, where they are unexplained
};

// A conflict, a race or a read of garbage, before it is put into words.
struct RawViolation {
  enum class Kind : std::uint8_t { concurrent_read, concurrent_write, garbage_read, race };
  struct Party {
    int site = 0;
    std::string label;
    std::int64_t processor = 0;
    Value value;  // what it wrote
  };
  // The one party is the later access.
  struct Race {
    int earlier_site = 0;
    std::int64_t earlier_step = 0;
    int spawn = 0;  // its place
    bool is_earlier_inside = false;
    bool is_between_processors = false;  // so no `sync` can order them
    std::optional<int> needs_sync;       // the place of the statement, where that is known
  };
  Kind kind = Kind::concurrent_read;
  std::int64_t step = 0;
  int cycle = 0;
  Word address = 0;
  std::string cell;
  std::vector<Party> parties;    // the first few, and the last
  std::int64_t count = 0;        // of all the parties
  std::int64_t other_cells = 0;  // that the same cycle misused in the same way
  bool values_agree = true;
  std::optional<Race> race;
};

}  // namespace pram::machine
