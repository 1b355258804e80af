// Machine code: what the compiler hands to the machine.
//
// An instruction acts for all the active processors ("lanes") of a frame at once. A statement is a run of
// instructions that compute, then its writes and assignments, then one that ends the step.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pram/diagnostic.hpp"
#include "pram/value.hpp"
#include "simulator/machine/arithmetic.hpp"
#include "simulator/machine/opcodes.hpp"

namespace pram::machine {

constexpr Word kWordBytes = sizeof(Word);
constexpr int kWrittenFlagOffset = -static_cast<int>(kWordBytes);

// Constants and a statement's temporaries are `scratch`. The top level's frame is always within reach.
enum class Space : std::uint8_t { scratch, root, frame };

// Packed so that finding the value takes a mask and an addition.
class Operand {
 public:
  Operand() = default;
  Operand(Space space, std::size_t index)
      : bits_(static_cast<std::uint32_t>(index * kScale) | static_cast<std::uint32_t>(space)) {}
  std::uint32_t space() const { return bits_ % kScale; }
  std::uint32_t index() const { return bits_ / kScale; }
  // What to add to the address of its space's first slot, less the number of that space.
  std::uint32_t offset() const { return bits_; }
  bool operator==(const Operand&) const = default;

 private:
  static constexpr std::uint32_t kScale = 16;  // the bytes of a slot
  std::uint32_t bits_ = 0;
};

struct Instruction {
  Opcode op = Opcode::halt;
  bool is_solo = false;              // its frame is no parfor's, so it has one lane
  bool has_cycle_to_itself = false;  // a read whose text no other instruction has
  Operand to, a, b, c, d, e;
  std::int32_t target = 0, detail = 0;
  std::int32_t place = 0;
  std::int32_t cycle = 0;  // of a read or write: its site's, kept at hand
};

// What a value was wanted for, which decides the wording of its fault.
enum class Purpose : std::uint8_t {
  number,
  index,
  bound,
  size,
  integer_operand,
  assertion,
  slice_lengths,
  parameter_length,
  copy_length,
};

struct Place {
  static constexpr int kNoCall = -1;
  Span span;
  Span inside;  // the operation within a `fn` that `span` calls, if any
  Span caller;  // the line of the program's own file that led here, if `span` is in another
  Purpose purpose = Purpose::number;
  std::string subject;  // the array or name concerned, or an assertion's text
  int call = kNoCall;   // the place where the procedure around it was written out

  int statement_line = 0;  // before which another statement could be put

  int own_line() const { return span.file == 0 ? span.line : caller.line; }
};

// A read or write in a statement's text.
struct Site {
  static constexpr int kNoCycle = -1;
  int place = 0;
  bool is_write = false;
  int cycle = kNoCycle;
  Type type;
  std::vector<int> sources;  // for a write, the sites whose values went into it
  bool is_variable = false;
  bool accumulates = false;  // the statement reads what it writes
  // Why a variable is a shared cell here, and where that came about.
  enum class Sharing : std::uint8_t { came_from_memory, is_input, assigned_by_parfor, belongs_outside };
  Sharing sharing = Sharing::came_from_memory;
  Span origin;
};

// The slots of a frame: of the top level, a call or a parfor.
struct Layout {
  struct Capture {
    Operand outer;
    std::uint32_t slot = 0;
  };
  struct Loop {
    std::int32_t first, last;  // instructions
    std::uint32_t slot;        // counts its turns
    bool is_while;
    bool is_stuck;  // once it has taken a turn, only a crash can end it
  };
  std::string name;  // of the procedure, or of the parfor's index, which is slot 0
  bool is_parfor = false;
  std::uint32_t slots = 0;
  std::vector<std::uint32_t> addresses;  // the slots that keep arrays alive
  std::vector<Capture> captures;
  std::vector<Loop> loops;
  // Names and slots, by which messages tell calls apart.
  std::vector<std::pair<std::string, std::uint32_t>> integer_parameters;
  std::int32_t entry = 0;
};

struct Call {
  int layout = 0;
  std::vector<Operand> arguments;  // they fill the first slots
  std::vector<Operand> carried;    // the caller gets these back on return, ahead of the results
  std::vector<Operand> results;
};

struct ArrayDeclaration {
  struct Extent {
    Operand first, length;
  };
  std::string name;
  Type type;
  std::vector<Extent> extents;  // none for the cell of a shared variable
  const Data* input = nullptr;
};

// A scalar, tuple or array to be shown.
struct View {
  struct Dimension {
    Operand first, length, stride;
  };
  Type type;
  std::vector<Operand> fields;  // if it is held in slots
  std::optional<Operand> address;
  std::vector<Dimension> dimensions;
};

struct TextPiece {
  std::string text;
  std::optional<View> view;
};

struct OutputView {
  std::string name;
  View view;
};

struct Code {
  std::vector<Instruction> instructions;
  std::vector<Word> scratch;
  std::vector<Place> places;
  std::vector<Site> sites;
  std::vector<std::vector<Operand>> lists;
  std::vector<Layout> layouts;  // the top level's is first
  std::vector<Call> calls;
  std::vector<ArrayDeclaration> arrays;
  std::vector<std::vector<TextPiece>> texts;
  std::vector<std::string> variables;  // by the `detail` of `token`
  std::vector<OutputView> outputs;
  // Each shared read in the text has a cycle, and then the first write of a statement, the second, and so on.
  int read_cycles = 0, cycles = 0;
  bool garbage = false;
  bool spawns = false, forks = false;  // as the checked program says
  // The short cuts, which hold only for a run that ends well.
  bool runs_calls_in_turn = false, has_masked_steps = false;

  bool is_write(int cycle) const { return cycle >= read_cycles; }

  // A cell's fields lie together. Before them a word says whether garbage memory was written, and before that
  // another is the mark by which side-by-side calls are checked.
  bool has_marks() const { return spawns || runs_calls_in_turn; }
  Word words_before_cell() const { return (garbage ? 1 : 0) + (has_marks() ? 1 : 0); }
  Word cell_bytes(const Type& type) const {
    return (words_before_cell() + static_cast<Word>(type.width())) * kWordBytes;
  }
  Word mark_offset() const { return -words_before_cell() * kWordBytes; }
};

// An arithmetic opcode, on one pair of words.
Word apply_any(Opcode op, Word a, Word b, Word& fault);

// The same, with the commonest inline.
[[gnu::always_inline]] inline Word apply(Opcode op, Word a, Word b, Word& fault) {
  if (op == Opcode::add) return arithmetic::add(a, b, fault);
  if (op == Opcode::subtract) return arithmetic::subtract(a, b, fault);
  if (op == Opcode::min) return arithmetic::min(a, b, fault);
  if (op == Opcode::max) return arithmetic::max(a, b, fault);
  return apply_any(op, a, b, fault);
}

// Division is slow and does not vectorise, and most divisors in parallel algorithms are powers of two.
void avoid_division(Opcode& op, Word& divisor);

// The opcode that widens a scalar, if that takes one.
std::optional<Opcode> widening(Scalar from, Scalar to);

}  // namespace pram::machine
