// Keeps a series of runs short. A budget counts, so that a sweep gives the same table on every machine. Its
// unit is a unit of work or an input cell, and the other prices follow the simulator's speed. Since some work
// is far slower to simulate than most, a budget may also have a bound on processor time.
#pragma once

#include <cstdint>

#include "pram/simulator.hpp"

namespace pram {

constexpr std::int64_t kDefaultBudget = 225'000'000;
constexpr double kUnitsPerRun = 50'000;

struct Price {
  double units = 0, seconds = 0;

  Price operator*(double factor) const { return {units * factor, seconds * factor}; }
};

class Budget {
 public:
  explicit Budget(Price whole);  // a part that is 0 has no bound; the clock starts now

  // Whether this can be paid with a share of the whole still left over.
  bool covers(const Price& price, double reserve = 0) const;
  void pay(double units) { spent_units_ += units; }
  Price spent() const;

 private:
  Price whole_;
  double spent_units_ = 0, start_;
};

double units_of(const Program& program, const Progress& done);
double units_of(const Program& program, const Options& options, const Result& result);

}  // namespace pram
