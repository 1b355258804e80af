// The memory model: settles a step's accesses, finds what breaks the rules, and tracks the weakest model.
#pragma once

#include <vector>

#include "pram/options.hpp"
#include "simulator/machine/accesses.hpp"
#include "simulator/machine/collisions.hpp"
#include "simulator/machine/faults.hpp"
#include "simulator/machine/memory.hpp"
#include "simulator/machine/tally.hpp"
#include "simulator/machine/writes.hpp"

namespace pram::machine {

class ConflictChecker {
 public:
  ConflictChecker(const Code& code, const Options& options, Model model, const Accesses& accesses,
                  Memory& memory, Tally& tally, const SymbolTable& symbols);

  // Once a run is known to need concurrent reads, and may have them, reads need no checking.
  bool checks_reads() const { return !rules_.shares_reads || weakest_ == Model::erew; }
  Model weakest_model() const { return weakest_; }
  void require(Model model) { weakest_ = is_weaker(weakest_, model) ? model : weakest_; }

  // First the reads, while memory is as it was, and then the writes.
  void check_reads(std::int64_t step);
  void commit_writes(std::int64_t step);

  // The step's accesses, once its reads have been checked.
  const std::vector<int>& occupied_cycles() const { return occupied_; }
  const Cycle& accesses_in(int cycle) const { return cycles_[static_cast<std::size_t>(cycle)]; }
  const Cycle& uncounted_writes() const { return uncounted_writes_; }

  RawViolation describe(RawViolation::Kind kind, std::vector<Touch> touches, std::int64_t step) const;
  void add(RawViolation violation) { violations_.push_back(std::move(violation)); }
  std::vector<RawViolation> take_violations() { return std::exchange(violations_, {}); }

 private:
  void sort_into_cycles();
  void check_garbage(const Cycle& cycle, std::int64_t step);
  void commit(const Cycle& cycle, std::int64_t step);
  void report(RawViolation::Kind kind, std::vector<Touch> touches, std::int64_t step);
  bool values_agree(const Touch* begin, const Touch* end) const;

  const Code& code_;
  const Accesses& accesses_;
  Memory& memory_;
  Tally& tally_;
  const SymbolTable& symbols_;
  const ModelRules& rules_;
  Model weakest_ = Model::erew;
  std::uint64_t seed_;
  bool fast_paths_;
  Collisions collisions_;
  Writer writer_;
  std::vector<Cycle> cycles_;
  std::vector<int> occupied_;  // the cycles that have accesses, in order
  Cycle uncounted_writes_;
  std::vector<RawViolation> violations_;
};

}  // namespace pram::machine
