#include "simulator/analysis/sweep.hpp"

#include <algorithm>

#include "simulator/analysis/sampler.hpp"
#include "simulator/analysis/tied_sizes.hpp"
#include "simulator/inputs/notation.hpp"

namespace pram {
namespace {

using Sizes = std::vector<std::int64_t>;

constexpr double kShareOfRows = 2.0 / 3;

bool have_same_values(const std::vector<Output>& a, const std::vector<Output>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Output& x, const Output& y) { return x.data.words == y.data.words; });
}

// Where the budget ends a sweep within a few doublings, as exponential work does, only close sizes are left.
Sizes close_sizes(std::int64_t largest) {
  Sizes sizes;
  const std::int64_t step = std::max<std::int64_t>(1, largest / 8);
  for (std::int64_t size = std::max<std::int64_t>(2, step); size < 2 * largest; size += step)
    sizes.push_back(size);
  return sizes;
}

Sizes sizes_between(const SizeSweep& sweep) {
  constexpr std::int64_t kShortLadder = 64;
  const std::int64_t largest = sweep.rows.back().size;
  if (sweep.out_of_budget && largest <= kShortLadder) return close_sizes(largest);
  Sizes sizes;
  for (const SweepRow& row : sweep.all_rows()) {
    if (row.size >= 4 && is_power_of_two(row.size) && size_above(row.size) < largest)
      sizes.push_back(size_above(row.size));
  }
  return sizes;
}

void add_further_rows(const Program& program, const Options& options, SweepPlan plan, Sizes sizes,
                      SizeSweep& sweep) {
  for (const SweepRow& row : sweep.rows) std::erase(sizes, row.size);
  for (const SweepFailure& skipped : sweep.skipped) std::erase(sizes, skipped.size);
  plan.skips_failures = true;
  const Sweep further = sample(program, options, plan, points_at(sizes, options));
  sweep.further_rows.insert(sweep.further_rows.end(), further.rows.begin(), further.rows.end());
  sweep.further_failures.insert(sweep.further_failures.end(), further.skipped.begin(), further.skipped.end());
}

// A note speaks of the plain PRAM, with nobody absent or failing.
std::optional<Growth> claim(const Program& program, const Options& options, const char* key) {
  const bool is_plain = options.cost_model == CostModel::pram && !options.processors && !options.present &&
                        options.failures.empty() && options.adversary.kind == Adversary::Kind::none;
  return is_plain ? parse_growth(note_text(program.header(), key)) : std::nullopt;
}

void name_classes(const Program& program, const Options& options, SizeSweep& sweep) {
  sweep.classes = {{.name = "work", .count = &SweepRow::work, .claimed = claim(program, options, "work")},
                   {.name = "span", .count = &SweepRow::span, .claimed = claim(program, options, "span")}};
  if (options.processors) sweep.classes.push_back({"time", &SweepRow::time});
  if (program.header().uses_processors)
    sweep.classes.push_back({"live_processor_steps", &SweepRow::live_processor_steps});
  const std::vector<SweepRow> rows = sweep.all_rows();
  for (CountClass& each : sweep.classes) each.found = classify(rows, each.count);
}

}  // namespace

SweepPlan SweepPlan::share(double part) const {
  return {
      .budget =
          static_cast<std::int64_t>(part * static_cast<double>(budget == 0 ? kDefaultBudget : budget)) + 1,
      .seconds = part * seconds,
      .unnoted = unnoted,
      .prepare = prepare};
}

std::vector<SweepRow> SizeSweep::all_rows() const {
  std::vector<SweepRow> all = rows;
  all.insert(all.end(), further_rows.begin(), further_rows.end());
  std::sort(all.begin(), all.end(), [](const SweepRow& a, const SweepRow& b) { return a.size < b.size; });
  return all;
}

SizeSweep sweep_sizes(const Program& program, const Options& options, const SweepPlan& plan) {
  SweepPlan asked = plan;
  asked.budget = plan.budget == 0 ? 0 : plan.share(kShareOfRows).budget;
  asked.seconds = plan.seconds * kShareOfRows;
  const Sizes sizes = plan.sizes.empty() ? powers_of_two(plan.smallest, plan.largest) : plan.sizes;
  SizeSweep sweep{sample(program, options, asked, points_at(sizes, options))};
  sweep.serial = plan.serial ? plan.serial : parse_growth(note_text(program.header(), "serial"));
  SweepPlan further = plan.share(1 - kShareOfRows);
  if (sweep.failure_on_keys) further.unnoted = Unnoted::digits;
  const bool goes_further = !sweep.rows.empty();
  if (goes_further) {
    add_further_rows(program, options, further, powers_of_two(2, sweep.rows.back().size), sweep);
    add_further_rows(program, options, further, sizes_between(sweep), sweep);
  }
  name_classes(program, options, sweep);
  if (const auto names = growing_sizes(program, options); goes_further && names.size() > 1) {
    sweep.tied_sizes = names;
    test_tie(program, options, further, sweep);
  }
  return sweep;
}

Classification classify(const std::vector<SweepRow>& rows, double SweepRow::*count) {
  std::vector<Measurement> measurements;
  measurements.reserve(rows.size());
  for (const SweepRow& row : rows) measurements.push_back({row.size, row.*count, row.runs, row.is_random});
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
