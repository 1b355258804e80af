#include "simulator/analysis/tied_sizes.hpp"

#include <algorithm>

#include "simulator/analysis/sampler.hpp"

namespace pram {
namespace {

Sweep sample_with_half(const Program& program, const Options& options, const SweepPlan& whole,
                       const std::string& input, std::int64_t largest) {
  SweepPlan plan = whole.share(0.25);
  plan.skips_failures = true;
  plan.prepare = [&](Options& full) {
    Options half = full;
    half.size = full.size.value_or(0) / 2;
    if (generate_inputs(program, half, whole.unnoted).status != Status::ok) return;
    full.values[input] = std::move(half.values[input]);
    generate_inputs(program, full, whole.unnoted);
  };
  return sample(program, options, plan, points_at(powers_of_two(4, largest), options));
}

}  // namespace

std::vector<std::string> growing_sizes(const Program& program, Options options) {
  options.size = 256;
  const std::vector<Output> small = input_shapes(program, options).result.parameters;
  options.size = 1024;
  const std::vector<Output> large = input_shapes(program, options).result.parameters;
  const std::vector<Header::Name>& params = program.header().params;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < std::min(small.size(), large.size()); ++k) {
    const std::string& name = small[k].name;
    const bool is_derived = name != "n" && std::any_of(params.begin(), params.end(),
                                                       [&](const auto& p) { return p.name == name; });
    if (!is_derived && small[k].data.words != large[k].data.words) names.push_back(name);
  }
  return names;
}

void test_tie(const Program& program, const Options& options, const SweepPlan& plan, SizeSweep& sweep) {
  constexpr std::int64_t kLargestProbe = 1 << 14;
  for (const Header::Name& input : program.header().inputs) {
    if (input.rank == 0 || options.values.count(input.name) > 0) continue;
    const Sweep probe =
        sample_with_half(program, options, plan, input.name, std::min(kLargestProbe, sweep.rows.back().size));
    for (CountClass& each : sweep.classes) {
      if (each.found.candidates.empty()) continue;
      const Classification untied = classify(probe.rows, each.count);
      if (untied.at_most(each.found.candidates.back()) != Answer::no) continue;
      each.untied = {input.name, each.found, untied};
      each.found = {};
    }
  }
}

}  // namespace pram
