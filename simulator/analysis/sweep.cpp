#include "simulator/analysis/sweep.hpp"

#include <algorithm>

#include "simulator/analysis/sampler.hpp"

namespace pram {
namespace {

bool have_same_values(const std::vector<Output>& a, const std::vector<Output>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Output& x, const Output& y) { return x.data.words == y.data.words; });
}

}  // namespace

SizeSweep sweep_sizes(const Program& program, const Options& options, const SweepPlan& plan) {
  std::vector<SweepPoint> points;
  for (const std::int64_t size :
       plan.sizes.empty() ? powers_of_two(plan.smallest, plan.largest) : plan.sizes) {
    points.push_back({size, options.processors});
  }
  SizeSweep sweep{sample(program, options, plan, points)};
  sweep.work = classify(sweep.rows, &SweepRow::work);
  sweep.span = classify(sweep.rows, &SweepRow::span);
  return sweep;
}

Classification classify(const std::vector<SweepRow>& rows, double SweepRow::*count) {
  std::vector<Measurement> measurements;
  measurements.reserve(rows.size());
  for (const SweepRow& row : rows) measurements.push_back({row.size, row.*count, row.runs});
  return classify(measurements);
}

bool has_size(const Program& program, Options options) {
  options.size = 256;
  const Result small = input_shapes(program, options).result;
  options.size = 1024;
  const Result large = input_shapes(program, options).result;
  // A fault is left for the sweep to report.
  return small.status != Status::ok || !have_same_values(small.parameters, large.parameters);
}

bool takes_processors(const Program& program) {
  const Header& header = program.header();
  return header.uses_processors || std::any_of(header.params.begin(), header.params.end(),
                                               [](const Header::Name& param) { return param.name == "P"; });
}

std::vector<std::int64_t> powers_of_two(std::int64_t smallest, std::int64_t largest) {
  std::vector<std::int64_t> powers;
  for (int exponent = 0; exponent < 63; ++exponent) {
    const std::int64_t power = std::int64_t{1} << exponent;
    if (smallest <= power && power <= largest) powers.push_back(power);
  }
  return powers;
}

}  // namespace pram
