#include "simulator/analysis/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simulator/analysis/exponential.hpp"
#include "simulator/analysis/preconditions.hpp"

namespace pram {
namespace {

constexpr int kProbingSeeds = 3;  // tried on cheap rows, to learn whether the seed matters
constexpr int kMostSeeds = 64;
constexpr double kShareForSeeds = 0.55;
constexpr std::int64_t kLargestSkippedSize = 4096;

struct Overdrawn {};

// The runs at one point.
struct Tally {
  SweepPoint point;
  std::vector<Result> results;
  Price spent;

  int runs() const { return static_cast<int>(results.size()); }
  Price price() const { return spent * (1.0 / std::max(1, runs())); }

  bool varies() const {
    return std::any_of(results.begin(), results.end(), [&](const Result& result) {
      return result.costs.work != results[0].costs.work || result.costs.span != results[0].costs.span;
    });
  }

  template <class Count>
  double mean(Count count) const {
    double sum = 0;
    for (const Result& result : results) sum += static_cast<double>(count(result));
    return sum / runs();
  }

  SweepRow row() const {
    return {.size = point.size,
            .runs = runs(),
            .work = mean([](const Result& r) { return r.costs.work; }),
            .span = mean([](const Result& r) { return r.costs.span; }),
            .time = mean([](const Result& r) { return r.costs.time; }),
            .cost = mean([](const Result& r) { return r.cost; }),
            .processors = mean([](const Result& r) { return r.processors; }),
            .live_processor_steps = mean([](const Result& r) { return r.live_processor_steps; }),
            .seconds = mean([](const Result& r) { return r.seconds; })};
  }
};

class Sampler {
 public:
  Sampler(const Program& program, const Options& options, const SweepPlan& plan)
      : program_(program),
        options_(options),
        plan_(plan),
        budget_({static_cast<double>(plan.budget), plan.seconds}) {}

  Sweep sample(const std::vector<SweepPoint>& points) {
    for (const SweepPoint& point : points) {
      if (!add_row(point)) break;
    }
    if (sweep_.is_random && plan_.seeds == 0) add_seeds();
    for (const Tally& tally : tallies_) sweep_.rows.push_back(tally.row());
    for (SweepRow& row : sweep_.rows) row.is_random = sweep_.is_random;
    if (plan_.skips_failures && sweep_.failure) {
      sweep_.skipped.push_back(std::move(*sweep_.failure));
      sweep_.failure.reset();
    } else if (!plan_.skips_failures && tallies_.empty() && !sweep_.skipped.empty()) {
      sweep_.failure = std::exchange(sweep_.skipped, {}).front();
    }
    return std::move(sweep_);
  }

 private:
  // Gives false if the sweep ends here.
  bool add_row(const SweepPoint& point) {
    if (!can_afford(point)) {
      sweep_.out_of_budget = true;
      return false;
    }
    Tally tally{point};
    while (tally.runs() < seeds_wanted(tally) && add_run(tally))
      sweep_.is_random = sweep_.is_random || tally.varies();
    if (tally.runs() > 0) {
      tallies_.push_back(std::move(tally));
    } else if (sweep_.failure && may_skip(*sweep_.failure)) {
      sweep_.skipped.push_back(std::move(*sweep_.failure));
      sweep_.failure.reset();
    } else if (sweep_.failure && sweep_.failure->result.status == Status::limit && plan_.budget > 0 &&
               is_exponential()) {
      sweep_.failure.reset();  // it was bound to outgrow something, and a limit came before the budget
      sweep_.out_of_budget = true;
    }
    return !sweep_.failure && !sweep_.out_of_budget;
  }

  int seeds_wanted(const Tally& tally) const {
    if (plan_.seeds > 0) return plan_.seeds;
    return tally.price().units < 4 * kUnitsPerRun ? kProbingSeeds : 1;
  }

  // Where the counts are random, more seeds tell more than one more size, so most of the budget is kept back.
  bool can_afford(const SweepPoint& point) const {
    if (tallies_.size() < 2) return true;
    const bool keeps_back = sweep_.is_random && plan_.seeds == 0 && point.size > tallies_.back().point.size;
    const Price expected = tallies_.back().price() * (expected_rise(point) * std::max(1, plan_.seeds));
    return budget_.covers(expected, keeps_back ? kShareForSeeds : 0);
  }

  // Work that is steeper than any usual power is taken to be exponential.
  bool is_exponential() const {
    if (tallies_.size() < 2) return false;
    const SweepRow last = tallies_.back().row(), before = tallies_[tallies_.size() - 2].row();
    const double stretch = static_cast<double>(last.size) / static_cast<double>(before.size);
    return stretch > 1 && last.work + 1 > (before.work + 1) * std::pow(stretch, kSteepestPower);
  }

  // Extends the line through the last two rows' prices, on logarithmic scales.
  double expected_rise(const SweepPoint& point) const {
    const Tally &last = tallies_.back(), &before = tallies_[tallies_.size() - 2];
    if (point.size == last.point.size) return 1;
    const auto from = static_cast<double>(before.point.size), at = static_cast<double>(last.point.size),
               to = static_cast<double>(point.size);
    if (is_exponential()) {
      const double rise = std::pow((last.row().work + 1) / (before.row().work + 1), (to - at) / (at - from));
      return 1 + rise * (1 - kUnitsPerRun / last.price().units);
    }
    const double slope = std::log(last.price().units / before.price().units) / std::log(at / from);
    return std::pow(to / at, std::clamp(slope, 0.0, kSteepestPower));
  }

  // Many a textbook program assumes that n is not tiny, or is a square, or is a multiple of P.
  bool may_skip(const SweepFailure& failure) const {
    const Result& result = failure.result;
    if (plan_.skips_failures) return result.status != Status::limit;
    if (result.status != Status::error && result.status != Status::invalid) return false;
    if (!result.errors.empty() && result.errors.front().code == "not-whole") return true;
    if (fails_precondition(program_.header(), result)) return true;
    return tallies_.empty() && failure.size <= kLargestSkippedSize;
  }

  void add_seeds() {
    if (plan_.budget == 0) budget_ = Budget({kDefaultBudget});
    while (!sweep_.failure) {
      Tally* next = nullptr;
      for (Tally& tally : tallies_) {
        if (tally.runs() >= kMostSeeds || !budget_.covers(tally.price())) continue;
        if (!next || need(tally) > need(*next)) next = &tally;
      }
      if (!next || !add_run(*next)) return;
    }
  }

  // What one more run takes off the variance of the row's mean, for each unit that it costs.
  static double need(const Tally& tally) { return 1 / (tally.spent.units * (tally.runs() + 1)); }

  bool add_run(Tally& tally) {
    const double start = budget_.spent().seconds;
    Options options = options_for(tally);
    std::optional<Result> result = run_within_budget(options);
    if (!result) {
      if (tally.runs() < std::max(1, plan_.seeds)) sweep_.out_of_budget = sweep_.abandoned_run = true;
      return false;
    }
    const double units = units_of(program_, options, *result);
    budget_.pay(units);
    if (result->status != Status::ok) {
      sweep_.failure = {tally.point.size, options.processors, options.seed, std::move(*result)};
      return false;
    }
    if (tally.runs() == 0 && plan_.on_run) plan_.on_run(options, *result);
    tally.spent = {tally.spent.units + units, tally.spent.seconds + budget_.spent().seconds - start};
    result->outputs.clear();
    tally.results.push_back(std::move(*result));
    return true;
  }

  // Gives nothing if the run was abandoned.
  std::optional<Result> run_within_budget(Options& options) const {
    if (Result inputs = prepare(options); inputs.status != Status::ok) return inputs;
    options.progress = [this](const Progress& done) {
      if (!budget_.covers({units_of(program_, done)})) throw Overdrawn{};
      if (options_.progress) options_.progress(done);
    };
    try {
      return run(program_, options);
    } catch (const Overdrawn&) {
      return std::nullopt;
    }
  }

  Options options_for(const Tally& tally) const {
    Options options = options_;
    options.size = tally.point.size;
    options.processors = tally.point.processors;
    // Rows that shared their seeds would share their luck, which could pass for a trend.
    const bool has_own_seeds = plan_.seeds == 0 && tally.runs() >= kProbingSeeds;
    options.seed +=
        static_cast<std::uint64_t>(tally.runs() + (has_own_seeds ? kMostSeeds * tally.point.size : 0));
    options.keep_outputs = options.keep_outputs && plan_.on_run && tally.runs() == 0;
    return options;
  }

  Result prepare(Options& options) const {
    if (!plan_.prepare) return generate_inputs(program_, options, plan_.unnoted);
    plan_.prepare(options);
    return {};
  }

  const Program& program_;
  const Options& options_;
  const SweepPlan& plan_;
  Budget budget_;
  std::vector<Tally> tallies_;
  Sweep sweep_;
};

// A program may count on small values: as indices into a table, say, or to keep a product from overflowing.
bool needs_digits(const Program& program, Options options, const SweepPlan& plan,
                  const SweepFailure& failure) {
  if (plan.prepare || plan.unnoted == Unnoted::digits || unnoted_inputs(program, options).empty())
    return false;
  SweepPlan once = plan.share(1);
  once.unnoted = Unnoted::digits;
  once.seeds = 1;
  options.seed = failure.seed;
  return !Sampler(program, options, once).sample({{failure.size, failure.processors}}).rows.empty();
}

}  // namespace

std::vector<SweepPoint> points_at(const std::vector<std::int64_t>& sizes, const Options& options) {
  std::vector<SweepPoint> points;
  points.reserve(sizes.size());
  for (const std::int64_t size : sizes) points.push_back({size, options.processors});
  return points;
}

Sweep sample(const Program& program, const Options& options, const SweepPlan& plan,
             const std::vector<SweepPoint>& points) {
  Sweep sweep = Sampler(program, options, plan).sample(points);
  if (!sweep.failure || !needs_digits(program, options, plan, *sweep.failure)) return sweep;
  SweepPlan on_digits = plan;
  on_digits.unnoted = Unnoted::digits;
  Sweep again = Sampler(program, options, on_digits).sample(points);
  again.failure_on_keys = std::move(sweep.failure);
  return again;
}

}  // namespace pram
