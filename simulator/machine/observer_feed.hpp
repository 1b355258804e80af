// Tells an Observer what each step did, in terms of arrays and variables in place of addresses.
#pragma once

#include <set>
#include <unordered_map>

#include "pram/observer.hpp"
#include "simulator/machine/accesses.hpp"
#include "simulator/machine/memory.hpp"
#include "simulator/machine/tally.hpp"

namespace pram::machine {

// A token is a variable's number above the number of a lane's copy.
constexpr int kTokenBits = 40;

class ObserverFeed {
 public:
  ObserverFeed(Observer& observer, const Code& code, const Accesses& accesses, Memory& memory,
               std::shared_ptr<const SymbolTable> symbols)
      : observer_(observer),
        code_(code),
        accesses_(accesses),
        memory_(memory),
        symbols_(std::move(symbols)) {}

  void start();
  // Returns whether the step's accesses must be recorded.
  bool begin_step(std::int64_t number);
  // Returns false once the step has too many processors for detail.
  bool add_batch(const Batch& batch, std::int64_t active, const Tally& tally);
  bool has_room_for(Lane lanes) const { return summary_.active + lanes <= observer_.most_processors(); }
  // True if the next detailed step will list all the arrays, so that the dead ones should be freed first.
  bool is_after_gap() const { return has_detail_ && is_after_gap_; }
  // Memory is about to change in steps that are not reported.
  void skip_steps() { is_after_gap_ = true; }
  void alias(Word address, Word token) { aliases_[address] = token; }

  void before_writes(const Tally& tally, const Frame* processors);
  void add_violation(const Violation& violation, Word address);
  void end_step(std::vector<std::int64_t> failed, bool may_have_collided);
  void locate_outputs(const std::function<Word(Operand)>& value_of);

 private:
  void announce_arrays(std::vector<pram::Store>& stores);
  Cell cell_of_token(Word token);
  Cell cell_at(Word address);
  pram::Batch describe(const Batch& batch, const Tally& tally, const Frame* processors);
  pram::Access describe(const Access& access, const Tally& tally);
  void link_sources(const std::vector<int>& sites, pram::Batch& batch) const;
  void find_resolved_cells();

  Observer& observer_;
  const Code& code_;
  const Accesses& accesses_;
  Memory& memory_;
  std::shared_ptr<const SymbolTable> symbols_;
  StepSummary summary_;
  StepDetail detail_;
  bool has_detail_ = false, is_after_gap_ = false, has_batch_ = false;
  std::int64_t arrays_announced_ = 0, next_processor_ = 0;
  std::set<std::int64_t> variables_announced_, processors_taken_;
  std::unordered_map<Word, Word> aliases_;
};

}  // namespace pram::machine
