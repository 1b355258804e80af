// The memory model: settles a step's accesses, finds what breaks the rules, and tracks the weakest model.
#pragma once

#include <vector>

#include "pram/options.hpp"
#include "simulator/machine/accesses.hpp"
#include "simulator/machine/collisions.hpp"
#include "simulator/machine/faults.hpp"
#include "simulator/machine/memory.hpp"
#include "simulator/machine/writes.hpp"

namespace pram::machine {

class Referee {
 public:
  Referee(const Code& code, const Options& options, Model model, const Accesses& accesses, Memory& memory,
          const SymbolTable& symbols);

  // Once a run is known to need concurrent reads, and may have them, reads need no checking.
  bool checks_reads() const { return model_ == Model::erew || weakest_ == Model::erew; }
  Model weakest_model() const { return weakest_; }

  bool has_used(int cycle) const { return last_used_[cycle] == clock_; }
  void use_cycle(int cycle) {
    cycles_used_ += has_used(cycle) ? 0 : 1;
    last_used_[cycle] = clock_;
  }
  // Among the cycles that this step used, from 1.
  int cycle_number(int cycle) const;
  // Returns the number of cycles that the step used.
  int end_step() {
    ++clock_;
    return std::exchange(cycles_used_, 0);
  }

  // First the reads, while memory is as it was, and then the writes.
  void check_reads(std::int64_t step);
  void commit_writes(std::int64_t step);
  std::vector<Breach> take_breaches() { return std::exchange(breaches_, {}); }

 private:
  void sort_into_cycles();
  void check_garbage(const Cycle& cycle, std::int64_t step);
  void commit(const Cycle& cycle, std::int64_t step);
  void require(Model model) { weakest_ = std::max(weakest_, model); }
  void report(Breach::Kind kind, std::vector<Touch> touches, std::int64_t step);
  bool values_agree(const Touch* begin, const Touch* end) const;
  Breach describe(Breach::Kind kind, std::vector<Touch> touches, std::int64_t step) const;

  const Code& code_;
  const Accesses& accesses_;
  Memory& memory_;
  const SymbolTable& symbols_;
  Model model_, weakest_ = Model::erew;
  std::uint64_t seed_;
  bool fast_paths_;
  Collisions collisions_;
  Writer writer_;
  std::vector<std::int64_t> last_used_;
  std::int64_t clock_ = 1;
  int cycles_used_ = 0;
  std::vector<Cycle> cycles_;
  std::vector<int> occupied_;  // the cycles that have accesses, in order
  Cycle uncounted_writes_;
  std::vector<Breach> breaches_;
};

}  // namespace pram::machine
