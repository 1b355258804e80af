// Counts work, span, cycles and time: in all, by phase and by line.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "pram/result.hpp"
#include "simulator/machine/overlay.hpp"

namespace pram::machine {

class Tally {
 public:
  // `processors` is 0 where nothing sets P.
  Tally(std::int64_t processors, int cycles)
      : overlay(cycles),
        processors_(processors),
        accounts_(1),
        last_used_(static_cast<std::size_t>(cycles)) {}

  // Accounts are numbered from 1; 0 stands for none.
  int phase(int outer, const std::string& name, std::int64_t clock);
  int line(int file, int line);
  std::vector<std::string> phase_names(int phase) const;

  bool has_used(int cycle) const {
    return overlay.is_open() ? Overlay::has_cycle(overlay.row, cycle) : last_used_[cycle] == stamp_;
  }
  void use_cycle(int cycle) {
    if (overlay.is_open()) return Overlay::use_cycle(overlay.row, cycle);
    cycles_used += last_used_[cycle] == stamp_ ? 0 : 1;
    last_used_[cycle] = stamp_;
  }
  // Among the cycles that this step used, from 1. An access that takes no cycle has 0.
  int cycle_number(int cycle) const;

  void add_batch(std::int64_t active, int phase, int line) {
    work += active;
    if (overlay.is_open()) return add_to_overlay(active, phase);
    active_ += active;
    if ((phase | line) != 0) add_to_accounts(active, phase, line);
  }
  void end_step() {
    if (overlay.is_open()) return overlay.advance();
    add(total_, active_, cycles_used);
    peak_ = std::max(peak_, std::exchange(active_, 0));
    if (!open_.empty()) close_accounts();
    skip_step();
  }
  // Ends a step that takes no time.
  void skip_step() {
    ++stamp_;
    cycles_used = 0;
  }
  // Steps of one processor, while there is no overlay. They count at least a cycle each.
  void add_lone_steps(std::int64_t steps, std::int64_t cycles, int phase);

  // From here on steps go to the overlay, until it is folded in at the last of them.
  void lay_over(std::int64_t clock, int phase, std::size_t room);
  bool is_overlay_phase(int phase) const { return phase == overlay_phase_; }
  void fold_overlay();

  void report(Result& result) const;

  Overlay overlay;
  std::int64_t work = 0;  // so far, with the overlay's
  int cycles_used = 0;    // by this step, while there is no overlay

 private:
  struct Account {
    std::string name;
    int outer = 0;
    Costs costs;
    std::int64_t active = 0;
    bool is_open = false;
    std::vector<int> inner;
    // When it was first entered: the clock, and then its turn among those entered at that clock.
    std::pair<std::int64_t, std::int64_t> entered{INT64_MAX, 0};
  };

  void add(Costs& costs, std::int64_t active, std::int64_t cycles) const {
    costs.work += active;
    costs.span += 1;
    costs.cycles += std::max<std::int64_t>(cycles, 1);
    costs.time += processors_ == 0 || active <= processors_ ? 1 : (active - 1) / processors_ + 1;
  }
  int find_phase(int outer, const std::string& name);
  void add_to_phases(const Costs& costs, int phase);
  void add_to_accounts(std::int64_t active, int phase, int line);
  void add_to_overlay(std::int64_t active, int phase);
  void close_accounts();
  void report_phases(int outer, int depth, Result& result) const;

  std::int64_t processors_, active_ = 0, peak_ = 0;
  Costs total_;
  std::vector<Account> accounts_;
  std::vector<int> open_;
  std::map<std::pair<int, std::string>, int> phases_;
  std::map<std::pair<int, int>, int> lines_;
  std::vector<std::int64_t> last_used_;  // for each cycle, the stamp of a step
  std::int64_t stamp_ = 1;
  int overlay_phase_ = 0;
  std::int64_t entries_ = 0;
};

}  // namespace pram::machine
