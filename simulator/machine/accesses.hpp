// The reads and writes of the current step that could not be cleared on sight.
#pragma once

#include <vector>

#include "simulator/machine/cells.hpp"
#include "simulator/machine/code.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

// Lanes of one task that take a statement together.
struct Batch {
  const Frame* frame = nullptr;
  Selection lanes;
  int place = 0, phase = 0;
  SpawnedCall* call = nullptr;
  std::uint64_t identity = 0;  // the task's
};

struct Access {
  int site = 0, cycle = Site::kNoCycle;
  std::uint32_t batch = 0;
  std::uint32_t first_value = 0;  // a write has one strip for each field
  std::uint32_t width = 0;
  bool is_note = false;  // the address is a variable's token
  Strip address;
  ColumnFacts listed{};         // those of the address's list, if it has one
  const Word* guard = nullptr;  // if set, only the positions where it is not 0 take part
};

// One lane's part in an access.
struct Touch {
  Word address = 0;
  const Access* access = nullptr;
  Lane position = 0;
};

using Cycle = std::vector<const Access*>;

struct Accesses {
  std::vector<Batch> batches;
  std::vector<Access> all;
  std::vector<Strip> values;

  const Selection& lanes(const Access& access) const { return batches[access.batch].lanes; }

  Word value(const Access& access, Lane position, std::size_t field) const {
    return values[access.first_value + field].at(lanes(access), position);
  }

  Value written(const Access& access, Lane position, const Type& type, const SymbolTable& symbols) const {
    if (!type.is_tuple()) {
      const Word word = value(access, position, 0);
      return decode(type, &word, 1, &symbols);
    }
    std::vector<Word> words(type.width());
    for (std::size_t field = 0; field < words.size(); ++field) words[field] = value(access, position, field);
    return decode(type, words.data(), 1, &symbols);
  }

  // Calls function(position, address).
  template <class Function>
  void for_each(const Access& access, Function function) const {
    const Selection& selection = lanes(access);
    const Word* guard = access.guard;
    access.address.read(selection, [&](auto address) {
      for (Lane k = 0, size = selection.size(); k < size; ++k) {
        if (guard == nullptr || guard[k] != 0) function(k, address(k));
      }
    });
  }

  std::vector<Touch> touches(const Cycle& cycle) const {
    std::vector<Touch> result;
    for (const Access* access : cycle) {
      for_each(*access, [&](Lane position, Word address) { result.push_back({address, access, position}); });
    }
    return result;
  }

  std::vector<Lane> path(const Touch& touch) const {
    return path_of(batches[touch.access->batch].frame, lanes(*touch.access)[touch.position]);
  }

  void clear() {
    batches.clear();
    all.clear();
    values.clear();
  }
};

}  // namespace pram::machine
