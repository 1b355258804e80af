// The instruction loop for a frame of one lane, while nothing else runs and nobody watches. Every value is
// uniform there and no access can conflict, so an instruction is little more than its arithmetic. The loop
// stops before whatever is unusual, a fault or a limit included, and leaves that instruction to
// interpret.cpp.
#include "simulator/machine/machine.hpp"

namespace pram::machine {

// It holds the counts where the compiler can keep them in registers.
template <bool kIsLaidOver>
class Machine::Solo {
 public:
  // Each opcode ends in a jump of its own to the next, which a processor predicts far better than one switch.
  [[gnu::noinline]] static Next run(Machine& machine, Next in) {
#define PRAM_LABEL(name, ...) &&take_##name,
    static const void* const labels[] = {PRAM_ARITHMETIC(PRAM_LABEL) PRAM_CONTROL(PRAM_LABEL)};
#define PRAM_DISPATCH goto* labels[static_cast<int>(in->op)];
#define PRAM_TAKE(name, action)                  \
  take_##name : if (!solo.action(in)) goto stop; \
  PRAM_DISPATCH
#define PRAM_COMPUTE(name, ...) PRAM_TAKE(name, compute<arithmetic::name>)
#define PRAM_OTHER(name, ...) PRAM_TAKE(name, take<Opcode::name>)
    Solo solo(machine);
    PRAM_DISPATCH
    PRAM_ARITHMETIC(PRAM_COMPUTE)
    PRAM_CONTROL(PRAM_OTHER)
#undef PRAM_OTHER
#undef PRAM_COMPUTE
#undef PRAM_TAKE
#undef PRAM_DISPATCH
#undef PRAM_LABEL
  stop:
    solo.save();
    return in;
  }

 private:
  explicit Solo(Machine& machine) : machine_(machine), code_(machine.code_.instructions.data()) { load(); }

  // No stride is ever set in the slots and temporaries that these instructions name.
  Word word(Operand operand) const { return machine_.value(operand).base; }
  void put(Operand operand, Word word) const { machine_.value(operand).base = word; }

  [[gnu::always_inline]] void load() {
    Tally& tally = machine_.tally_;
    clock_ = machine_.clock_;
    stop_ = clock_ + (machine_.checkpoint_ - tally.work);
    turns_ = 0;
    most_turns_ = machine_.turn_checkpoint_ - machine_.weighed_turns_;
    if constexpr (kIsLaidOver) {
      row_ = tally.overlay.row;
      stop_ = std::min(stop_, tally.overlay.last_clock());
    } else {
      cycles_ = 0;
      step_cycles_ = std::exchange(tally.cycles_used, 0);
    }
  }

  [[gnu::always_inline]] void save() {
    Tally& tally = machine_.tally_;
    const std::int64_t steps = clock_ - std::exchange(machine_.clock_, clock_);
    tally.work += steps;
    machine_.loop_turns_ += turns_;
    machine_.weighed_turns_ += turns_;
    machine_.task_->loop_turns += turns_;
    if constexpr (kIsLaidOver) {
      tally.overlay.row = row_;
    } else {
      if (steps > 0) tally.add_lone_steps(steps, cycles_, machine_.task_->phase);
      tally.cycles_used = step_cycles_;
    }
  }

  [[gnu::always_inline]] bool end_step() {
    if (clock_ >= stop_) [[unlikely]]
      return false;
    ++clock_;
    if constexpr (kIsLaidOver) {
      ++*row_;
      row_ += machine_.tally_.overlay.stride();
    } else {
      cycles_ += std::max(std::exchange(step_cycles_, 0), 1);
    }
    return true;
  }

  [[gnu::always_inline]] void use_cycle(int cycle) {
    if (cycle == Site::kNoCycle) [[unlikely]]
      return;
    if constexpr (kIsLaidOver) {
      Overlay::use_cycle(row_, cycle);
    } else {
      ++step_cycles_;
    }
  }

  // Most instructions are followed by one of a few others, which is then taken with no dispatch.
  [[gnu::always_inline]] bool go_on(Next& in) {
    if ((++in)->op == Opcode::end_step && end_step()) ++in;
    return true;
  }

  template <Word (*operation)(Word, Word, Word&)>
  [[gnu::always_inline]] bool compute(Next& in) {
    Word fault = 0;
    const Word result = operation(word(in->a), word(in->b), fault);
    if (fault != 0) [[unlikely]]
      return false;
    put(in->to, result);
    return in[1].op == Opcode::test ? test(++in) : go_on(in);
  }

  [[gnu::always_inline]] bool test(Next& in) {
    if (!end_step()) return false;
    in = word(in->a) != 0 ? in + 1 : code_ + in->target;
    return true;
  }

  [[gnu::always_inline]] bool locate(Next& in) {
    const Word offset = minus(word(in->a), word(in->c));
    if (bits(offset) >= bits(word(in->b))) [[unlikely]]
      return false;
    put(in->to, plus(word(in->d), times(offset, word(in->e))));
    ++in;
    return in->op != Opcode::read || read(in);
  }

  [[gnu::always_inline]] bool read(Next& in) {
    const Word address = word(in->a);
    use_cycle(in->cycle);
    if (kIsLaidOver && !machine_.strands_.read(address)) [[unlikely]]
      machine_.share_read(address, clock_, in->cycle);
    put(in->to, *pointer(address));
    return go_on(in);
  }

  [[gnu::always_inline]] bool write(Next& in) {
    Word* cell = pointer(word(in->a));
    use_cycle(in->cycle);
    if constexpr (kIsLaidOver) machine_.strands_.write(address_of(cell));
    for (const Operand field : machine_.code_.lists[in->target]) *cell++ = word(field);
    return go_on(in);
  }

  // A loop's state is the number of turns taken, and the number that it will take.
  [[gnu::always_inline]] bool for_start(Next& in) {
    const Word trips = word(in->b);
    machine_.value(in->to) = {0, trips};
    in = trips > 0 ? in + 1 : code_ + in->target;
    return true;
  }

  [[gnu::always_inline]] bool for_next(Next& in) {
    if (turns_ >= most_turns_) [[unlikely]]
      return false;
    ++turns_;
    Lanes& state = machine_.value(in->to);
    if (++state.base == state.stride) return ++in, true;
    machine_.value(in->a).base = plus(word(in->a), word(in->c));
    in = code_ + in->target;
    return true;
  }

  [[gnu::always_inline]] bool call(Next& in) {
    if (!machine_.has_room_to_call(*in)) [[unlikely]]
      return false;
    in = machine_.call(*in);
    return true;
  }

  // For what moves the clock. Opening or closing the overlay is left to the other loop.
  template <Next (Machine::*action)(const Instruction&)>
  [[gnu::always_inline]] bool change_turn(Next& in) {
    if (!kIsLaidOver || (in->op == Opcode::sync && machine_.turns_.empty())) return false;
    save();
    in = (machine_.*action)(*in);
    load();
    return true;
  }

  template <Opcode op>
  [[gnu::always_inline]] bool take(Next& in) {
    switch (op) {
      case Opcode::copy:
      case Opcode::set:
      case Opcode::assign: put(in->to, word(in->a)); return go_on(in);
      case Opcode::select: put(in->to, word(word(in->a) != 0 ? in->b : in->c)); return go_on(in);
      case Opcode::branch: in = word(in->a) != 0 ? in + 1 : code_ + in->target; return true;
      case Opcode::address: put(in->to, plus(word(in->a), times(word(in->b), word(in->c)))); return go_on(in);
      case Opcode::element: return locate(in);
      case Opcode::read: return read(in);
      case Opcode::load: put(in->to, *pointer(word(in->a) + in->detail)); return go_on(in);
      case Opcode::write: return write(in);
      case Opcode::end_step: return end_step() && (++in, true);
      case Opcode::test: return test(in);
      case Opcode::repeat:
        if (turns_ >= most_turns_) return false;
        ++turns_;
        ++machine_.value(in->to).base;
        [[fallthrough]];
      case Opcode::jump: in = code_ + in->target; return true;
      case Opcode::for_start: return for_start(in);
      case Opcode::for_next: return for_next(in);
      case Opcode::call: return call(in);
      case Opcode::return_:
        return machine_.frame().origin->is_solo && (in = machine_.return_from_call(*in), true);
      case Opcode::spawn: return change_turn<&Machine::fork_in_turn>(in);
      case Opcode::finish: return change_turn<&Machine::finish_in_turn>(in);
      case Opcode::sync: return word(in->to) == 0 ? (++in, true) : change_turn<&Machine::sync_in_turn>(in);
      default: return false;
    }
  }

  Machine& machine_;
  Next code_;
  std::int64_t clock_ = 0, stop_ = 0;  // no step is taken at `stop_`
  std::int64_t turns_ = 0, most_turns_ = 0;
  Overlay::Row row_ = nullptr;
  std::int64_t cycles_ = 0;
  int step_cycles_ = 0;
};

Machine::Next Machine::run_solo(Next next) {
  if (!tally_.overlay.is_open()) return Solo<false>::run(*this, next);
  return tally_.is_overlay_phase(task_->phase) ? Solo<true>::run(*this, next) : next;
}

}  // namespace pram::machine
