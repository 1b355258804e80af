// Keeps a series of runs short. A budget counts and never times, so a sweep gives the same table on every
// machine. Its unit is a unit of work or an input cell, and the other prices follow the simulator's speed.
#pragma once

#include <cstdint>
#include <optional>

#include "pram/simulator.hpp"

namespace pram {

constexpr std::int64_t kDefaultBudget = 150'000'000;
constexpr std::int64_t kBudgetPerStep = 20;
constexpr std::int64_t kBudgetPerRun = 50'000;

class Budget {
 public:
  explicit Budget(std::int64_t units);  // 0 for no bound

  double left() const { return left_; }

  // Runs the program and pays for it. Gives nothing if the run was abandoned for costing more than is left.
  std::optional<Result> run(const Program& program, Options& options);

 private:
  double left_;
};

// What Budget::run() charges.
double price(const Options& options, const Result& result);

}  // namespace pram
