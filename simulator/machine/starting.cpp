// Starting and ending the lanes of a parfor, and calls.
#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

// Lanes are numbered by 32 bits, and an interval's end must fit too.
constexpr Word kMostLanes = INT32_MAX;

// Lanes stand in increasing order of index, so that the lowest lane has priority.
Lanes rising_indices(Word first, Word count, Word stride) {
  return stride > 0 ? Lanes{first, stride} : Lanes{plus(first, times(count - 1, stride)), minus(0, stride)};
}

}  // namespace

// A parfor inside another has one frame for the lanes of all its starters.
Machine::Next Machine::parfor(const Instruction& in) {
  const Lanes counts = plan_.simplest(value(in.b));
  Word total = 0, fault = 0;
  if (counts.is_uniform()) {
    total = arithmetic::multiply(counts.base, lanes().size(), fault);
  } else {
    lanes().for_each([&](Lane lane) { total = arithmetic::add(total, counts.at(lane), fault); });
  }
  if (total == 0 && fault == 0) return at(in.target);
  Frame* inner = create_lanes(in, fault == 0 ? total : INT64_MAX);
  number_lanes(in, *inner);
  push_frame(in, inner, Selection(0, inner->size));
  return &in + 1;
}

Frame* Machine::create_lanes(const Instruction& in, Word count) {
  if (count > std::min(options_.limits.processors - live_lanes_, kMostLanes))
    throw LimitPassed{Limit::processors};
  live_lanes_ += count;
  weighed_turns_ += turns_for(count);
  return frames_.create(code_.layouts[in.detail], static_cast<Lane>(count));
}

void Machine::number_lanes(const Instruction& in, Frame& inner) {
  const Lanes first = value(in.a), count = value(in.b), stride = value(in.c);
  const auto indices_of = [&](Lane lane) {
    return rising_indices(first.at(lane), count.at(lane), stride.at(lane));
  };
  const bool is_rectangle =
      options_.fast_paths && count.is_uniform() && first.is_uniform() && stride.is_uniform();
  const Lanes each = indices_of(lanes().front());
  if ((is_rectangle || (lanes().size() == 1 && options_.fast_paths)) &&
      Lanes::is_usable_stride(each.stride)) {
    const Lane width = inner.size / lanes().size();
    inner.slots()[0] = {each.base, width == 1 ? 0 : each.stride};
    if (lanes().size() > 1 && width > 1) frames_.hold(inner, 0, {each.base, 0, each.stride, width});
    return;
  }
  Word* index = frames_.column(inner, 0);
  Lane* starter = frames_.starter_list(inner);
  Word least = INT64_MAX, most = INT64_MIN;
  lanes().for_each([&](Lane lane) {
    const Lanes indices = indices_of(lane);
    const Word size = count.at(lane);
    for (Word k = 0; k < size; ++k) index[k] = plus(indices.base, times(indices.stride, k));
    if (size > 0) least = std::min(least, index[0]), most = std::max(most, index[size - 1]);
    index += size;
    starter = std::fill_n(starter, size, lane);
  });
  header_of(index - inner.size).facts = ColumnFacts::between(least, most, false);
}

void Machine::push_frame(const Instruction& in, Frame* inner, Selection active) {
  inner->parent = &frame();
  inner->origin = &in;
  inner->depth = frame().depth;
  inner->phase = task_->phase;
  for (const Layout::Capture& copied : inner->layout->captures) capture(copied, *inner);
  inner->starters = std::exchange(lanes(), std::move(active));
  enter(inner);
}

// Each new lane gets its starter's value.
void Machine::capture(const Layout::Capture& copied, Frame& inner) {
  const Lanes outer = plan_.simplest(value(copied.outer));
  inner.slots()[copied.slot] = outer;
  if (outer.is_uniform()) return;
  const Lane width = inner.size / lanes().size();
  if (inner.starter_of == nullptr && outer.is_line() && lanes().list() == nullptr) {
    inner.slots()[copied.slot] = {outer.at(lanes().front()), outer.stride};
    if (width > 1) frames_.hold(inner, copied.slot, {outer.at(lanes().front()), outer.stride, 0, width});
    return;
  }
  ColumnFacts facts = plan_.facts_of(outer);
  facts.is_distinct = 0;
  Word* column = frames_.column(inner, copied.slot, facts);
  if (inner.starter_of == nullptr)
    return lanes().for_each([&](Lane lane) { column = std::fill_n(column, width, outer.at(lane)); });
  for (Lane lane = 0, size = inner.size; lane < size; ++lane) column[lane] = outer.at(inner.starter_of[lane]);
}

void Machine::pop_frame() {
  Frame* inner = &frame();
  lanes() = std::move(inner->starters);
  task_->phase = inner->phase;
  enter(inner->parent);
  frames_.destroy(inner);
}

Machine::Next Machine::start_processors(const Instruction& in) {
  processors_ = create_lanes(in, value(in.a).base);
  processors_->slots()[0] = {0, 1};
  crashes_.enlist(processors_->size);
  crashes_.advance(step_number());
  set_alone(is_alone_);
  push_frame(in, processors_, crashes_.enlist(processors_->size));
  return &in + 1;
}

void Machine::end_parfor() {
  if (&frame() == processors_) {
    processors_ = nullptr;
    set_alone(is_alone_);
  }
  live_lanes_ -= frame().size;
  pop_frame();
}

void Machine::set_delay(const Instruction& in) {
  flush();
  Word most = 0, fault = 0;
  lanes().for_each([&](Lane lane) { most = std::max(most, value(in.a).at(lane)); });
  task_->delay = static_cast<std::int32_t>(arithmetic::lg_up(most, 0, fault));
}

bool Machine::has_room_to_call(const Instruction& in) {
  constexpr Word kSpare = 64;  // more than a frame takes besides its slots
  const Call& call = code_.calls[in.detail];
  const auto slots = static_cast<Word>(code_.layouts[call.layout].slots + call.carried.size());
  return frame().depth < options_.limits.call_depth &&
         memory_.used() + 2 * slots + kSpare < options_.limits.cells;
}

Machine::Next Machine::call(const Instruction& in) {
  const Call& call = code_.calls[in.detail];
  const Layout& layout = code_.layouts[call.layout];
  Frame& outer = frame();
  if (outer.depth >= options_.limits.call_depth) throw LimitPassed{Limit::call_depth};
  Frame* inner = frames_.create(layout, 1, static_cast<std::uint32_t>(call.carried.size()));
  const Lane lane = lanes().front();
  Lanes* slot = inner->slots();
  if (in.is_solo) {
    for (const Operand argument : call.arguments) (slot++)->base = value(argument).base;
  } else {
    for (const Operand argument : call.arguments) (slot++)->base = value(argument).at(lane);
  }
  slot = inner->slots() + layout.slots;
  for (const Operand carried : call.carried) (slot++)->base = value(carried).at(lane);
  inner->parent = &outer;
  inner->origin = &in;
  inner->depth = outer.depth + 1;
  inner->phase = task_->phase;
  inner->starters = std::exchange(lanes(), Selection(0, 1));
  enter(inner);
  return at(layout.entry);
}

Machine::Next Machine::return_from_call(const Instruction& in) {
  const Instruction* origin = frame().origin;
  const Call& call = code_.calls[origin->detail];
  const Operand* result = call.results.data();
  for (std::size_t k = 0; k < call.carried.size(); ++k)
    value(*result++) = frame().slots()[frame().layout->slots + k];
  for (const Operand returned : code_.lists[in.target]) value(*result++) = {value(returned).base, 0};
  pop_frame();
  return origin + 1;
}

}  // namespace pram::machine
