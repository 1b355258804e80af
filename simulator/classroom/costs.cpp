#include "simulator/classroom/costs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/analysis/trend.hpp"
#include "simulator/classroom/bounds.hpp"

namespace pram::classroom {
namespace {

// A ladder ends before a run of more effort than this, once it has enough sizes to judge by.
constexpr double kMostEffort = 20'000'000;
constexpr std::size_t kFewestRungs = 7;
constexpr int kRandomDraws = 3;
constexpr std::int64_t kExampleSize = 16;

std::string count_table(const Measurements& counts, Criterion criterion, const Growth& bound,
                        const std::string& size) {
  const std::string_view name = kCriterionNames[criterion];
  const std::string allowed = bound_text(bound, size);
  const std::string ratio =
      fmt::format("{} / {}", name, allowed.find(' ') == std::string::npos ? allowed : "(" + allowed + ")");
  std::string table = fmt::format("{:>8}  {:>10}  {}\n", size, name, bound == Growth{} ? "" : ratio);
  for (std::size_t k = (counts.size() + 1) % 2; k < counts.size(); k += 2) {
    table += fmt::format("{:>8}  {:>10.0f}", counts[k].size, counts[k].count);
    table +=
        bound == Growth{} ? "\n" : fmt::format("  {:>{}.2f}\n", ratio_to(bound, counts[k]), ratio.size());
  }
  return table + "Any constant factor is fine, but the last column must level off.\n";
}

std::string growth_text(const Growth& growth, const std::string& size) {
  return growth == Growth{} ? "is constant" : "grows like " + bound_text(growth, size);
}

}  // namespace

const std::string& bound_of(const Trial& trial, Criterion criterion) {
  return criterion == kWork ? trial.work : trial.span;
}

Ladder::Ladder(AnswerRuns& runs, std::size_t trial)
    : runs_(&runs), trial_(trial), is_right_between_(!runs.exercise().powers_of_two) {
  while (next_ < runs.exercise().smallest) next_ *= 2;
}

void Ladder::climb_to(std::int64_t largest) {
  while (is_right_ && next_ <= largest && (at_powers(work_).size() < kFewestRungs || reach(largest) >= next_))
    add_rung();
}

std::int64_t Ladder::reach(std::int64_t most) const {
  std::int64_t size = next_ / 2;
  for (double effort = last_effort_ * effort_growth_; size < most && effort <= kMostEffort;
       effort *= effort_growth_) {
    size *= 2;
  }
  return std::min(size, most);
}

void Ladder::add_rung() {
  if (is_right_between_ && !work_.empty() && next_ >= 8)
    is_right_between_ = !runs_->passed_a_limit() && measure(size_above(next_ / 2));
  const std::int64_t effort_before = runs_->effort();
  is_right_ = measure(next_);
  if (!is_right_) return;
  const auto effort = static_cast<double>(runs_->effort() - effort_before);
  if (last_effort_ > 0) effort_growth_ = std::max(1.0, effort / last_effort_);
  last_effort_ = effort;
  next_ *= 2;
}

// Gives false at a wrong output, and after a size between the powers that is too dear to go beyond.
bool Ladder::measure(std::int64_t size) {
  const int draws = runs_->answer().header().uses_random ? kRandomDraws : 1;
  const std::int64_t effort_before = runs_->effort();
  Measurement work{size, 0, draws, draws > 1}, span = work;
  for (int draw = 0; draw < draws; ++draw) {
    const Attempt made = runs_->attempt({trial_, size}, draw);
    if (!made.right) return false;
    work.count += static_cast<double>(made.costs.work) / draws;
    span.count += static_cast<double>(made.costs.span) / draws;
  }
  work_.push_back(work);
  span_.push_back(span);
  const bool is_dear = 2 * static_cast<double>(runs_->effort() - effort_before) > kMostEffort;
  return is_power_of_two(size) || !is_dear || between_powers(work_).size() < kFewestRungs;
}

CostExam::CostExam(AnswerRuns& runs) : runs_(runs) {
  const Exercise& exercise = runs.exercise();
  for (std::size_t trial = 0; trial < exercise.trials.size() && is_sound_; ++trial) {
    if (trial > 0 && exercise.trials[trial].work.empty() && exercise.trials[trial].span.empty()) continue;
    ladders_.emplace_back(runs, trial).climb_to(exercise.largest);
    is_sound_ = ladders_.back().is_right();
    if (trial == 0) reach_ = ladders_.back().reach(kFurthestStretch * exercise.largest);
  }
}

Finding CostExam::judge(Criterion criterion) {
  const Exercise& exercise = runs_.exercise();
  std::optional<BoundCheck> first;
  for (Ladder& ladder : ladders_) {
    const auto bound = parse_bound(bound_of(exercise.trials[ladder.trial()], criterion), exercise.size);
    if (!bound) continue;
    const BoundCheck checked = check(ladder, criterion, *bound);
    if (!checked.is_within) return too_fast(ladder, criterion, *bound, checked);
    if (!first) first = checked;
  }
  if (auto finding = criterion == kSpan && first ? too_slow(first->found) : std::nullopt) return *finding;
  const std::string& allowed = criterion == kWork ? exercise.work : exercise.span;
  return {Outcome::passed, allowed.empty() ? "within its bounds" : "within " + allowed};
}

// Where there is doubt, larger sizes get their say.
BoundCheck CostExam::check(Ladder& ladder, Criterion criterion, const Growth& bound) {
  BoundCheck checked = check_bound(ladder.counts(criterion), bound);
  if (checked.is_settled) return checked;
  try {
    ladder.climb_to(kFurthestStretch * runs_.exercise().largest);
  } catch (const ExerciseError&) {
    // The exercise's own programs need not work past its largest size.
  }
  return check_bound(ladder.counts(criterion), bound);
}

Finding CostExam::too_fast(const Ladder& ladder, Criterion criterion, const Growth& bound,
                           const BoundCheck& checked) const {
  const Exercise& exercise = runs_.exercise();
  const std::optional<Growth>& growth = checked.found.growth;
  const std::string allowed = bound_text(bound, exercise.size);
  std::string summary =
      growth ? fmt::format("{}, and must be within {}", growth_text(*growth, exercise.size), allowed)
             : "grows faster than " + allowed;
  if (bound == Growth{})
    summary = (growth ? growth_text(*growth, exercise.size) : "grows") + ", and must be constant";
  if (checked.is_worse_between) summary += fmt::format(", where {} is not a power of two", exercise.size);
  const std::string& trial = exercise.trials[ladder.trial()].name;
  if (!trial.empty()) summary += fmt::format(" ({})", trial);
  Measurements shown = ladder.counts(criterion);
  std::erase_if(shown,
                [&](const Measurement& m) { return is_power_of_two(m.size) == checked.is_worse_between; });
  const std::int64_t small = checked.is_worse_between ? size_above(kExampleSize) : kExampleSize;
  return {Outcome::failed, summary, count_table(shown, criterion, bound, exercise.size),
          runs_.example({ladder.trial(), std::max(small, shown.front().size)})};
}

// A fixed number of rounds would pass every size that can be run, and turn n log n into a multiple of n.
std::optional<Finding> CostExam::too_slow(const Classification& found) const {
  const Exercise& exercise = runs_.exercise();
  const auto least = parse_bound(exercise.least_span, exercise.size);
  if (!least || found.formula.empty() || !found.growth || found.growth >= least || runs_.fault(kModel))
    return std::nullopt;
  return Finding{
      Outcome::failed,
      fmt::format("{}, so the program cannot be right at every size",
                  growth_text(*found.growth, exercise.size)),
      fmt::format("On this machine the problem needs about {0} steps. Let the number of rounds follow {1},\n"
                  "rather than fixing one that is large enough for the sizes tried.\n",
                  exercise.least_span, exercise.size),
      runs_.example({0, std::max(kExampleSize, ladders_.front().counts(kSpan).front().size)})};
}

}  // namespace pram::classroom
