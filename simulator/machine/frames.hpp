// Frames hold the variables of a call or a parfor; tasks are what runs side by side.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/machine/code.hpp"
#include "simulator/machine/column_facts.hpp"
#include "simulator/machine/lanes.hpp"
#include "simulator/machine/memory.hpp"

namespace pram::machine {

// Its slots follow it in memory.
struct Frame {
  Frame* parent = nullptr;
  const Layout* layout = nullptr;
  const Instruction* origin = nullptr;  // the call or parfor that made it
  Selection starters;                   // the parent's lanes that did
  Lane* starter_of = nullptr;           // for each lane, unless every starter has the same number of them
  Word** columns = nullptr;             // for each slot, once it has differed by lane
  Lane size = 1;
  std::uint32_t slot_count = 0;
  std::uint32_t depth = 0;  // of calls
  std::int32_t phase = 0;   // the caller's
  Word first_token = 0;

  Lanes* slots() { return reinterpret_cast<Lanes*>(this + 1); }
  const Lanes* slots() const { return reinterpret_cast<const Lanes*>(this + 1); }
  Lane starter(Lane lane) const {
    return starter_of != nullptr ? starter_of[lane] : starters[lane / (size / starters.size())];
  }
};

struct SpawnedCall;
struct Task;

// Tasks that one other waits for.
struct Join {
  std::int64_t pending = 0;
  Task* sleeper = nullptr;
};

// The arms of one `if` and of those that open its arms. None goes on until all have taken their tests.
struct OpeningTests {
  std::int64_t pending = 0;  // the tasks that have not begun to wait
  Task* sleepers = nullptr;
};

// Lanes that wait at the instruction `meeting` for the others to arrive. A branch leaves one only when its
// lanes disagree, so uniform control flow costs nothing.
struct Waiting {
  Waiting* below = nullptr;
  const Frame* frame = nullptr;
  const Instruction* meeting = nullptr;
  const Instruction* resume = nullptr;  // null if the task ends there
  Selection lanes;
  std::int32_t phase = 0;
  Join second_arm;
  std::optional<std::int64_t> loop_turns;  // the task's, before its arms parted
};

struct Task {
  static constexpr Lane kNoProcessor = UINT32_MAX;
  const Instruction* next = nullptr;
  Frame* frame = nullptr;
  Selection lanes;
  Waiting* waiting = nullptr;
  Join* join = nullptr;  // of whoever waits for this task
  Join awaited;
  OpeningTests* tests = nullptr;
  Task* next_sleeper = nullptr;
  SpawnedCall* call = nullptr;  // the innermost around it
  // With the clock, these decide what `random` draws.
  std::uint64_t identity = 0;
  std::int64_t loop_turns = 0;
  std::int32_t phase = 0;
  Lane processor = kNoProcessor;  // if it is a call by one of `processors`
  std::int32_t primitives = 0;    // how many it is inside
  std::int32_t delay = 0;
  bool is_call = false;
};

class Frames {
 public:
  Frames(Pool& pool, Memory& memory) : pool_(pool), memory_(memory) {}

  [[gnu::always_inline]] Frame* create(const Layout& layout, Lane size, std::uint32_t extra_slots = 0) {
    const std::uint32_t slots = layout.slots + extra_slots;
    memory_.charge(words_of(slots));
    auto* frame = new (pool_.take(bytes_of(slots)))
        Frame{.layout = &layout, .size = size, .slot_count = slots, .first_token = next_token_};
    next_token_ += size;
    std::uninitialized_value_construct_n(frame->slots(), slots);
    return frame;
  }

  [[gnu::always_inline]] void destroy(Frame* frame) {
    if (frame->columns != nullptr || frame->starter_of != nullptr) free_columns(*frame);
    const std::uint32_t slots = frame->slot_count;
    memory_.refund(words_of(slots));
    frame->~Frame();
    pool_.give(frame, bytes_of(slots));
  }

  // Room for a word a lane, whose contents are arbitrary unless the slot is a column now.
  Word* column(Frame& frame, std::uint32_t slot, ColumnFacts facts = {});
  // Turns the slot into a column with the same values, some of which are about to change.
  Word* spread(Frame& frame, std::uint32_t slot);
  void hold(Frame& frame, std::uint32_t slot, Grid grid);
  Lane* starter_list(Frame& frame);

 private:
  static std::size_t bytes_of(std::uint32_t slots) { return sizeof(Frame) + slots * sizeof(Lanes); }
  static Word words_of(std::uint32_t slots) { return static_cast<Word>(bytes_of(slots) / sizeof(Word)); }
  void free_columns(Frame& frame);

  Pool& pool_;
  Memory& memory_;
  Word next_token_ = 0;
};

struct ProcessorName {
  std::string label;       // "i = 3, j = 1"
  std::int64_t index = 0;  // in its innermost parfor
};
ProcessorName name_of(const Frame* frame, Lane lane);

// Its lane in each parfor around it, outermost first. The lesser path has priority.
std::vector<Lane> path_of(const Frame* frame, Lane lane);

}  // namespace pram::machine
