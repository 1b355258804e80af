// The short cut for calls that run side by side: each runs to its end, from the clock at which they all
// began. That needs no rounds and no task for each, and keeps a call's cells in the cache. Overlay adds up
// their steps, and Strands shows that the order made no difference. Whatever they cannot vouch for is left to
// an exact run.
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

// The rows take memory by the step. This keeps them in proportion to the cells.
constexpr std::size_t kLeastRoom = std::size_t{1} << 23, kRoomForEachWord = 16;
constexpr std::size_t kMostSharedReads = std::size_t{1} << 18;

}  // namespace

Machine::Turns& Machine::begin_turns(const Instruction& in, Selection later) {
  if (!tally_.overlay.is_open()) {
    tally_.lay_over(clock_, task_->phase,
                    kLeastRoom + kRoomForEachWord * static_cast<std::size_t>(memory_.used()));
    has_run_in_turn_ = true;
  }
  Turns& turns = turns_.emplace_back();
  turns.origin = &in;
  turns.frame = &frame();
  turns.all = lanes();
  turns.later = std::move(later);
  turns.start = turns.end = clock_;
  turns.loop_turns = task_->loop_turns;
  turns.identity = task_->identity;
  turns.joined = strands_.unjoined();
  turns.first_strand = strands_.begin_call();
  return turns;
}

void Machine::begin_call_in_turn(Turns& turns) {
  const Lane lane = turns.all[turns.position++];
  lanes() = Selection(lane, 1);
  task_->identity = identity_of_call(*turns.origin, lane);
  weighed_turns_ += turns_for(1);
  // Far fewer calls are held at once here, so a limit that was lowered is left to an exact run.
  if (++calls_in_turn_ > options_.limits.live_calls && options_.limits.live_calls < Limits().live_calls)
    throw NeedsExactRun{};
}

Machine::Next Machine::fork_in_turn(const Instruction& in) {
  begin_call_in_turn(begin_turns(in, {}));
  return &in + 1;
}

// The first arm has been chosen. An arm that opens with a test would have the other wait for it.
Machine::Next Machine::arms_in_turn(const Instruction& in, Partition parts) {
  if ((&in)[1].op == Opcode::opening || at(in.target)->op == Opcode::opening) throw NeedsExactRun{};
  finish_step();
  begin_turns(in, std::move(parts.others));
  lanes() = std::move(parts.chosen);
  return &in + 1;
}

// Goes back to where the turns began.
void Machine::end_turn(Turns& turns) {
  strands_.end_call(turns.first_strand);
  turns.end = std::max(turns.end, clock_);
  task_->loop_turns = turns.loop_turns;
  task_->identity = turns.identity;
  tally_.overlay.go_to(clock_ = turns.start);
}

Machine::Next Machine::finish_in_turn(const Instruction&) {
  Turns& turns = turns_.back();
  const Instruction& origin = *turns.origin;
  end_turn(turns);
  if (turns.position < turns.all.size()) {
    turns.first_strand = strands_.begin_call();
    begin_call_in_turn(turns);
    return &origin + 1;
  }
  const Lanes ended{turns.end, static_cast<Word>(turns.joined) + 1};
  lanes() = std::move(turns.all);
  turns_.pop_back();
  if (origin.op == Opcode::fork) {
    join_turns(ended);
  } else {
    Lanes& spawned = value(origin.to);
    spawned = {std::max(spawned.base, ended.base), spawned.stride != 0 ? spawned.stride : ended.stride};
  }
  return at(origin.target);
}

Machine::Next Machine::finish_arm(const Instruction& in) {
  if (turns_.empty() || turns_.back().frame != &frame()) return &in + 1;
  Turns& turns = turns_.back();
  if (turns.origin->op != Opcode::test_in_turn || at(turns.origin->detail) + 1 != &in) return &in + 1;
  end_turn(turns);
  if (!turns.later.empty()) {
    turns.first_strand = strands_.begin_call();
    lanes() = std::exchange(turns.later, {});
    return at(turns.origin->target);
  }
  const Lanes ended{turns.end, static_cast<Word>(turns.joined) + 1};
  lanes() = std::move(turns.all);
  turns_.pop_back();
  join_turns(ended);
  return &in + 1;
}

Machine::Next Machine::sync_in_turn(const Instruction& in) {
  // The slot does not say which lane spawned what, or when.
  if (lanes().size() != frame().size || in.op == Opcode::sync_arm) throw NeedsExactRun{};
  join_turns(std::exchange(value(in.to), {}));
  return &in + 1;
}

// `ended` has the clock at which the last of them ended, and 1 more than the calls that stay unjoined.
void Machine::join_turns(Lanes ended) {
  strands_.join(static_cast<std::size_t>(ended.stride - 1));
  tally_.overlay.go_to(clock_ = std::max(clock_, ended.base));
  if (turns_.empty() && strands_.unjoined() == 0) tally_.fold_overlay();
}

// Side-by-side calls may read one cell. That only matters if they do so in one cycle, and the run needs no
// concurrent read otherwise. Marks cannot rule that out, but meeting one case settles it.
void Machine::share_read(Word address, std::int64_t clock, int cycle) {
  if (cycle == Site::kNoCycle || !conflicts_.checks_reads()) return;
  if (!rules_of(setting_.model).shares_reads) throw NeedsExactRun{};
  if (shared_reads_.size() == kMostSharedReads) shared_reads_.clear();
  if (!shared_reads_.emplace(address, clock, cycle).second) conflicts_.require(Model::crew);
}

Word Machine::mark_all(const Tile& tile) {
  Machine& machine = *reinterpret_cast<Machine*>(pointer(tile.x));
  const auto& in = *reinterpret_cast<const Instruction*>(pointer(tile.y));
  for (std::size_t k = 0; k < tile.size; ++k) {
    if (tile.b != nullptr && tile.b[k] == 0) continue;
    if (in.op == Opcode::write) {
      machine.strands_.write(tile.a[k]);
    } else if (!machine.strands_.read(tile.a[k])) {
      machine.share_read(tile.a[k], machine.clock_, in.cycle);
    }
  }
  return 0;
}

void Machine::mark(const Instruction& in) {
  const Lanes address = plan_.simplest(value(in.a));
  if (!address.is_uniform() || !plan_.guard.is_uniform())
    return plan_.visit(mark_all, address, address_of(this), address_of(&in));
  mark_all({.a = &address.base, .x = address_of(this), .y = address_of(&in), .size = 1});
}

}  // namespace pram::machine
