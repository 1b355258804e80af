// What runs side by side, in rounds: the arms of an `if`, recursive calls by several processors, and spawned
// calls.
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

// A scope's slot leads to its unsynced calls, the latest first.
SpawnedCall* first_unsynced(const Lanes& slot) { return reinterpret_cast<SpawnedCall*>(pointer(slot.base)); }

}  // namespace

Task* Machine::create_task(Next next, Selection active, Join* join) {
  if (join != nullptr) ++join->pending;
  if (task_->primitives > 0) ++tasks_in_primitives_;
  return new (pool_.take(sizeof(Task))) Task{.next = next,
                                             .frame = &frame(),
                                             .lanes = std::move(active),
                                             .join = join,
                                             .call = task_->call,
                                             .identity = task_->identity,
                                             .loop_turns = task_->loop_turns,
                                             .phase = task_->phase,
                                             .primitives = task_->primitives};
}

Machine::Next Machine::sleep(Join& join, Next next) {
  task_->next = next;
  join.sleeper = task_;
  return nullptr;
}

Machine::Next Machine::finish() {
  if (Join* join = task_->join; join != nullptr && --join->pending == 0 && join->sleeper != nullptr) {
    // If both arms crashed during the opening tests, those who go on must still wait for the rest of the
    // tests.
    join->sleeper->tests = std::exchange(task_->tests, nullptr);
    started_.push_back(std::exchange(join->sleeper, nullptr));
  }
  if (task_->call->task == task_) task_->call->task = nullptr;
  if (task_->tests != nullptr) end_opening_tests();
  if (task_->is_call) --live_calls_;
  if (task_->primitives > 0) --tasks_in_primitives_;
  task_->~Task();
  pool_.give(std::exchange(task_, nullptr), sizeof(Task));
  return nullptr;
}

// This task takes the first arm, and waits at the end of it for a new one that takes the second.
Machine::Next Machine::start_arms(const Instruction& in, Partition parts) {
  wait_at(*task_, at(in.detail), at(in.detail) + 1, lanes());
  task_->waiting->loop_turns = task_->loop_turns;
  Task* second = create_task(at(in.target), std::move(parts.others), &task_->waiting->second_arm);
  wait_at(*second, at(in.detail), nullptr, {});
  lanes() = std::move(parts.chosen);
  if (task_->tests == nullptr && ((&in)[1].op == Opcode::opening || second->next->op == Opcode::opening))
    task_->tests = new (pool_.take(sizeof(OpeningTests))) OpeningTests{1};
  second->tests = task_->tests;
  if (second->tests != nullptr) ++second->tests->pending;
  queue(&in + 1);
  next_round_.push_back(second);
  return nullptr;
}

// The task has no more tests to take. If it was the last, the arms that waited go on, in the order of the
// text.
void Machine::end_opening_tests() {
  OpeningTests* tests = std::exchange(task_->tests, nullptr);
  if (--tests->pending > 0) return;
  const auto first = static_cast<std::ptrdiff_t>(started_.size());
  for (Task* task = tests->sleepers; task != nullptr; task = task->next_sleeper) started_.push_back(task);
  std::sort(started_.begin() + first, started_.end(),
            [](const Task* a, const Task* b) { return a->next > b->next; });
  pool_.give(tests, sizeof(OpeningTests));
}

void Machine::await_opening_tests(Next next) {
  task_->next = next;
  task_->next_sleeper = std::exchange(task_->tests->sleepers, task_);
  end_opening_tests();
}

// It tells the draws of side-by-side calls apart, in whatever order the calls run.
std::uint64_t Machine::identity_of_call(const Instruction& in, Lane lane) const {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  return scramble(((task_->identity + bits(clock_)) * kOdd + bits(in.detail)) * kOdd + lane);
}

// The new tasks run first, so each has taken its arguments before this one can change them.
Machine::Next Machine::fork(const Instruction& in) {
  const bool spawns = in.op == Opcode::spawn;
  task_->next = at(in.target);
  spawns ? started_.push_back(task_) : void(sleep(task_->awaited, task_->next));
  for (Lane position = lanes().size(); position-- > 0;) {
    if (++live_calls_ > options_.limits.live_calls) throw LimitPassed{Limit::live_calls};
    weighed_turns_ += turns_for(1);
    const Lane lane = lanes()[position];
    Task* task =
        started_.emplace_back(create_task(&in + 1, Selection(lane, 1), spawns ? nullptr : &task_->awaited));
    task->is_call = true;
    task->identity = identity_of_call(in, lane);
    if (&frame() == processors_) task->processor = lane;
    if (spawns) register_spawn(in, *task, lane);
  }
  return nullptr;
}

void Machine::register_spawn(const Instruction& in, Task& task, Lane lane) {
  SpawnedCall& call = *(task.call = spawned_calls_.spawn(task_->call, clock_));
  call.origin = &in;
  call.frame = &frame();
  call.lane = lane;
  call.spawner = task_;
  call.task = &task;
  call.next_unsynced = first_unsynced(value(in.to));
  value(in.to).base = address_of(&call);
}

// Takes the calls that the active lanes spawned. It runs again when they have finished.
Machine::Next Machine::sync(const Instruction& in) {
  const bool is_arm = in.op == Opcode::sync_arm;
  if (value(in.to).base == 0 || (is_arm && lanes().size() == value(in.b).base)) return &in + 1;
  if (code_.runs_calls_in_turn) return sync_in_turn(in);
  const std::int64_t since = is_arm ? value(in.a).base : -1;
  const auto is_taken = [&](const SpawnedCall* call) {
    return call->spawned_at > since && !lanes().between(call->lane, call->lane + 1).empty();
  };
  SpawnedCall* first = first_unsynced(value(in.to));
  for (const SpawnedCall* call = first; call != nullptr && call->spawned_at > since;
       call = call->next_unsynced) {
    if (call->task == nullptr || !is_taken(call)) continue;
    call->task->join = &task_->awaited;
    ++task_->awaited.pending;
  }
  if (task_->awaited.pending > 0) return sleep(task_->awaited, &in);
  for (SpawnedCall** link = &first; *link != nullptr && (*link)->spawned_at > since;) {
    if (is_taken(*link)) {
      spawned_calls_.sync(std::exchange(*link, (*link)->next_unsynced));
    } else {
      link = &(*link)->next_unsynced;
    }
  }
  value(in.to).base = address_of(first);
  set_alone(is_alone_);
  return &in + 1;
}

}  // namespace pram::machine
