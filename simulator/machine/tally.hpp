// Counts work, span, cycles and time: in all, by phase and by line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pram/result.hpp"

namespace pram::machine {

class Tally {
 public:
  // `processors` is 0 where nothing sets P.
  explicit Tally(std::int64_t processors) : processors_(processors), accounts_(1) {}

  // Accounts are numbered from 1; 0 stands for none.
  int phase(int outer, const std::string& name);
  int line(int file, int line);
  std::vector<std::string> phase_names(int phase) const;

  void add_batch(std::int64_t active, int phase, int line) {
    active_ += active;
    if ((phase | line) != 0) add_to_accounts(active, phase, line);
  }

  void end_step(std::int64_t cycles) {
    add(total_, active_, cycles);
    peak_ = std::max(peak_, active_);
    active_ = 0;
    if (!open_.empty()) close_accounts(cycles);
  }

  // A step of one batch.
  void add_step(std::int64_t active, std::int64_t cycles, int phase, int line) {
    add(total_, active, cycles);
    peak_ = std::max(peak_, active);
    for (; phase != 0; phase = accounts_[phase].outer) add(accounts_[phase].costs, active, cycles);
    if (line != 0) add(accounts_[line].costs, active, cycles);
  }
  const Costs& total() const { return total_; }
  void report(Result& result) const;

 private:
  struct Account {
    std::string name;
    int outer = 0;
    Costs costs;
    std::int64_t active = 0;
    bool is_open = false;
    std::vector<int> inner;
  };

  void add(Costs& costs, std::int64_t active, std::int64_t cycles) const {
    costs.work += active;
    costs.span += 1;
    costs.cycles += std::max<std::int64_t>(cycles, 1);
    costs.time += processors_ == 0 || active <= processors_ ? 1 : (active - 1) / processors_ + 1;
  }
  void add_to_accounts(std::int64_t active, int phase, int line);
  void close_accounts(std::int64_t cycles);
  void report_phases(int outer, int depth, Result& result) const;

  std::int64_t processors_, active_ = 0, peak_ = 0;
  Costs total_;
  std::vector<Account> accounts_;
  std::vector<int> open_;
  std::map<std::pair<int, std::string>, int> phases_;
  std::map<std::pair<int, int>, int> lines_;
};

}  // namespace pram::machine
