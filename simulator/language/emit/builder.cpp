#include "simulator/language/emit/builder.hpp"

namespace pram::emit {
namespace {

using machine::Operand;
using machine::Space;

bool same_span(Span a, Span b) { return a.file == b.file && a.begin == b.begin && a.end == b.end; }

bool same_place(const machine::Place& a, const machine::Place& b) {
  return same_span(a.span, b.span) && same_span(a.inside, b.inside) && same_span(a.caller, b.caller) &&
         a.purpose == b.purpose && a.subject == b.subject && a.call == b.call &&
         a.statement_line == b.statement_line;
}

// The operand that an operation leaves as it is, if any.
std::optional<Ref> unchanged(Opcode op, Ref a, Ref b) {
  const bool adds = op == Opcode::add || op == Opcode::wrapping_add;
  const bool multiplies = op == Opcode::multiply || op == Opcode::wrapping_multiply;
  if ((adds || op == Opcode::subtract || op == Opcode::wrapping_subtract) && b.is(0)) return a;
  if ((multiplies || op == Opcode::div || op == Opcode::div_exact) && b.is(1)) return a;
  if ((adds && a.is(0)) || (multiplies && a.is(1))) return b;
  return std::nullopt;
}

}  // namespace

Builder::Builder() {
  add_scratch(0);  // what an unused operand refers to
  open_frame(add_layout("", false));
}

machine::Code Builder::finish() {
  for (machine::Instruction& instruction : code_.instructions) {
    if (has(instruction.op, machine::kJumps)) instruction.target = labels_[instruction.target];
    if (has(instruction.op, machine::kMeets)) instruction.detail = labels_[instruction.detail];
  }
  return std::move(code_);
}

int Builder::add_place() {
  if (code_.places.empty() || !same_place(code_.places.back(), place)) code_.places.push_back(place);
  return static_cast<int>(code_.places.size()) - 1;
}

void Builder::emit(Opcode op, const Parts& parts) {
  const auto encode = [&](const std::optional<Ref>& ref) { return ref ? operand(*ref) : Operand(); };
  code_.instructions.push_back({op, !has_lanes(), false, encode(parts.to), encode(parts.a), encode(parts.b),
                                encode(parts.c), encode(parts.d), encode(parts.e), parts.target, parts.detail,
                                add_place()});
  if (has(op, machine::kPlans)) needs_flush_ = true;
  if (has(op, machine::kRunsPlan)) needs_flush_ = false;
}

Ref Builder::emit_value(Opcode op, Parts parts) {
  parts.to = temporary();
  emit(op, parts);
  return *parts.to;
}

Ref Builder::compute(Opcode op, Ref a, Ref b) {
  if (a.is_constant() && b.is_constant()) {
    Word fault = 0;
    const Word result = machine::apply(op, a.value, b.value, fault);
    if (fault == 0) return Ref::constant(result);
    failed_fold = {static_cast<machine::FaultKind>(fault), op, add_place(), a.value, b.value};
  }
  if (const std::optional<Ref> same = unchanged(op, a, b)) return *same;
  // Lanes find this out as they run, since their divisors are seldom constants.
  if (!has_lanes() && b.is_constant() && op != Opcode::div_exact) machine::avoid_division(op, b.value);
  return emit_value(op, {.a = a, .b = b});
}

Ref Builder::select(Ref condition, Ref yes, Ref no) {
  if (condition.is_constant()) return condition.value != 0 ? yes : no;
  return emit_value(Opcode::select, {.a = condition, .b = yes, .c = no});
}

Ref Builder::address(Ref base, Ref offset, Ref stride) {
  return offset.is(0) ? base : emit_value(Opcode::address, {.a = base, .b = offset, .c = stride});
}

void Builder::guarded(Ref condition, const std::function<void()>& body) {
  if (condition.is(1)) return body();
  const Ref outer = guard_;
  const int after = label();
  if (!has_lanes()) {
    emit(Opcode::branch, {.a = condition, .target = after, .detail = after});
    const std::size_t start = code_.instructions.size();
    body();
    return code_.instructions.size() == start ? code_.instructions.pop_back() : bind(after);
  }
  guard_ = emit_value(Opcode::guard, {.a = condition, .b = outer, .target = after});
  const std::size_t start = code_.instructions.size();
  body();
  guard_ = outer;
  if (code_.instructions.size() == start) return code_.instructions.pop_back();
  emit(Opcode::unguard, {.a = outer});
  bind(after);
}

Ref Builder::temporary() {
  std::vector<std::size_t>& temporaries = has_lanes() ? lanes_temporaries_ : solo_temporaries_;
  while (temporaries_used_ >= temporaries.size()) temporaries.push_back(add_scratch(0));
  return {Ref::Kind::temporary, static_cast<Word>(temporaries[temporaries_used_++])};
}

// With one lane the machine never has anything pending, but for a `store`.
void Builder::flush() {
  const bool has_store = !code_.instructions.empty() && code_.instructions.back().op == Opcode::store;
  if (needs_flush_ && (has_lanes() || has_store)) emit(Opcode::flush);
  end_statement();
}

Ref Builder::slot(bool holds_address) {
  machine::Layout& layout = code_.layouts[frames_.back().layout];
  if (holds_address) layout.addresses.push_back(layout.slots);
  return {Ref::Kind::slot, layout.slots++, level()};
}

Ref Builder::keep(Ref ref, bool holds_address) {
  if (ref.is_constant() || ref.is_stable) return ref;
  Ref kept = slot(holds_address);
  emit(Opcode::set, {.to = kept, .a = ref});
  kept.is_stable = true;
  return kept;
}

// With one lane an instruction can compute straight into a slot.
bool Builder::can_redirect(Ref value) {
  if (has_lanes() || value.kind != Ref::Kind::temporary || last_label_ == next_position()) return false;
  return code_.instructions.back().to == operand(value);
}

Ref Builder::snapshot(Ref ref) {
  return ref.kind == Ref::Kind::slot && !ref.is_stable ? emit_value(Opcode::copy, {.a = ref}) : ref;
}

int Builder::label() {
  labels_.push_back(0);
  return static_cast<int>(labels_.size()) - 1;
}

void Builder::bind(int label) { last_label_ = labels_[label] = next_position(); }

int Builder::add_layout(std::string name, bool is_parfor) {
  code_.layouts.push_back({.name = std::move(name), .is_parfor = is_parfor});
  return static_cast<int>(code_.layouts.size()) - 1;
}

void Builder::add_loop(int label, Ref turns, bool is_stuck) {
  code_.layouts[frames_.back().layout].loops.push_back(
      {labels_[label], next_position() - 1, static_cast<std::uint32_t>(turns.value),
       code_.instructions.back().op == Opcode::repeat, is_stuck});
}

Operand Builder::operand(Ref ref) {
  if (ref.kind == Ref::Kind::slot) return slot_operand(ref, level());
  if (ref.kind == Ref::Kind::temporary) return {Space::scratch, static_cast<std::size_t>(ref.value)};
  const auto [entry, is_new] = constants_.try_emplace(ref.value);
  if (is_new) entry->second = add_scratch(ref.value);
  return {Space::scratch, entry->second};
}

// A parfor copies what it uses of the frames around it, since each of its lanes has a starter of its own.
Operand Builder::slot_operand(Ref ref, int level) {
  if (ref.level == 0) return {Space::root, static_cast<std::size_t>(ref.value)};
  if (ref.level >= level) return {Space::frame, static_cast<std::size_t>(ref.value)};
  machine::Layout& layout = code_.layouts[frames_[level].layout];
  const auto [entry, is_new] = frames_[level].captured.try_emplace({ref.level, ref.value}, layout.slots);
  if (is_new) layout.captures.push_back({slot_operand(ref, level - 1), layout.slots++});
  return {Space::frame, entry->second};
}

std::vector<Operand> Builder::operands(const std::vector<Ref>& refs) {
  std::vector<Operand> encoded;
  encoded.reserve(refs.size());
  for (const Ref& ref : refs) encoded.push_back(operand(ref));
  return encoded;
}

int Builder::list(const std::vector<Ref>& refs) {
  code_.lists.push_back(operands(refs));
  return static_cast<int>(code_.lists.size()) - 1;
}

std::size_t Builder::add_scratch(Word word) {
  code_.scratch.push_back(word);
  return code_.scratch.size() - 1;
}

}  // namespace pram::emit
