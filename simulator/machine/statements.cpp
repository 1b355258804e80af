// Reads, writes and assignments, where there are several lanes or several tasks.
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

// A cycle counts only if some lane's guard lets it read.
Word use_cycle_if_taken(const Tile& tile) {
  Tally& tally = *reinterpret_cast<Tally*>(pointer(tile.x));
  const auto cycle = static_cast<int>(tile.y);
  if (!tally.has_used(cycle) && !std::all_of(tile.a, tile.a + tile.size, std::logical_not<>()))
    tally.use_cycle(cycle);
  return 0;
}

}  // namespace

Machine::Next Machine::guard(const Instruction& in) {
  const Lanes condition = plan_.simplest(value(in.a)), outer = value(in.b);
  if (condition.is_uniform()) {
    if (condition.base == 0) return at(in.target);
    plan_.guard = outer;
  } else {
    plan_.guard = outer.is_uniform() ? condition : plan_.compute(in, Opcode::bit_and, outer, condition);
    // It is too late to skip: the `select` that follows sees only the condition, and will want the value.
    if (plan_.guard.is_uniform() && plan_.guard.base == 0) plan_.guard = Lanes::interval(0, 0, true);
  }
  value(in.to) = plan_.guard;
  return &in + 1;
}

// It counts only what is the same with and without the fast paths and a trace.
Lanes Machine::seed(const Instruction& in) {
  std::uint64_t state = options_.seed ^ task_->identity;
  for (const std::int64_t part : {clock_, task_->loop_turns, std::int64_t{in.detail}})
    state = scramble(state) + bits(part);
  return {static_cast<Word>(scramble(state) >> 2), frame().size > 1 ? 1 : 0};
}

// A step with too many processors for the observer's taste runs at full speed.
bool Machine::is_recording() {
  if (is_watched_ && !feed_->has_room_for(lanes().size())) {
    is_watched_ = false;
    set_alone(is_alone_);
  }
  return is_watched_;
}

// Records are filled in where they lie: copying one that was just assembled stalls the processor.
Access& Machine::record(const Instruction& in, Lanes address) {
  if (!std::exchange(batch_is_recorded_, true)) {
    Batch& batch = accesses_.batches.emplace_back();
    batch.frame = &frame();
    batch.lanes = lanes();
    batch.call = task_->call;
    batch.identity = task_->identity;
  }
  Access& access = accesses_.all.emplace_back();
  access.site = in.detail;
  access.cycle = in.cycle;
  access.batch = static_cast<std::uint32_t>(accesses_.batches.size() - 1);
  access.first_value = static_cast<std::uint32_t>(accesses_.values.size());
  if (address.is_uniform()) {
    access.address.base = address.base;
  } else {
    std::tie(access.address, access.listed) = plan_.keep_address(address);
  }
  if (!plan_.guard.is_uniform()) access.guard = plan_.keep_value(plan_.guard).list;
  return access;
}

void Machine::record_value(Access& access, Lanes value) {
  if (value.is_uniform()) {
    accesses_.values.emplace_back().base = value.base;
  } else {
    accesses_.values.push_back(plan_.keep_value(value));
  }
  ++access.width;
}

Lanes Machine::element(const Instruction& in) {
  const Lanes first = value(in.c);
  if (const auto few = plan_.locate_few(value(in.a), value(in.b), first, value(in.d), value(in.e)))
    return *few;
  const bool is_from_zero = first.is_uniform() && first.base == 0;
  const Lanes offset =
      is_from_zero ? value(in.a) : plan_.compute(in, Opcode::wrapping_subtract, value(in.a), first);
  return plan_.address(in, value(in.d), plan_.compute(in, Opcode::within, offset, value(in.b)), value(in.e));
}

void Machine::read(const Instruction& in) {
  const Lanes address = value(in.a);
  value(in.to) = address.is_uniform() ? Lanes{*pointer(address.base), 0} : plan_.load(address, 0);
  if (tally_.overlay.is_open()) mark(in);
  if (is_recording()) {
    record(in, address);
  } else if (in.cycle != Site::kNoCycle) {
    const bool has_cycle_alone = is_alone_ || (in.has_cycle_to_itself && options_.fast_paths);
    const bool is_safe = !conflicts_.checks_reads() || (has_cycle_alone && plan_.evidently_distinct(address));
    if (!is_safe || records_all_) {
      record(in, address);
    } else if (plan_.guard.is_uniform() || tally_.has_used(in.cycle)) {
      tally_.use_cycle(in.cycle);
    } else {
      plan_.visit(use_cycle_if_taken, plan_.guard, address_of(&tally_), in.cycle);
    }
  }
}

// Whether many lanes' writes may go straight to memory is decided for the whole statement, in place_writes().
void Machine::write(const Instruction& in) {
  if (in.cycle != Site::kNoCycle) tally_.use_cycle(in.cycle);
  if (tally_.overlay.is_open()) mark(in);
  const std::vector<Operand>& fields = code_.lists[in.target];
  if (lanes().size() == 1 && needs_no_records_ && value(in.a).is_uniform() && plan_.empty()) {
    Word* cell = pointer(value(in.a).base);
    for (const Operand field : fields) *cell++ = plan_.simplest(value(field)).base;
    return;
  }
  if (lanes().size() == 1) {
    Access& access = record(in, value(in.a));
    for (const Operand field : fields) record_value(access, value(field));
    return;
  }
  writes_.push_back({&in, stores_.size()});
  Word offset = 0;
  for (const Operand field : fields) {
    stores_.push_back({value(in.a), offset, value(field)});
    offset += kWordBytes;
  }
}

void Machine::place_writes() {
  if (is_recording() || !needs_no_records_ || !plan_.store_in_place(stores_)) {
    for (const PendingWrite& write : writes_) {
      const Store* store = &stores_[write.first_store];
      Access& access = record(*write.instruction, store->address);
      for (std::size_t k = code_.lists[write.instruction->target].size(); k > 0; --k)
        record_value(access, (store++)->value);
    }
  }
  writes_.clear();
  stores_.clear();
}

void Machine::note(const Instruction& in) {
  if (!is_recording()) return;
  Access& access = record(in, value(in.a));
  access.is_note = true;
  if (!code_.sites[in.detail].is_write) return;
  for (const Operand field : code_.lists[in.target]) record_value(access, value(field));
}

void Machine::assign(const Instruction& in) {
  const Lanes assigned = plan_.simplest(value(in.a));
  const bool replaces = in.op == Opcode::set || lanes().size() == frame().size;
  if (replaces && assigned.is_grid()) return frames_.hold(frame(), in.to.index(), assigned.grid());
  if (replaces && !assigned.is_column() && !assigned.is_stream()) {
    value(in.to) = assigned;
    return;
  }
  Word* column = replaces ? frames_.column(frame(), in.to.index(), plan_.facts_of(assigned))
                          : frames_.spread(frame(), in.to.index());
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
