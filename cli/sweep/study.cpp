#include "cli/sweep/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "cli/framework/load.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/analysis/speedup.hpp"

namespace pram::cli {
namespace {

// Tests a user's operator on generated operands, as `pram run` would.
void check_own_operator(const Program& program, RunArguments arguments) {
  constexpr std::int64_t kSampleSize = 64;
  if (!arguments.op && arguments.options.identity.empty() && program.header().operators.empty()) return;
  arguments.options.size = arguments.options.size.value_or(kSampleSize);
  prepare_run(program, arguments);
}

Options base_options(const Series& series, const StudyPlan& plan) {
  Options options = read_options(series.program, plan.run);
  if (!plan.over_processors && !has_size(series.program, options)) {
    refuse("option", {}, fmt::format("nothing in `{}` grows with n", series.name),
           options.values.empty() ? "give it a size, as in `input A[n]` or `param n = 8`"
                                  : "--set has fixed its size; a sweep generates the arrays itself");
  }
  check_own_operator(series.program, plan.run);
  options.keep_outputs = !plan.no_native && native::names_kernel(series.program);
  return options;
}

// Follows a sweep, to show its progress and to time the real kernel on each row's own input.
class Follower {
 public:
  explicit Follower(const Series& series) : series_(series) {}

  void attach(Options& options, SweepPlan& plan) {
    options.progress = [this](const Progress& done) { show(fmt::format("work {}", grouped(done.work))); };
    plan.on_run = [this](const Options& used, const Result& result) { on_run(used, result); };
  }

  std::optional<native::Timing> timing(std::int64_t size) const {
    const auto found = timings_.find(size);
    return found == timings_.end() ? std::nullopt : found->second;
  }

 private:
  void on_run(const Options& options, const Result& result) {
    const std::int64_t size = options.size.value_or(0);
    // A real kernel picks its own threads, so one timing serves every P.
    if (options.keep_outputs && timings_.count(size) == 0)
      timings_[size] = native::measure(series_.program, options, result).timing;
    ++rows_;
    show(fmt::format("n = {}", grouped(size)));
  }

  void show(const std::string& detail) {
    line_.show(fmt::format("{}: {} done, {}", series_.name, counted(rows_, "row"), detail));
  }

  const Series& series_;
  ProgressLine line_;
  std::int64_t rows_ = 0;
  std::map<std::int64_t, std::optional<native::Timing>> timings_;  // by size
};

// Sizes that were not asked for are shown where they tell another story than the others.
bool shows_further_rows(const SizeSweep& sweep) {
  return std::any_of(sweep.classes.begin(), sweep.classes.end(), [&](const CountClass& each) {
    return each.found.is_worse_between || (each.found.growth == kExponential && sweep.out_of_budget);
  });
}

void measure_over_sizes(Series& series, Options options, const StudyPlan& plan) {
  Follower follower(series);
  SweepPlan sweep_plan = plan.sweep;
  follower.attach(options, sweep_plan);
  const SizeSweep& sweep = series.sweep = sweep_sizes(series.program, options, sweep_plan);
  for (const SweepRow& row : shows_further_rows(sweep) ? sweep.all_rows() : sweep.rows)
    series.rows.push_back({row, 0, 0, follower.timing(row.size)});
}

void measure_over_processors(Series& series, Options options, const StudyPlan& plan) {
  Follower follower(series);
  SweepPlan sweep_plan = plan.sweep;
  follower.attach(options, sweep_plan);
  const ProcessorSweep sweep = sweep_processors(series.program, options, plan.processors, sweep_plan);
  series.sweep = {sweep};
  series.knee = sweep.knee;
  for (const SweepRow& row : sweep.rows) {
    series.rows.push_back({row, sweep.speedup(row), sweep.efficiency(row),
                           series.rows.empty() ? follower.timing(row.size) : std::nullopt});
  }
}

// Programs are compared at one size, which the dearest of them decides.
std::int64_t common_size(const std::vector<Series>& all, const std::vector<Options>& options,
                         const StudyPlan& plan) {
  std::int64_t size = INT64_MAX;
  for (std::size_t k = 0; k < all.size(); ++k) {
    size = std::min(size, size_for_processor_sweep(all[k].program, options[k], plan.sweep));
  }
  return size;
}

void require_rows(const Series& series) {
  if (!series.rows.empty() || series.sweep.failure) return;
  refuse(
      "limit", {},
      fmt::format("the first row of `{}` alone passes the sweep's budget; --budget raises it", series.name),
      "if the program may never end, `pram run` on a small input will name the loop");
}

}  // namespace

Status Series::status() const { return sweep.failure ? sweep.failure->result.status : Status::ok; }

double Study::position(const SweepRow& row) const {
  return over_processors ? row.processors : static_cast<double>(row.size);
}

double Study::n_over_lg_n() const {
  const auto n = static_cast<double>(size);
  return n / std::max(1.0, std::log2(n));
}

std::vector<SweepRow> hidden_rows(const Series& series) {
  return series.rows.size() > series.sweep.rows.size() ? std::vector<SweepRow>{} : series.sweep.further_rows;
}

Study make_study(const StudyPlan& plan) {
  Study study{plan.over_processors, plan.run.options.processors.has_value()};
  std::vector<Options> options;
  for (const std::string& name : plan.programs) {
    study.series.push_back({name, load_program(name)});
    options.push_back(base_options(study.series.back(), plan));
  }
  const std::optional<std::int64_t> size = plan.run.options.size;
  if (plan.over_processors) study.size = size ? *size : common_size(study.series, options, plan);
  for (std::size_t k = 0; k < options.size(); ++k) {
    options[k].size = study.size;
    study.series[k].unnoted_inputs = unnoted_inputs(study.series[k].program, options[k]);
    (plan.over_processors ? measure_over_processors : measure_over_sizes)(study.series[k], options[k], plan);
    require_rows(study.series[k]);
  }
  return study;
}

}  // namespace pram::cli
