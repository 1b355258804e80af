#include "simulator/machine/writes.hpp"

#include "simulator/machine/cells.hpp"
#include "simulator/machine/faults.hpp"
#include "simulator/machine/loops.hpp"

namespace pram::machine {
namespace {

// Visits 0 .. size - 1 in the order of k xor mask, which can put any of them last and yet keeps to the cache.
template <class Function>
void in_shuffled_order(std::size_t size, std::uint64_t luck, Function function) {
  std::size_t round = 1;
  while (round < size) round *= 2;
  const std::size_t mask = luck & (round - 1);
  for (std::size_t k = 0; k < round; ++k) {
    if ((k ^ mask) < size) function(k ^ mask);
  }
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

void Writer::commit(const Cycle& cycle) const {
  for (const Access* access : cycle) {
    const Selection& lanes = accesses_.lanes(*access);
    const Strip& address = access->address;
    for (std::size_t field = 0, fields = width(*access); field < fields; ++field) {
      const Strip value = accesses_.values[access->first_value + field];
      if (value.list != nullptr) {
        const Tile tile{.a = value.list,
                        .b = address.list,
                        .x = plus(address.base, static_cast<Word>(field) * kWordBytes),
                        .y = address.scale,
                        .lanes = lanes.list(),
                        .first = lanes.front(),
                        .size = lanes.size()};
        (address.list != nullptr ? loops::scatter : loops::store_line)(tile);
      } else {
        accesses_.for_each(*access, [&](Lane k, Word at) { pointer(at)[field] = value.at(lanes, k); });
      }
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
    const Selection& lanes = accesses_.lanes(*access);
    for (std::size_t field = 0, fields = width(*access); field < fields; ++field) {
      const Strip value = accesses_.values[access->first_value + field];
      accesses_.for_each(*access,
                         [&](Lane k, Word at) { difference |= pointer(at)[field] ^ value.at(lanes, k); });
    }
  }
  return difference == 0;
}

void Writer::write(const Access& access, Lane position) const {
  Word* cell = pointer(access.address.at(accesses_.lanes(access), position));
  for (std::size_t field = 0, fields = width(access); field < fields; ++field) {
    cell[field] = accesses_.value(access, position, field);
  }
}

// The winner writes last.
void Writer::by_priority(const Cycle& cycle) const {
  if (cycle.size() == 1) {
    const Selection& lanes = accesses_.lanes(*cycle[0]);
    const Strip address = cycle[0]->address;
    for (std::size_t field = 0, fields = width(*cycle[0]); field < fields; ++field) {
      const Strip value = accesses_.values[cycle[0]->first_value + field];
      for (Lane k = lanes.size(); k-- > 0;) pointer(address.at(lanes, k))[field] = value.at(lanes, k);
    }
    return;
  }
  const std::vector<Touch> touches = accesses_.touches(cycle);
  std::vector<std::pair<std::vector<Lane>, std::size_t>> order;
  order.reserve(touches.size());
  for (const Touch& touch : touches) order.emplace_back(accesses_.path(touch), order.size());
  std::sort(order.rbegin(), order.rend());
  for (const auto& entry : order) write(*touches[entry.second].access, touches[entry.second].position);
}

void Writer::by_luck(const Cycle& cycle, std::uint64_t luck) const {
  in_shuffled_order(cycle.size(), scramble(luck), [&](std::size_t index) {
    const Access& access = *cycle[index];
    const Selection& lanes = accesses_.lanes(access);
    const Strip address = access.address;
    for (std::size_t field = 0, fields = width(access); field < fields; ++field) {
      const Strip value = accesses_.values[access.first_value + field];
      in_shuffled_order(lanes.size(), luck, [&](std::size_t position) {
        const auto k = static_cast<Lane>(position);
        pointer(address.at(lanes, k))[field] = value.at(lanes, k);
      });
    }
  });
}

// The old value takes no part: a sum starts from 0, and a minimum or maximum from any of the new values.
void Writer::combine(const Cycle& cycle, Model model) const {
  if (model != Model::sum) commit(cycle);
  for (std::size_t k = 0; model == Model::sum && k < cycle.size(); ++k) {
    for (std::size_t field = 0, fields = width(*cycle[k]); field < fields; ++field) {
      accesses_.for_each(*cycle[k], [&](Lane, Word at) { pointer(at)[field] = 0; });
    }
  }
  for (const Access* access : cycle) {
    const Site& site = code_.sites[access->site];
    const Selection& lanes = accesses_.lanes(*access);
    const std::vector<Scalar> leaves = site.type.leaves();
    for (std::size_t field = 0; field < leaves.size(); ++field) {
      const Opcode op = combiner(model, leaves[field]);
      const Strip value = accesses_.values[access->first_value + field];
      accesses_.for_each(*access, [&](Lane k, Word at) {
        Word fault = 0;
        const Word old = pointer(at)[field], added = value.at(lanes, k);
        pointer(at)[field] =
            op == Opcode::add ? arithmetic::add(old, added, fault) : apply(op, old, added, fault);
        if (fault != 0) throw Fault{static_cast<FaultKind>(fault), op, site.place, old, added};
      });
    }
  }
}

}  // namespace pram::machine
