#include "simulator/analysis/budget.hpp"

#include <ctime>

namespace pram {
namespace {

constexpr double kUnitsPerStep = 10;
constexpr double kUnitsPerWorkInCalls = 8;  // recursive and spawned calls are simulated one at a time

// Other programs on a busy machine do not advance this clock.
double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

Budget::Budget(Price whole) : whole_(whole), start_(processor_seconds()) {}

bool Budget::covers(const Price& price, double reserve) const {
  const auto fits = [&](double whole, double needed) {
    return whole == 0 || needed <= whole * (1 - reserve);
  };
  const Price before = spent();
  return fits(whole_.units, before.units + price.units) &&
         fits(whole_.seconds, before.seconds + price.seconds);
}

Price Budget::spent() const { return {spent_units_, processor_seconds() - start_}; }

double units_of(const Program& program, const Progress& done) {
  const double per_work = program.has_separate_calls() ? kUnitsPerWorkInCalls : 1;
  return static_cast<double>(done.work) * per_work + static_cast<double>(done.step) * kUnitsPerStep;
}

double units_of(const Program& program, const Options& options, const Result& result) {
  double units = kUnitsPerRun + units_of(program, {result.costs.span, result.costs.work});
  for (const auto& input : options.values) units += static_cast<double>(input.second.words.size());
  return units;
}

}  // namespace pram
