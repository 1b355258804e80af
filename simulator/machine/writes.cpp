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
  const std::vector<Touch> touches = accesses_.touches(cycle);
  std::vector<std::pair<std::vector<Lane>, std::size_t>> order;
  order.reserve(touches.size());
  for (const Touch& touch : touches) order.emplace_back(accesses_.path(touch), order.size());
  std::sort(order.rbegin(), order.rend());
  for (const auto& entry : order) write(*touches[entry.second].access, touches[entry.second].position);
}

void Writer::by_luck(const Cycle& cycle, std::uint64_t luck) const {
  const auto shuffled = [luck](Lane size, auto visit) { in_shuffled_order(size, luck, visit); };
  in_shuffled_order(static_cast<Lane>(cycle.size()), scramble(luck),
                    [&](Lane k) { for_each_word(*cycle[k], shuffled, overwrite); });
}

template <Opcode op>
void Writer::fold_in_table(const Access& access, Word identity) const {
  const Word least = access.listed.least, *list = access.address.list;
  const Word cells = access.listed.most - least + 1;
  std::vector<Word> totals(cells, identity);
  std::vector<std::uint16_t> is_written(cells);  // a store to a byte could alias anything
  const Selection& lanes = accesses_.lanes(access);
  accesses_.values[access.first_value].read(lanes, [&](auto value) {
    for (Lane k = 0, size = lanes.size(); k < size; ++k) {
      const Word cell = list[k] - least, total = totals[cell];
      Word fault = 0;
      totals[cell] = apply(op, total, value(k), fault);
      if (fault != 0)
        fail(static_cast<FaultKind>(fault), op, code_.sites[access.site].place, total, value(k));
      is_written[cell] = 1;
    }
  });
  for (Word cell = 0; cell < cells; ++cell) {
    if (is_written[cell] != 0)
      *pointer(plus(access.address.base, times(access.address.scale, least + cell))) = totals[cell];
  }
}

// Where the writers outnumber the cells that they can reach, a table of those cells saves a pass over the
// writers.
bool Writer::combine_in_table(const Access& access, Model model) const {
  const Type& type = code_.sites[access.site].type;
  const Traits& listed = access.listed;
  if (type.is_tuple() || !listed.is_bounded() || access.address.scale == 0) return false;
  if (static_cast<Lane>(listed.most - listed.least) >= accesses_.lanes(access).size() / 2) return false;
  switch (combiner(model, type.scalar)) {
    case Opcode::add: fold_in_table<Opcode::add>(access, 0); return true;
    case Opcode::min: fold_in_table<Opcode::min>(access, INT64_MAX); return true;
    case Opcode::max: fold_in_table<Opcode::max>(access, INT64_MIN); return true;
    default: return false;
  }
}

// The old value takes no part: a sum starts from 0, and a minimum or maximum from any of the new values.
void Writer::combine(const Cycle& cycle, Model model) const {
  if (cycle.size() == 1 && combine_in_table(*cycle[0], model)) return;
  if (model != Model::sum) commit(cycle);
  for (std::size_t k = 0; model == Model::sum && k < cycle.size(); ++k) {
    for_each_word(*cycle[k], ascending, [](Word& word, Word, std::size_t) { word = 0; });
  }
  for (const Access* access : cycle) {
    const Site& site = code_.sites[access->site];
    const auto fold = [&](auto opcode_of) {
      for_each_word(*access, ascending, [&site, opcode_of](Word& word, Word value, std::size_t field) {
        const Opcode op = opcode_of(field);
        Word fault = 0;
        const Word combined = apply(op, word, value, fault);
        if (fault != 0) fail(static_cast<FaultKind>(fault), op, site.place, word, value);
        word = combined;
      });
    };
    // With the opcode a constant, the loop has no dispatch in it.
    const Opcode op = site.type.is_tuple() ? Opcode::halt : combiner(model, site.type.scalar);
    if (op == Opcode::add) {
      fold([](std::size_t) { return Opcode::add; });
    } else if (op == Opcode::min) {
      fold([](std::size_t) { return Opcode::min; });
    } else if (op == Opcode::max) {
      fold([](std::size_t) { return Opcode::max; });
    } else {
      const std::vector<Scalar> leaves = site.type.leaves();
      fold([&](std::size_t field) { return combiner(model, leaves[field]); });
    }
  }
}

}  // namespace pram::machine
