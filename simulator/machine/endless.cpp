// Loops that do not end: which one is at fault, and when to stop waiting for it.
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

// A loop may always take so many turns, and this many times the largest number that could be its bound.
constexpr Word kLeastTurns = 10'000, kTurnsForEachUnit = 4;

// A word does not say whether it is an integer or a real, but few integers look like a plain real.
double size_of(Word word) {
  const double real = std::fabs(as_real(word));
  return real >= 1 && real < 0x1p62 ? real : std::fabs(static_cast<double>(word));
}

// How far a loop could count towards this number, or towards its square root, within the limit.
Word reach_of(Word word, Word limit) {
  for (const double reach : {size_of(word), std::sqrt(size_of(word))}) {
    if (reach <= static_cast<double>(limit)) return static_cast<Word>(reach);
  }
  return 0;
}

}  // namespace

// Of the loops that the task is inside, the one that has taken the most turns since it began.
Machine::RunningLoop Machine::busiest_loop() const {
  RunningLoop busiest;
  const Instruction* in = current_;
  for (const Frame* frame = task_ != nullptr ? task_->frame : nullptr; frame != nullptr;
       frame = frame->parent) {
    for (const Layout::Loop& loop : frame->layout->loops) {
      const Word turns = frame->slots()[loop.slot].base;
      if (at(loop.first) <= in && in <= at(loop.last) && turns > busiest.turns)
        busiest = {&loop, frame, turns};
    }
    in = frame->origin;
  }
  return busiest;
}

// Whether a visit to each pair of cells would explain so many turns, or a number in the program or its input.
bool Machine::are_plausible(Word turns) const {
  Word cells = 1;
  for (const Block& block : memory_.blocks()) cells = std::max(cells, block.cells);
  if (turns <= kLeastTurns || turns / cells <= kTurnsForEachUnit * cells) return true;
  const auto explains = [&](const std::vector<Word>& words) {
    return std::any_of(words.begin(), words.end(), [&](Word word) {
      return kTurnsForEachUnit * reach_of(word, options_.limits.loop_turns) >= turns;
    });
  };
  return explains(code_.scratch) ||
         std::any_of(options_.values.begin(), options_.values.end(),
                     [&](const auto& input) { return explains(input.second.words); });
}

// Whether a variable could be the loop's bound, or be counting down. One that has grown since the last look
// is neither.
bool Machine::has_bound_in_sight(const RunningLoop& running) {
  std::vector<Word> values;
  for (const Frame* frame : {running.frame, root_}) {
    for (const Lanes *slot = frame->slots(), *end = slot + frame->slot_count; slot != end; ++slot)
      values.push_back(slot->is_uniform() ? slot->base : 0);
  }
  const std::vector<Word> before = std::exchange(last_look_, values);
  if (before.size() != values.size()) return true;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double now = size_of(values[k]);
    const bool is_within_reach = now <= static_cast<double>(options_.limits.loop_turns);
    if (is_within_reach && now <= size_of(before[k]) &&
        kTurnsForEachUnit * static_cast<Word>(now) >= running.turns)
      return true;
  }
  return false;
}

// Waiting for the full limit takes seconds. Under the default, a `while` that nothing explains is stopped
// sooner.
void Machine::pass_turn_checkpoint() {
  const Word limit = options_.limits.loop_turns;
  if (weighed_turns_ > limit) throw LimitPassed{Limit::loop_turns};
  turn_checkpoint_ = std::min(2 * turn_checkpoint_, limit);
  const RunningLoop busiest = busiest_loop();
  if (busiest.loop != nullptr && busiest.loop->is_stuck && !crashes_.are_possible())
    throw LimitPassed{Limit::stuck_loop};
  if (limit != Limits().loop_turns || busiest.loop == nullptr || !busiest.loop->is_while) return;
  if (has_bound_in_sight(busiest) || are_plausible(busiest.turns)) return;
  throw LimitPassed{Limit::unexplained_turns, 0, busiest.turns};
}

// A finite loop inside an endless one is as likely to be running when a limit is passed.
int Machine::place_to_blame(Limit limit) const {
  const Layout::Loop* loop = busiest_loop().loop;
  const bool counts_turns =
      limit == Limit::loop_turns || limit == Limit::unexplained_turns || limit == Limit::stuck_loop;
  const bool is_at_fault = loop != nullptr && (counts_turns || (limit == Limit::work && loop->is_while));
  return (is_at_fault ? at(loop->last) : current_)->place;
}

}  // namespace pram::machine
