#include "simulator/analysis/budget.hpp"

#include <limits>
#include <utility>

namespace pram {
namespace {

struct Overdrawn {};

double price(const Progress& done) {
  return static_cast<double>(done.work) + static_cast<double>(done.step) * kBudgetPerStep;
}

}  // namespace

Budget::Budget(std::int64_t units)
    : left_(units > 0 ? static_cast<double>(units) : std::numeric_limits<double>::infinity()) {}

std::optional<Result> Budget::run(const Program& program, Options& options) {
  const auto report = std::exchange(options.progress, {});
  options.progress = [&](const Progress& done) {
    if (price(done) > left_) throw Overdrawn{};
    if (report) report(done);
  };
  std::optional<Result> result;
  try {
    result = pram::run(program, options);
    left_ -= price(options, *result);
  } catch (const Overdrawn&) {
    left_ = 0;
  }
  options.progress = report;
  return result;
}

double price(const Options& options, const Result& result) {
  double total = kBudgetPerRun + price(Progress{result.costs.span, result.costs.work});
  for (const auto& input : options.values) total += static_cast<double>(input.second.words.size());
  return total;
}

}  // namespace pram
