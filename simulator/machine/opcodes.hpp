// Every opcode, with all that the rest of the simulator needs to know of it.
#pragma once

#include <cstdint>
#include <string_view>

#include "pram/value.hpp"

// to = name(a, b), whose body is in arithmetic.hpp.
// Each has the type of its operands, how a message writes it, and whether its loop gains from vectors.
// clang-format off
#define PRAM_ARITHMETIC(X) \
  X(add,                 integer,  "{} + {}",   true)  \
  X(subtract,            integer,  "{} - {}",   true)  \
  X(multiply,            integer,  "{} * {}",   true)  \
  X(div,                 integer,  "{} div {}", false) \
  X(div_up,              integer,  "{} / {}",   false) \
  X(div_exact,           integer,  "{} / {}",   false) \
  X(mod,                 integer,  "{} mod {}", false) \
  X(power,               integer,  "{} ^ {}",   false) \
  X(shift_left,          integer,  "{} << {}",  false) \
  X(shift_right,         integer,  "{} >> {}",  true)  \
  X(shift_right_up,      integer,  "{} >> {}",  true)  \
  X(shift_right_exact,   integer,  "{} >> {}",  true)  \
  X(bit_and,             integer,  "{}",        true)  \
  X(bit_or,              integer,  "{}",        true)  \
  X(bit_xor,             integer,  "{}",        true)  \
  X(equal,               integer,  "{}",        true)  \
  X(not_equal,           integer,  "{}",        true)  \
  X(less,                integer,  "{}",        true)  \
  X(less_equal,          integer,  "{}",        true)  \
  X(min,                 integer,  "{}",        true)  \
  X(max,                 integer,  "{}",        true)  \
  X(lg_down,             integer,  "lg({})",    false) \
  X(lg_up,               integer,  "lg({})",    false) \
  X(lg_exact,            integer,  "lg({})",    false) \
  X(lg_real,             integer,  "lg({})",    false) \
  X(to_real,             integer,  "{}",        false) \
  X(to_extended,         integer,  "{}",        true)  \
  X(to_symbol,           integer,  "{}",        false) \
  X(extended_add,        extended, "{} + {}",   false) \
  X(extended_negate,     extended, "{}",        false) \
  X(extended_multiply,   extended, "{} * {}",   false) \
  X(extended_less,       extended, "{}",        true)  \
  X(extended_min,        extended, "{}",        true)  \
  X(extended_max,        extended, "{}",        true)  \
  X(extended_to_real,    extended, "{}",        false) \
  X(extended_to_integer, extended, "{}",        false) \
  X(real_add,            real,     "{} + {}",   true)  \
  X(real_subtract,       real,     "{} - {}",   true)  \
  X(real_multiply,       real,     "{} * {}",   true)  \
  X(real_divide,         real,     "{} / {}",   false) \
  X(real_power,          real,     "{} ^ {}",   false) \
  X(real_sqrt,           real,     "sqrt({})",  false) \
  X(real_lg,             real,     "lg({})",    false) \
  X(real_ln,             real,     "ln({})",    false) \
  X(real_exp,            real,     "exp({})",   false) \
  X(real_sin,            real,     "sin({})",   false) \
  X(real_cos,            real,     "cos({})",   false) \
  X(real_less,           real,     "{}",        true)  \
  X(real_min,            real,     "{}",        true)  \
  X(real_max,            real,     "{}",        true)  \
  X(real_floor,          real,     "{}",        false) \
  X(real_ceil,           real,     "{}",        false) \
  X(real_to_integer,     real,     "{}",        false) \
  X(wrapping_add,        integer,  "{}",        true)  \
  X(wrapping_subtract,   integer,  "{}",        true)  \
  X(wrapping_multiply,   integer,  "{}",        true)  \
  X(within,              integer,  "{}",        true)  \
  X(same,                integer,  "{}",        false) \
  X(at_most,             integer,  "{}",        false) \
  X(trips,               integer,  "{}",        false) \
  X(draw,                integer,  "{}",        false)

// The others, each with its properties.
#define PRAM_CONTROL(X) \
  X(join, kPlans)              /* to = a ⊕ b, on symbols */ \
  X(copy, kPlans)              /* to = a */ \
  X(select, kPlans)            /* to = a ? b : c */ \
  X(guard, kPlans | kJumps)    /* only lanes with a (0 or 1) and the outer guard b count; if none, go to target */ \
  X(unguard, kPlans)           /* a is the outer guard */ \
  X(seed, kPlans)              /* to = a number that differs for each lane, each evaluation and each `detail` */ \
  X(token, kPlans)             /* to = the number by which a trace knows each lane's copy of variable `detail` */ \
  X(address, kPlans)           /* to = a + b * c */ \
  X(element, kPlans)           /* to = the address of index a, in b cells from index c, e apart from address d */ \
  \
  X(read, kPlans | kHasSite)   /* to = the word at address a */ \
  X(load, kPlans)              /* to = the word at a + detail, with no access counted */ \
  X(write, kPlans | kHasSite)  /* the cell at address a = lists[target] */ \
  X(store, kPlans)             /* the word at a + detail = b, with no access counted */ \
  X(note, kPlans | kHasSite)   /* tells a trace of an access to the variable with token a, of lists[target] */ \
  X(alias, 0)                  /* tells a trace that the cell at address a stands for the variable with token b */ \
  X(set, kPlans)               /* slot `to` = a; the inactive lanes' values are lost */ \
  X(assign, kPlans)            /* slot `to` = a, for the active lanes */ \
  X(flush, kRunsPlan)          /* completes what has been computed, at no cost */ \
  \
  X(end_step, kRunsPlan) \
  X(primitive, kRunsPlan)      /* ends a step that counts a processors a lane; the steps after it are free */ \
  X(end_primitive, 0) \
  X(jump, kJumps) \
  X(repeat, kJumps)            /* a jump that ends a turn of a `while`, counted in slot `to` */ \
  X(branch, kBranches)         /* lanes with a == 0 go to target; all meet at `detail`, a `rejoin` if they differ */ \
  X(test, kBranches)           /* a branch that ends a step */ \
  X(test_both, kBranches)      /* a test with two arms, which run side by side */ \
  X(test_in_turn, kBranches)   /* likewise, by the short cut for calls; a `finish_arm` follows its `rejoin` */ \
  X(opening, 0)                /* this arm opens with a test, which the other arms wait for */ \
  X(rejoin, 0) \
  X(finish_arm, 0) \
  X(count_lanes, 0)            /* slot `to` = the number of active lanes */ \
  X(for_start, kJumps)         /* slot `to` is the loop's state, and b its trips; the exit is `target` */ \
  X(for_next, kJumps)          /* likewise, with the index a and its stride c; the body is `target` */ \
  X(mark_turn, 0)              /* slot `to` = the clock */ \
  X(idle_turn, 0)              /* a step, if the clock still equals a */ \
  \
  X(parfor, kJumps)            /* starts b lanes each, of layouts[detail], from a by c; if none, go to target */ \
  X(processors, 0)             /* likewise, for the live ones of a processors */ \
  X(set_delay, kRunsPlan)      /* starting a processors takes their logarithm in steps, in the fork-join model */ \
  X(delay, 0)                  /* takes those steps */ \
  X(end_parfor, 0) \
  X(fork, kJumps)              /* a task for each lane goes on; when all have finished, this one goes to target */ \
  X(spawn, kJumps)             /* likewise, but this one goes at once, and slot `to` keeps them for a sync */ \
  X(finish, 0)                 /* ends such a task */ \
  X(sync, 0)                   /* waits for the active lanes' calls in slot `to` */ \
  X(sync_arm, 0)               /* likewise for those since the clock a, if fewer than b lanes are active */ \
  X(call, 0)                   /* calls[detail], for one lane */ \
  X(return_, 0)                /* gives lists[target] */ \
  \
  X(allocate, 0)               /* slot `to` = the address of a new array, as in arrays[detail] */ \
  X(enter_phase, 0)            /* named texts[detail]; slot `to` remembers the outer phase */ \
  X(leave_phase, 0) \
  X(print, 0)                  /* texts[detail] */ \
  X(start, 0)                  /* the header is done */ \
  X(halt, 0)
// clang-format on

namespace pram::machine {

enum class Opcode : std::uint8_t {
#define PRAM_NAME(name, ...) name,
  PRAM_ARITHMETIC(PRAM_NAME) PRAM_CONTROL(PRAM_NAME)
#undef PRAM_NAME
};

enum Property : std::uint8_t {
  kPlans = 1,     // it may leave work in the machine's plan
  kRunsPlan = 2,  // it completes that work
  kJumps = 4,     // `target` is an instruction
  kMeets = 8,     // and so is `detail`
  kHasSite = 16,  // `detail` is a site
  kVectorises = 32,
  kBranches = kRunsPlan | kJumps | kMeets,
};

struct OpcodeInfo {
  int properties = 0;
  Scalar operands = Scalar::integer;
  std::string_view notation = "{}";
};

inline constexpr OpcodeInfo kOpcodes[] = {
#define PRAM_ARITHMETIC_INFO(name, type, notation, vectorises) \
  {kPlans | ((vectorises) ? kVectorises : 0), Scalar::type, notation},
#define PRAM_CONTROL_INFO(name, properties) {properties},
    PRAM_ARITHMETIC(PRAM_ARITHMETIC_INFO) PRAM_CONTROL(PRAM_CONTROL_INFO)
#undef PRAM_ARITHMETIC_INFO
#undef PRAM_CONTROL_INFO
};

constexpr const OpcodeInfo& info_of(Opcode op) { return kOpcodes[static_cast<std::size_t>(op)]; }
constexpr bool has(Opcode op, Property property) { return (info_of(op).properties & property) != 0; }

}  // namespace pram::machine
