#include "cli/sweep/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/framework/load.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/analysis/speedup.hpp"
#include "simulator/inputs/notation.hpp"

namespace pram::cli {
namespace {

// Tests a user's operator on generated operands, as `pram run` would.
void check_own_operator(const Program& program, RunArguments arguments) {
  constexpr std::int64_t kSampleSize = 64;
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
  if (plan.run.op) check_own_operator(series.program, plan.run);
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

  std::optional<native::Timing> timing(std::size_t row) const { return timings_.at(row); }

 private:
  void on_run(const Options& options, const Result& result) {
    // A real kernel picks its own threads, so one timing serves every P.
    const bool is_timed = options.keep_outputs && options.size != timed_size_;
    timings_.push_back(is_timed ? native::measure(series_.program, options, result).timing : std::nullopt);
    timed_size_ = options.size;
    show(fmt::format("n = {}", grouped(options.size.value_or(0))));
  }

  void show(const std::string& detail) {
    const auto rows = static_cast<std::int64_t>(timings_.size());
    line_.show(fmt::format("{}: {} done, {}", series_.name, counted(rows, "row"), detail));
  }

  const Series& series_;
  ProgressLine line_;
  std::optional<std::int64_t> timed_size_;
  std::vector<std::optional<native::Timing>> timings_;
};

void take_rows(Series& series, Sweep sweep, const Follower& follower) {
  for (const SweepRow& row : std::exchange(sweep.rows, {})) {
    series.rows.push_back({row, 0, 0, follower.timing(series.rows.size())});
  }
  series.sweep = std::move(sweep);
}

// A note speaks of the plain PRAM, with nobody absent or failing.
std::optional<Growth> claim(const Series& series, const Options& options, const char* key) {
  const bool is_plain = options.cost_model == CostModel::pram && !options.processors && !options.present &&
                        options.failures.empty() && options.adversary.kind == Adversary::Kind::none;
  return is_plain ? parse_growth(note_text(series.program.header(), key)) : std::nullopt;
}

void measure_over_sizes(Series& series, Options options, const StudyPlan& plan) {
  Follower follower(series);
  SweepPlan sweep_plan = plan.sweep;
  follower.attach(options, sweep_plan);
  const SizeSweep sweep = sweep_sizes(series.program, options, sweep_plan);
  series.classes = {{"work", "work", sweep.work, claim(series, options, "work")},
                    {"span", "span", sweep.span, claim(series, options, "span")}};
  if (options.processors) series.classes.push_back({"time", "time", classify(sweep.rows, &SweepRow::time)});
  if (series.program.header().uses_processors) {
    series.classes.push_back(
        {"live_processor_steps", "live steps", classify(sweep.rows, &SweepRow::live_processor_steps)});
  }
  series.serial = plan.serial ? plan.serial : parse_growth(note_text(series.program.header(), "serial"));
  take_rows(series, sweep, follower);
}

void measure_over_processors(Series& series, Options options, const StudyPlan& plan) {
  Follower follower(series);
  SweepPlan sweep_plan = plan.sweep;
  follower.attach(options, sweep_plan);
  const ProcessorSweep sweep = sweep_processors(series.program, options, plan.processors, sweep_plan);
  take_rows(series, sweep, follower);
  series.knee = sweep.knee;
  for (StudyRow& row : series.rows) {
    row.speedup = sweep.speedup(row);
    row.efficiency = sweep.efficiency(row);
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

Answer Series::is_work_efficient() const {
  return serial ? classes.front().found.at_most(*serial) : Answer::undecided;
}

Status Series::status() const { return sweep.failure ? sweep.failure->result.status : Status::ok; }

double Study::position(const SweepRow& row) const {
  return over_processors ? row.processors : static_cast<double>(row.size);
}

double Study::n_over_lg_n() const {
  const auto n = static_cast<double>(size);
  return n / std::max(1.0, std::log2(n));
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
    (plan.over_processors ? measure_over_processors : measure_over_sizes)(study.series[k], options[k], plan);
    require_rows(study.series[k]);
  }
  return study;
}

}  // namespace pram::cli
