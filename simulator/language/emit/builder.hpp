// Writes machine code: slots, temporaries, labels, and the folding of constants.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "simulator/machine/code.hpp"
#include "simulator/machine/faults.hpp"

namespace pram::emit {

using machine::Opcode;
using machine::Purpose;

// Where a word is found. A temporary lasts to the end of its statement.
struct Ref {
  enum class Kind : std::uint8_t { constant, temporary, slot };
  Kind kind = Kind::constant;
  Word value = 0;          // the constant, or the index
  int level = 0;           // of a slot: which of the open frames has it
  bool is_stable = false;  // the slot does not change for as long as anything can refer to it

  static Ref constant(Word value) { return {Kind::constant, value}; }
  bool is_constant() const { return kind == Kind::constant; }
  bool is(Word number) const { return is_constant() && value == number; }
};

struct Parts {
  std::optional<Ref> to, a, b, c, d, e;
  int target = 0, detail = 0;
};

class Builder {
 public:
  Builder();
  machine::Code& code() { return code_; }
  // Resolves the labels.
  machine::Code finish();

  // Where the instructions that follow come from.
  machine::Place place;
  int add_place();

  void emit(Opcode op, const Parts& parts = {});
  Ref emit_value(Opcode op, Parts parts);
  Ref compute(Opcode op, Ref a, Ref b = {});
  Ref select(Ref condition, Ref yes, Ref no);
  Ref address(Ref base, Ref offset, Ref stride);
  // What `body` emits counts only for the lanes where `condition`, which for many lanes is 0 or 1, holds.
  void guarded(Ref condition, const std::function<void()>& body);
  // Ends the life of the temporaries.
  void end_statement() { temporaries_used_ = 0; }
  Ref temporary();
  // Completes pending stores, if anything was emitted since a statement last ended.
  void flush();

  Ref slot(bool holds_address = false);
  // The same value, in a place where it outlasts the statement and later assignments.
  Ref keep(Ref ref, bool holds_address = false);
  // Whether the last instruction computed the value, and could put it into a slot instead.
  bool can_redirect(Ref value);
  void redirect(Ref slot) { code_.instructions.back().to = operand(slot); }
  // The same value, safe from the assignments of this statement.
  Ref snapshot(Ref ref);

  int label();
  void bind(int label);
  std::int32_t next_position() const { return static_cast<std::int32_t>(code_.instructions.size()); }

  int add_layout(std::string name, bool is_parfor);
  // The instruction that was just emitted ends a turn of the loop that starts at `label`.
  void add_loop(int label, Ref turns, bool is_stuck = false);
  void open_frame(int layout) { frames_.push_back({layout}); }
  void close_frame() { frames_.pop_back(); }
  int level() const { return static_cast<int>(frames_.size()) - 1; }
  // Only a parfor's frame has more than one lane.
  bool has_lanes() const { return code_.layouts[frames_.back().layout].is_parfor; }

  machine::Operand operand(Ref ref);
  std::vector<machine::Operand> operands(const std::vector<Ref>& refs);
  int list(const std::vector<Ref>& refs);

  // Why a constant expression did not fold.
  std::optional<machine::Fault> failed_fold;

 private:
  struct OpenFrame {
    int layout = 0;
    std::map<std::pair<int, Word>, std::uint32_t> captured;
  };
  machine::Operand slot_operand(Ref ref, int level);
  std::size_t add_scratch(Word word);

  machine::Code code_;
  std::vector<OpenFrame> frames_;
  std::map<Word, std::size_t> constants_;
  std::vector<std::size_t> lanes_temporaries_, solo_temporaries_;  // apart, so that the latter stay uniform
  std::size_t temporaries_used_ = 0;
  std::vector<std::int32_t> labels_;
  std::int32_t last_label_ = 0;
  Ref guard_ = Ref::constant(1);
  bool needs_flush_ = false;
};

}  // namespace pram::emit
