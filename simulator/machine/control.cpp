// Branches and loops whose lanes disagree. Those that do not go on wait at the meeting point, on a stack.
#include "simulator/machine/machine.hpp"

namespace pram::machine {

Machine::Next Machine::branch(const Instruction& in) {
  const Lanes condition = plan_.simplest(value(in.a));
  Partition parts;
  if (condition.is_uniform()) {
    flush();
    (condition.base != 0 ? parts.chosen : parts.others) = lanes();
  } else {
    parts = plan_.run_and_split(condition, in.target != in.detail);
  }
  if (in.op == Opcode::branch) return split(in, std::move(parts));
  add_batch(in, lanes().size());
  if (in.op == Opcode::test || parts.chosen.empty() || parts.chosen.size() == lanes().size()) {
    return await_step(split(in, std::move(parts)));
  }
  return in.op == Opcode::test_in_turn ? arms_in_turn(in, std::move(parts))
                                       : start_arms(in, std::move(parts));
}

Machine::Next Machine::split(const Instruction& in, Partition parts) {
  if (parts.chosen.empty()) return at(in.target);
  if (parts.chosen.size() < lanes().size()) {
    narrow(std::move(parts.chosen), at(in.detail));
    if (in.target != in.detail) wait_at(*task_, at(in.detail), at(in.target), std::move(parts.others));
  }
  return &in + 1;
}

// A loop narrows again and again, but its lanes are already expected at the exit.
void Machine::narrow(Selection chosen, Next meeting) {
  const Waiting* top = task_->waiting;
  if (top == nullptr || top->meeting != meeting || top->frame != &frame()) {
    wait_at(*task_, meeting, meeting + 1, lanes());
  }
  lanes() = std::move(chosen);
}

void Machine::wait_at(Task& task, Next meeting, Next resume, Selection waiters) {
  task.waiting = new (pool_.take(sizeof(Waiting)))
      Waiting{task.waiting, task.frame, meeting, resume, std::move(waiters), task.phase};
}

Machine::Next Machine::rejoin(const Instruction& in) {
  const Waiting* top = task_->waiting;
  if (top->meeting != &in || top->frame != &frame()) return &in + 1;
  const Next next = pop_waiting();
  return next != nullptr && processors_ != nullptr && crashes_.are_possible() ? drop_failed(next) : next;
}

Machine::Next Machine::pop_waiting() {
  Waiting* top = task_->waiting;
  if (top->second_arm.pending > 0) {
    if (task_->tests != nullptr) end_opening_tests();  // its lanes crashed before it had taken them
    return sleep(top->second_arm, top->meeting);
  }
  const Next resume = top->resume;
  task_->loop_turns = top->loop_turns.value_or(task_->loop_turns);
  lanes() = std::move(top->lanes);
  task_->phase = top->phase;
  task_->waiting = top->below;
  top->~Waiting();
  pool_.give(top, sizeof(Waiting));
  return resume != nullptr ? resume : finish();
}

// Where all the active lanes have crashed, those that waited for them go on. Some processor always survives,
// so the stack cannot run out.
Machine::Next Machine::drop_failed(Next next) {
  if (task_->processor != Task::kNoProcessor) {
    if (!crashes_.has_failed(task_->processor)) return next;
    while (&frame() != processors_) pop_frame();
    return finish();
  }
  if (&frame() != processors_) return next;
  for (; next != nullptr; next = pop_waiting()) {
    lanes() = crashes_.without_failed(lanes());
    if (!lanes().empty()) break;
  }
  return next;
}

// Keeps the lanes that have another turn to take, and notes how many turns all of them have.
bool Machine::select_turn(const Instruction& in, Next exit) {
  Lanes& state = value(in.to);
  const Lanes trips = plan_.simplest(value(in.b));
  const Word turn = state.base;
  if (trips.is_uniform()) {
    state.stride = trips.base;
    return trips.base > turn;
  }
  Selection going = lanes().filter(pool_, [&](Lane lane) { return trips.at(lane) > turn; });
  if (going.empty()) return false;
  state.stride = INT64_MAX;
  going.for_each([&](Lane lane) { state.stride = std::min(state.stride, trips.at(lane)); });
  if (going.size() < lanes().size()) narrow(std::move(going), exit);
  return true;
}

void Machine::advance_index(const Instruction& in) {
  const Lanes index = value(in.a), stride = value(in.c);
  if (index.is_column() && stride.is_uniform()) {
    ColumnFacts& facts = header_of(pointer(index.base)).facts;
    facts = facts.after(Opcode::add, stride.base);
    lanes().for_each(
        [words = pointer(index.base), by = stride.base](Lane lane) { words[lane] = plus(words[lane], by); });
    return;
  }
  Word* column = frames_.column(frame(), in.a.index());
  lanes().for_each([&](Lane lane) { column[lane] = plus(index.at(lane), stride.at(lane)); });
}

}  // namespace pram::machine
