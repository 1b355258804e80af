// The rule for spawned calls: a cell that is touched both inside one and outside it, between its `spawn` and
// its `sync`, is a race if either access writes. Each cell's mark leads to the few accesses that can still
// race.
#pragma once

#include <optional>
#include <vector>

#include "simulator/machine/conflicts.hpp"
#include "simulator/machine/spawned_calls.hpp"

namespace pram::machine {

class RaceChecker {
 public:
  RaceChecker(const Code& code, Model model, const Accesses& accesses, Pool& pool, Memory& memory,
              SpawnedCalls& calls, ConflictChecker& conflicts);

  // For the step that ends at `clock`. It reports to the conflict checker, after that one's own findings.
  void check_step(std::int64_t clock, std::int64_t step);
  // The block is about to be freed.
  void forget(const Block& block);

 private:
  struct Entry {
    Entry* next;
    SpawnedCall* call;
    std::int64_t clock, step;
    Word value;  // of a write; a tuple's is a hash
    int site;
  };
  // Each list has the latest first.
  struct History {
    Entry *reads, *writes;
    Entry* overwritten;  // writes that a different value followed, so that no other write agrees with both
  };
  struct Found {
    Touch later;
    Entry earlier;
    Separation separation;
  };

  void check_cycle(const Cycle& cycle);
  std::optional<Found> check(const Touch& touch);
  std::optional<Found> find_unordered(Entry* list, const Touch& touch, const Entry& access);
  std::optional<Found> check_write(History& history, const Touch& touch, const Entry& access);
  void remember(Entry*& list, const Entry& access);
  void keep_overwritten(History& history, const Entry& access);
  Separation separation(Entry& earlier, const Entry& later);
  void drop(Entry*& entry);
  // It holds the address of the cell's History, or 0.
  Word& mark_of(Word address) const { return *pointer(address + code_.mark_offset()); }
  Word value_of(const Touch& touch) const;
  RawViolation describe(const Found& found) const;

  const Code& code_;
  Model model_;
  bool allows_writes_;  // two of them, if they agree or either may win
  const Accesses& accesses_;
  Pool& pool_;
  Memory& memory_;
  SpawnedCalls& calls_;
  ConflictChecker& conflicts_;
  std::int64_t clock_ = 0, step_ = 0;
};

}  // namespace pram::machine
