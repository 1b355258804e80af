#include "simulator/classroom/costs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pram::classroom {
namespace {

// A ladder ends before a run of more effort than this, once it has enough sizes to judge by.
constexpr double kMostEffort = 20'000'000;
constexpr std::size_t kFewestRungs = 7;
constexpr int kRandomDraws = 3;
constexpr std::int64_t kExampleSize = 16;

std::string count_table(const Ladder& ladder, Criterion criterion, const Growth& bound,
                        const std::string& size) {
  const std::string_view name = kCriterionNames[criterion];
  const std::string allowed = bound_text(bound, size);
  const std::string ratio =
      fmt::format("{} / {}", name, allowed.find(' ') == std::string::npos ? allowed : "(" + allowed + ")");
  std::string table = fmt::format("{:>8}  {:>10}  {}\n", size, name, bound == Growth{} ? "" : ratio);
  const std::vector<Measurement>& counts = ladder.counts(criterion);
  for (std::size_t k = (counts.size() + 1) % 2; k < counts.size(); k += 2) {
    table += fmt::format("{:>8}  {:>10.0f}", counts[k].size - ladder.shortfall(), counts[k].count);
    table +=
        bound == Growth{} ? "\n" : fmt::format("  {:>{}.2f}\n", ratio_to(bound, counts[k]), ratio.size());
  }
  return table + "Any constant factor is fine, but the last column must level off.\n";
}

std::string growth_text(const GrowthCheck& found, const std::string& size) {
  return found.growth == Growth{} ? "is constant"
                                  : "grows like " + bound_text(found.growth.value_or(Growth{}), size);
}

}  // namespace

const std::string& bound_of(const Trial& trial, Criterion criterion) {
  return criterion == kWork ? trial.work : trial.span;
}

Ladder::Ladder(AnswerRuns& runs, std::size_t trial, std::int64_t shortfall)
    : runs_(&runs), trial_(trial), shortfall_(shortfall) {
  while (next_ - shortfall < std::max<std::int64_t>(2, runs.exercise().smallest)) next_ *= 2;
}

void Ladder::climb_to(std::int64_t largest) {
  while (is_right_ && next_ <= largest && (work_.size() < kFewestRungs || reach(largest) >= next_)) measure();
}

std::int64_t Ladder::reach(std::int64_t most) const {
  std::int64_t size = next_ / 2;
  for (double effort = last_effort_ * effort_growth_; size < most && effort <= kMostEffort;
       effort *= effort_growth_) {
    size *= 2;
  }
  return std::min(size, most);
}

void Ladder::measure() {
  const int draws = runs_->answer().header().uses_random ? kRandomDraws : 1;
  const std::int64_t effort_before = runs_->effort();
  Measurement work{next_, 0, draws}, span = work;
  for (int draw = 0; draw < draws && is_right_; ++draw) {
    const Attempt made = runs_->attempt({trial_, next_ - shortfall_}, draw);
    is_right_ = made.right;
    work.count += static_cast<double>(made.costs.work) / draws;
    span.count += static_cast<double>(made.costs.span) / draws;
  }
  if (!is_right_) return;
  work_.push_back(work);
  span_.push_back(span);
  const auto effort = static_cast<double>(runs_->effort() - effort_before);
  if (last_effort_ > 0) effort_growth_ = std::max(1.0, effort / last_effort_);
  last_effort_ = effort;
  next_ *= 2;
}

// The second ladder is for an answer that falls back on a serial loop unless n is a power of two.
CostExam::CostExam(AnswerRuns& runs) : runs_(runs) {
  const Exercise& exercise = runs.exercise();
  for (std::size_t trial = 0; trial < exercise.trials.size() && is_sound_; ++trial) {
    if (trial > 0 && exercise.trials[trial].work.empty() && exercise.trials[trial].span.empty()) continue;
    ladders_.emplace_back(runs, trial, 0).climb_to(exercise.largest);
    is_sound_ = ladders_.back().is_right();
    if (trial == 0) reach_ = ladders_.back().reach(kFurthestStretch * exercise.largest);
    if (!is_sound_ || exercise.powers_of_two || runs.passed_a_limit()) continue;
    ladders_.emplace_back(runs, trial, 1).climb_to(exercise.largest);
  }
}

Finding CostExam::judge(Criterion criterion) {
  const Exercise& exercise = runs_.exercise();
  std::optional<GrowthCheck> first;
  for (std::size_t position = 0; position < ladders_.size(); ++position) {
    Ladder& ladder = ladders_[position];
    const auto bound = parse_bound(bound_of(exercise.trials[ladder.trial()], criterion), exercise.size);
    if (!bound || adds_nothing(position, criterion)) continue;
    const GrowthCheck found = check(ladder, criterion, *bound);
    if (!found.within) return too_fast(ladder, criterion, *bound, found);
    if (!first) first = found;
  }
  if (auto finding = criterion == kSpan && first ? too_slow(*first) : std::nullopt) return *finding;
  const std::string& allowed = criterion == kWork ? exercise.work : exercise.span;
  return {Outcome::passed, allowed.empty() ? "within its bounds" : "within " + allowed};
}

// Where there is doubt, larger sizes get their say.
GrowthCheck CostExam::check(Ladder& ladder, Criterion criterion, const Growth& bound) {
  const GrowthCheck found = check_growth(ladder.counts(criterion), bound);
  if (found.certainty != Certainty::doubtful) return found;
  try {
    ladder.climb_to(kFurthestStretch * runs_.exercise().largest);
  } catch (const ExerciseError&) {
    // The exercise's own programs need not work past its largest size.
  }
  return check_growth(ladder.counts(criterion), bound);
}

// Counts that stay near those at the powers of two are in the same class.
bool CostExam::adds_nothing(std::size_t position, Criterion criterion) const {
  const Ladder& ladder = ladders_[position];
  if (ladder.shortfall() == 0) return false;
  if (!ladder.is_right()) return true;
  const Measurement& last = ladder.counts(criterion).back();
  const std::vector<Measurement>& others = ladders_[position - 1].counts(criterion);
  return std::any_of(others.begin(), others.end(), [&](const Measurement& other) {
    return other.size == last.size && last.count <= 1.1 * other.count;
  });
}

Finding CostExam::too_fast(const Ladder& ladder, Criterion criterion, const Growth& bound,
                           const GrowthCheck& found) const {
  const Exercise& exercise = runs_.exercise();
  const std::string allowed = bound_text(bound, exercise.size);
  std::string summary =
      found.growth ? fmt::format("{}, and must be within {}", growth_text(found, exercise.size), allowed)
                   : "grows faster than " + allowed;
  if (bound == Growth{})
    summary = (found.growth ? growth_text(found, exercise.size) : "grows") + ", and must be constant";
  if (ladder.shortfall() > 0) summary += fmt::format(", where {} is not a power of two", exercise.size);
  const std::string& trial = exercise.trials[ladder.trial()].name;
  if (!trial.empty()) summary += fmt::format(" ({})", trial);
  const std::int64_t size =
      std::max(kExampleSize, ladder.counts(criterion).front().size) - ladder.shortfall();
  return {Outcome::failed, summary, count_table(ladder, criterion, bound, exercise.size),
          runs_.example({ladder.trial(), size})};
}

// A fixed number of rounds would pass every size that can be run, and turn n log n into a multiple of n.
std::optional<Finding> CostExam::too_slow(const GrowthCheck& found) const {
  const Exercise& exercise = runs_.exercise();
  const auto least = parse_bound(exercise.least_span, exercise.size);
  if (!least || found.certainty != Certainty::exact || found.growth >= least || runs_.fault(kModel))
    return std::nullopt;
  return Finding{
      Outcome::failed,
      fmt::format("{}, so the program cannot be right at every size", growth_text(found, exercise.size)),
      fmt::format("On this machine the problem needs about {0} steps. Let the number of rounds follow {1},\n"
                  "rather than fixing one that is large enough for the sizes tried.\n",
                  exercise.least_span, exercise.size),
      runs_.example({0, std::max(kExampleSize, ladders_.front().counts(kSpan).front().size)})};
}

}  // namespace pram::classroom
