// The instruction loop. What is uniform is done here, with no plan.
#include "simulator/machine/machine.hpp"

namespace pram::machine {

namespace {

// A copy of both words at once would wait for the two separate stores that have just made them.
void copy(const Lanes& from, Lanes& to) {
  to.base = from.base;
  to.stride = from.stride;
}

}  // namespace

template <Word (*operation)(Word, Word, Word&)>
[[gnu::always_inline]] inline void Machine::compute(const Instruction& in) {
  const Lanes &a = value(in.a), &b = value(in.b);
  if ((a.stride | b.stride) == 0) {
    Word fault = 0;
    const Word result = operation(a.base, b.base, fault);
    if (fault == 0) {
      value(in.to) = {result, 0};
      return;
    }
  }
  value(in.to) = plan_.compute(in, in.op, a, b);
}

inline void Machine::count_turn() {
  ++loop_turns_;
  ++task_->loop_turns;
  weighed_turns_ += lanes().size() == 1 ? 1 : turns_for(lanes().size());
  if (weighed_turns_ > turn_checkpoint_) pass_turn_checkpoint();
}

// An index that is a line is checked at its two ends.
[[gnu::always_inline]] inline void Machine::locate(const Instruction& in) {
  const Lanes &index = value(in.a), &length = value(in.b), &first = value(in.c), &base = value(in.d),
              &stride = value(in.e);
  if ((length.stride | first.stride | base.stride | stride.stride) == 0) {
    const Lanes offset{minus(index.base, first.base), index.stride};
    const auto fits = [&](Word at) { return bits(at) < bits(length.base); };
    if (offset.is_uniform() ? fits(offset.base)
                            : offset.is_line() && lanes().size() > 1 && fits(offset.at(lanes().front())) &&
                                  fits(offset.at(lanes().back()))) {
      value(in.to) = {plus(base.base, times(offset.base, stride.base)), times(offset.stride, stride.base)};
      return;
    }
  }
  value(in.to) = element(in);
}

[[gnu::always_inline]] inline Machine::Next Machine::end_step(const Instruction& in, Next next) {
  if (!plan_.empty() || !writes_.empty()) flush();
  if (!needs_no_records_ || batch_is_recorded_ || feed_ || processors_ != nullptr || round_is_free_) {
    return take_step(in, lanes().size(), next);
  }
  ++clock_;
  tally_.add_batch(lanes().size(), task_->phase, line_accounts_[in.place]);
  tally_.end_step();
  if (tally_.work > checkpoint_) pass_checkpoint();
  return next;
}

[[gnu::always_inline]] inline Machine::Next Machine::test(const Instruction& in) {
  const Lanes condition = value(in.a);
  if (!condition.is_uniform()) return branch(in);
  const Next next = condition.base != 0 ? &in + 1 : at(in.target);
  if (in.op != Opcode::branch) return end_step(in, next);
  if (!plan_.empty()) flush();
  return next;
}

// The loop's state is the number of turns taken, and the number that every active lane will take.
[[gnu::always_inline]] inline Machine::Next Machine::for_next(const Instruction& in) {
  count_turn();
  Lanes& state = value(in.to);
  if (++state.base == state.stride && !select_turn(in, &in + 1)) return &in + 1;
  Lanes& index = value(in.a);
  if (index.is_line() && value(in.c).is_uniform()) {
    index.base = plus(index.base, value(in.c).base);
  } else {
    advance_index(in);
  }
  return at(in.target);
}

// NOLINTNEXTLINE(readability-function-size): one case for each opcode
[[gnu::always_inline]] inline Machine::Next Machine::dispatch(const Instruction& in) {
  const Next next = &in + 1;
  switch (in.op) {
#define PRAM_COMPUTE(name, ...) \
  case Opcode::name: compute<arithmetic::name>(in); return next;
    PRAM_ARITHMETIC(PRAM_COMPUTE)
#undef PRAM_COMPUTE
    case Opcode::join:
      value(in.to) =
          plan_.join(value(in.a), value(in.b), *symbols_, step_number(), code_.places[in.place].own_line());
      return next;
    case Opcode::copy:
      value(in.a).is_line() ? copy(value(in.a), value(in.to))
                            : copy(plan_.snapshot(value(in.a)), value(in.to));
      return next;
    case Opcode::select:
      if (const Lanes& chosen = value(value(in.a).base != 0 ? in.b : in.c);
          value(in.a).is_uniform() && chosen.is_line()) {
        copy(chosen, value(in.to));
      } else {
        value(in.to) = plan_.select(in, value(in.a), value(in.b), value(in.c));
      }
      return next;
    case Opcode::guard:
      if (!value(in.a).is_uniform()) return guard(in);
      copy(value(in.b), value(in.to));
      return value(in.a).base != 0 ? next : at(in.target);
    case Opcode::unguard: copy(value(in.a), plan_.guard); return next;
    case Opcode::seed: value(in.to) = seed(in); return next;
    case Opcode::token:
      value(in.to) = {(Word{in.detail} << kTokenBits) + frame().first_token, frame().size > 1 ? 1 : 0};
      return next;
    case Opcode::address: {
      const Lanes &base = value(in.a), &offset = value(in.b), &stride = value(in.c);
      value(in.to) = (base.stride | offset.stride | stride.stride) == 0
                         ? Lanes{plus(base.base, times(offset.base, stride.base)), 0}
                         : plan_.address(in, base, offset, stride);
      return next;
    }
    case Opcode::element: locate(in); return next;
    case Opcode::read: read(in); return next;
    case Opcode::load:
      value(in.to) = value(in.a).is_uniform() ? Lanes{*pointer(value(in.a).base + in.detail), 0}
                                              : plan_.load(value(in.a), in.detail);
      return next;
    case Opcode::write: write(in); return next;
    case Opcode::store: plan_.store({plan_.simplest(value(in.a)), in.detail, value(in.b)}); return next;
    case Opcode::note: note(in); return next;
    case Opcode::alias:
      lanes().for_each([&](Lane lane) { feed_->alias(value(in.a).at(lane), value(in.b).at(lane)); });
      return next;
    case Opcode::set:
    case Opcode::assign:
      if (value(in.a).is_line() && (in.op == Opcode::set || lanes().size() == frame().size)) {
        copy(value(in.a), value(in.to));
      } else {
        assign(in);
      }
      return next;
    case Opcode::flush:
      if (!plan_.empty()) flush();
      return next;
    case Opcode::end_step: return end_step(in, next);
    case Opcode::primitive: return begin_primitive(in);
    case Opcode::end_primitive: return end_primitive(in);
    case Opcode::repeat:
      ++value(in.to).base;
      count_turn();
      return at(in.target);
    case Opcode::jump: return at(in.target);
    case Opcode::branch:
    case Opcode::test:
    case Opcode::test_both:
    case Opcode::test_in_turn: return test(in);
    case Opcode::opening: return next;
    case Opcode::finish_arm: return finish_arm(in);
    case Opcode::count_lanes: value(in.to) = {lanes().size(), 0}; return next;
    case Opcode::rejoin: return task_->waiting == nullptr ? next : rejoin(in);
    case Opcode::for_start: value(in.to) = {}; return select_turn(in, at(in.target)) ? next : at(in.target);
    case Opcode::for_next: return for_next(in);
    case Opcode::mark_turn: value(in.to) = {clock_, 0}; return next;
    case Opcode::idle_turn: return value(in.a).base == clock_ ? end_step(in, next) : next;
    case Opcode::parfor: return parfor(in);
    case Opcode::processors: return start_processors(in);
    case Opcode::set_delay: set_delay(in); return next;
    case Opcode::delay: return task_->delay-- > 0 ? take_step(in, 0, &in) : next;
    case Opcode::end_parfor: end_parfor(); return next;
    case Opcode::fork:
    case Opcode::spawn: return code_.runs_calls_in_turn ? fork_in_turn(in) : fork(in);
    case Opcode::finish: return code_.runs_calls_in_turn ? finish_in_turn(in) : finish();
    case Opcode::sync:
    case Opcode::sync_arm: return sync(in);
    case Opcode::call: return call(in);
    case Opcode::return_: return return_from_call(in);
    case Opcode::allocate: allocate(in); return next;
    case Opcode::enter_phase:
      value(in.to) = {task_->phase, 0};
      task_->phase = tally_.phase(task_->phase, text_of(code_.texts[in.detail], lanes().front()), clock_);
      return next;
    case Opcode::leave_phase: task_->phase = static_cast<std::int32_t>(value(in.a).base); return next;
    case Opcode::print: print(in); return next;
    case Opcode::start: start(); return next;
    case Opcode::halt: halt(); return nullptr;
  }
  __builtin_unreachable();
}

void Machine::interpret(Next next) {
  while (next != nullptr) {
    if (next->is_solo && may_run_solo_ && plan_.empty()) next = run_solo(next);
    current_ = next;
    next = dispatch(*next);
  }
}

}  // namespace pram::machine
