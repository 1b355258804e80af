// The tree of spawned calls, which says whether anything puts two accesses in order.
#pragma once

#include <cstdint>

#include "simulator/machine/frames.hpp"

namespace pram::machine {

struct SpawnedCall {
  SpawnedCall* parent = nullptr;  // the spawned call around its `spawn`; the whole program is the root
  SpawnedCall* jump = nullptr;    // an ancestor, chosen so that any other is reached in logarithmic time
  std::int64_t depth = 0, owners = 1;
  std::int64_t spawned_at = 0;  // the clock after the step of its `spawn`
  bool is_synced = false;       // then its accesses count as its parent's

  // Who spawned it, while it is not synced.
  const Instruction* origin = nullptr;
  const Frame* frame = nullptr;
  Lane lane = 0;
  const Task* spawner = nullptr;
  SpawnedCall* next_unsynced = nullptr;
  Task* task = nullptr;  // null once it has finished
};

// The calls that hold one of two accesses and not the other, and were not synced between them.
struct Separation {
  const SpawnedCall* around_earlier = nullptr;
  const SpawnedCall* around_later = nullptr;

  explicit operator bool() const { return around_earlier != nullptr || around_later != nullptr; }
  // Whether this one is sure to last as long as the other.
  bool outlasts(const Separation& other) const;
};

class SpawnedCalls {
 public:
  explicit SpawnedCalls(Pool& pool) : pool_(pool) { root_.jump = &root_; }

  SpawnedCall* root() { return &root_; }
  bool are_all_synced() const { return unsynced_ == 0; }
  SpawnedCall* spawn(SpawnedCall* parent, std::int64_t clock);
  void sync(SpawnedCall* call);

  // A call is kept for as long as something refers to it.
  static SpawnedCall* hold(SpawnedCall* call) { return ++call->owners, call; }
  void release(SpawnedCall* call);

  // The earlier access was in the step that ended at `clock`. Its call is brought up to date.
  Separation separation(SpawnedCall*& earlier, std::int64_t clock, const SpawnedCall* later);

 private:
  void skip_synced(SpawnedCall*& call);

  Pool& pool_;
  SpawnedCall root_;
  std::int64_t unsynced_ = 0;
};

}  // namespace pram::machine
