#include "simulator/machine/writes.hpp"

#include "simulator/machine/cells.hpp"
#include "simulator/machine/faults.hpp"
#include "simulator/machine/loops.hpp"

namespace pram::machine {
namespace {

// Visits 0 .. size - 1 in the order of k xor mask, which can put any of them last and yet keeps to the cache.
template <class Function>
void in_shuffled_order(Lane size, std::uint64_t luck, Function function) {
  std::size_t round = 1;
  while (round < size) round *= 2;
  const std::size_t mask = luck & (round - 1);
  for (std::size_t k = 0; k < round; ++k) {
    if ((k ^ mask) < size) function(static_cast<Lane>(k ^ mask));
  }
}

const auto ascending = [](Lane size, auto visit) {
#pragma GCC unroll 4
  for (Lane k = 0; k < size; ++k) visit(k);
};
const auto descending = [](Lane size, auto visit) {
  for (Lane k = size; k-- > 0;) visit(k);
};
const auto overwrite = [](Word& word, Word value, std::size_t) { word = value; };

[[noreturn, gnu::noinline]] void fail(FaultKind kind, Opcode op, int place, Word a, Word b) {
  throw Fault{kind, op, place, a, b};
}

Opcode combiner(Model model, Scalar scalar) {
  const auto pick = [&](Opcode sum, Opcode min, Opcode max) {
    if (model == Model::sum) return sum;
    return model == Model::min ? min : max;
  };
  if (scalar == Scalar::real) return pick(Opcode::real_add, Opcode::real_min, Opcode::real_max);
  if (scalar == Scalar::extended)
    return pick(Opcode::extended_add, Opcode::extended_min, Opcode::extended_max);
  return pick(Opcode::add, Opcode::min, Opcode::max);
}

}  // namespace

// Calls action(word in memory, value written to it, field), for the lanes in the given order.
template <class Order, class Action>
void Writer::for_each_word(const Access& access, Order order, Action action) const {
  const Selection& lanes = accesses_.lanes(access);
  for (std::size_t field = 0; field < access.width; ++field) {
    access.address.read(lanes, [&](auto address) {
      accesses_.values[access.first_value + field].read(lanes, [&](auto value) {
        order(lanes.size(), [=](Lane k) { action(pointer(address(k))[field], value(k), field); });
      });
    });
  }
}

void Writer::commit(const Cycle& cycle) const {
  for (const Access* access : cycle) {
    const Selection& lanes = accesses_.lanes(*access);
    const Strip &address = access->address, &value = accesses_.values[access->first_value];
    if (lanes.size() == 1) {
      write(*access, 0);
    } else if (access->width == 1 && address.list == nullptr && value.list != nullptr) {
      loops::store_line({.a = value.list,
                         .x = address.base,
                         .y = address.scale,
                         .lanes = lanes.list(),
                         .first = lanes.front(),
                         .size = lanes.size()});
    } else {
      for_each_word(*access, ascending, overwrite);
    }
    if (code_.garbage) accesses_.for_each(*access, [](Lane, Word at) { written_flag(at) = 1; });
  }
}

void Writer::resolve(const Cycle& cycle, Model model, std::uint64_t luck) const {
  if (code_.garbage) commit(cycle);
  switch (model) {
    case Model::arbitrary: return by_luck(cycle, luck);
    case Model::sum:
    case Model::min:
    case Model::max: return combine(cycle, model);
    default: return by_priority(cycle);
  }
}

bool Writer::all_prevailed(const Cycle& cycle) const {
  Word difference = 0;
  for (const Access* access : cycle) {
    for_each_word(*access, ascending,
                  [&](Word word, Word value, std::size_t) { difference |= word ^ value; });
  }
  return difference == 0;
}

void Writer::write(const Access& access, Lane position) const {
  Word* cell = pointer(access.address.at(accesses_.lanes(access), position));
  for (std::size_t field = 0; field < access.width; ++field) {
    cell[field] = accesses_.value(access, position, field);
  }
}

// The winner writes last.
void Writer::by_priority(const Cycle& cycle) const {
  if (cycle.size() == 1) return for_each_word(*cycle[0], descending, overwrite);
  const Frame* frame = accesses_.batches[cycle[0]->batch].frame;
  const bool share_frame = std::all_of(cycle.begin(), cycle.end(), [&](const Access* access) {
    return accesses_.batches[access->batch].frame == frame;
  });
  const std::vector<Touch> touches = accesses_.touches(cycle);
  const auto write_by = [&](auto rank_of) {
    std::vector<std::pair<decltype(rank_of(touches[0])), std::size_t>> order;
    order.reserve(touches.size());
    for (const Touch& touch : touches) order.emplace_back(rank_of(touch), order.size());
    std::stable_sort(order.begin(), order.end());
    for (auto entry = order.rbegin(); entry != order.rend(); ++entry)
      write(*touches[entry->second].access, touches[entry->second].position);
  };
  if (share_frame)
    return write_by([&](const Touch& touch) { return accesses_.lanes(*touch.access)[touch.position]; });
  write_by([&](const Touch& touch) { return accesses_.path(touch); });
}

// A batch's place in the order must not depend on which others happen to be in the step.
void Writer::by_luck(const Cycle& cycle, std::uint64_t luck) const {
  const auto lot_of = [&](const Access* access) {
    const Batch& batch = accesses_.batches[access->batch];
    const Span span = code_.places[code_.sites[access->site].place].span;
    return scramble(scramble(luck + batch.identity) +
                    (std::uint64_t{span.begin} << 32 | batch.lanes.front()));
  };
  Cycle order = cycle;
  std::stable_sort(order.begin(), order.end(),
                   [&](const Access* a, const Access* b) { return lot_of(a) < lot_of(b); });
  const auto shuffled = [luck](Lane size, auto visit) { in_shuffled_order(size, luck, visit); };
  for (const Access* access : order) for_each_word(*access, shuffled, overwrite);
}

// How many of the first writers touch every cell that any of them does. With few cells, that is soon.
Lane Writer::writers_to_reach_all(const Access& access) const {
  const Lane writers = accesses_.lanes(access).size();
  const ColumnFacts& listed = access.listed;
  if (access.address.scale == 0) return 1;
  if (!listed.is_bounded() || static_cast<Lane>(listed.most - listed.least) >= writers / 16) return writers;
  std::vector<bool> is_touched(listed.most - listed.least + 1);
  std::size_t untouched = is_touched.size();
  for (Lane k = 0; k < writers / 4; ++k) {
    auto cell = is_touched[static_cast<std::size_t>(access.address.list[k] - listed.least)];
    if (!cell && --untouched == 0) return k + 1;
    cell = true;
  }
  return writers;
}

// The old value takes no part: a sum starts from 0, and a minimum or maximum from any of the new values.
void Writer::combine(const Cycle& cycle, Model model) const {
  for (const Access* access : cycle) {
    const auto enough = [writers = writers_to_reach_all(*access)](Lane, auto visit) {
      ascending(writers, visit);
    };
    if (model == Model::sum) {
      for_each_word(*access, enough, [](Word& word, Word, std::size_t) { word = 0; });
    } else {
      for_each_word(*access, enough, overwrite);
    }
  }
  for (const Access* access : cycle) {
    const bool is_ordered_tuple = model != Model::sum && code_.sites[access->site].type.is_tuple();
    is_ordered_tuple ? keep_extreme_tuples(*access, model) : fold(*access, model);
  }
}

void Writer::fold(const Access& access, Model model) const {
  const Site& site = code_.sites[access.site];
  const std::vector<Scalar> leaves = site.type.leaves();
  const auto fold_by = [&](auto opcode_of) {
    for_each_word(access, ascending, [&site, opcode_of](Word& word, Word value, std::size_t field) {
      const Opcode op = opcode_of(field);
      Word fault = 0;
      const Word combined = apply(op, word, value, fault);
      if (fault != 0) fail(static_cast<FaultKind>(fault), op, site.place, word, value);
      word = combined;
    });
  };
  // With the opcode a constant, the loop has no dispatch in it.
  switch (leaves.size() == 1 ? combiner(model, leaves[0]) : Opcode::halt) {
    case Opcode::add: return fold_by([](std::size_t) { return Opcode::add; });
    case Opcode::min: return fold_by([](std::size_t) { return Opcode::min; });
    case Opcode::max: return fold_by([](std::size_t) { return Opcode::max; });
    default: return fold_by([&](std::size_t field) { return combiner(model, leaves[field]); });
  }
}

// The first field that differs decides, so the winner is a tuple that somebody wrote.
void Writer::keep_extreme_tuples(const Access& access, Model model) const {
  const std::vector<Scalar> leaves = code_.sites[access.site].type.leaves();
  accesses_.for_each(access, [&](Lane position, Word address) {
    for (std::size_t field = 0; field < leaves.size(); ++field) {
      const Word held = pointer(address)[field], offered = accesses_.value(access, position, field);
      if (held == offered) continue;
      Word fault = 0;
      if (apply(combiner(model, leaves[field]), held, offered, fault) == offered) write(access, position);
      return;
    }
  });
}

}  // namespace pram::machine
