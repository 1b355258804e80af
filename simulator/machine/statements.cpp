// Reads, writes and assignments, where there are several lanes or several tasks.
#include "simulator/machine/machine.hpp"

namespace pram::machine {

Machine::Next Machine::guard(const Instruction& in) {
  const Lanes condition = plan_.simplest(value(in.a)), outer = value(in.b);
  if (condition.is_uniform()) {
    if (condition.base == 0) return at(in.target);
    plan_.guard = outer;
  } else {
    plan_.guard = outer.is_uniform() ? condition : plan_.compute(in, Opcode::bit_and, outer, condition);
  }
  value(in.to) = plan_.guard;
  return &in + 1;
}

// It counts only what is the same with and without the fast paths and a trace.
Lanes Machine::seed(const Instruction& in) {
  std::uint64_t state = options_.seed;
  for (const std::int64_t part : {batches_, turns_, std::int64_t{in.detail}})
    state = scramble(state) + bits(part);
  return {static_cast<Word>(scramble(state) >> 2), 1};
}

// A step with too many processors for the observer's taste runs at full speed.
bool Machine::is_recording() {
  if (is_watched_ && !witness_->has_room_for(lanes().size())) {
    is_watched_ = false;
    set_alone(is_alone_);
  }
  return is_watched_;
}

Access& Machine::record(int site, Lanes address) {
  if (!std::exchange(batch_is_recorded_, true)) accesses_.batches.push_back({&frame(), lanes()});
  const Strip kept = plan_.keep(address);
  const Word* guard = plan_.guard.is_uniform() ? nullptr : plan_.keep(plan_.guard).list;
  accesses_.all.push_back({site, static_cast<std::uint32_t>(accesses_.batches.size() - 1), kept, guard,
                           static_cast<std::uint32_t>(accesses_.values.size())});
  return accesses_.all.back();
}

void Machine::read(const Instruction& in) {
  const Lanes address = value(in.a);
  const int cycle = code_.sites[in.detail].cycle;
  value(in.to) = plan_.load(address, 0);
  if (is_recording()) {
    record(in.detail, address);
  } else if (cycle != Site::kNoCycle) {
    const bool is_safe = !referee_.checks_reads() || (is_alone_ && plan_.evidently_distinct(address));
    if (is_safe && !code_.garbage && (plan_.guard.is_uniform() || referee_.has_used(cycle))) {
      referee_.use_cycle(cycle);
    } else {
      record(in.detail, address);
    }
  }
}

// Whether writes may go straight to memory is decided for the whole statement, in place_writes().
void Machine::write(const Instruction& in) {
  const int cycle = code_.sites[in.detail].cycle;
  if (cycle != Site::kNoCycle) referee_.use_cycle(cycle);
  const Lanes address = plan_.simplest(value(in.a));
  const bool goes_now = is_solo() && plan_.empty();
  if (!goes_now) writes_.push_back({&in, address, stores_.size()});
  Word offset = 0;
  for (const Operand field : code_.lists[in.target]) {
    const Lanes written = plan_.simplest(value(field));
    if (goes_now) {
      *pointer(address.base + offset) = written.base;
    } else {
      stores_.push_back({address, offset, written});
    }
    offset += kWordBytes;
  }
}

void Machine::place_writes() {
  if (is_recording() || !needs_no_records_ || !plan_.store_in_place(stores_)) {
    for (const PendingWrite& write : writes_) {
      record(write.instruction->detail, write.address);
      for (std::size_t field = 0; field < code_.lists[write.instruction->target].size(); ++field) {
        accesses_.values.push_back(plan_.keep(stores_[write.first_store + field].value));
      }
    }
  }
  writes_.clear();
  stores_.clear();
}

void Machine::note(const Instruction& in) {
  if (!is_recording()) return;
  record(in.detail, value(in.a)).is_note = true;
  if (!code_.sites[in.detail].is_write) return;
  for (const Operand field : code_.lists[in.target]) accesses_.values.push_back(plan_.keep(value(field)));
}

void Machine::assign(const Instruction& in) {
  const Lanes assigned = plan_.simplest(value(in.a));
  const bool replaces = in.op == Opcode::set || lanes().size() == frame().size;
  if (replaces && !assigned.is_column() && !assigned.is_stream()) {
    value(in.to) = assigned;
    return;
  }
  Word* column = replaces ? frames_.column(frame(), in.to.index()) : frames_.spread(frame(), in.to.index());
  if (lanes().size() == 1 && assigned.is_uniform()) {
    column[lanes().front()] = assigned.base;
  } else {
    plan_.store({{address_of(column), kWordBytes}, 0, assigned});
  }
}

void Machine::flush() {
  if (!writes_.empty()) place_writes();
  plan_.run();
}

}  // namespace pram::machine
