// Measures an answer's work and span at doubling sizes, and judges their growth.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/analysis/classify.hpp"
#include "simulator/classroom/answer_runs.hpp"

namespace pram::classroom {

// How far past Exercise::largest an answer may be run.
inline constexpr std::int64_t kFurthestStretch = 8;

// The runs of one trial at n = 2, 4, 8, ..., and at a size between each of those and the next.
class Ladder {
 public:
  Ladder(AnswerRuns& runs, std::size_t trial);

  // Stops early at a wrong output, or before a run that would take too long.
  void climb_to(std::int64_t largest);

  // The largest size, up to `most`, at which a run should not take too long.
  std::int64_t reach(std::int64_t most) const;

  bool is_right() const { return is_right_; }  // at the powers of two
  std::size_t trial() const { return trial_; }
  const std::vector<Measurement>& counts(Criterion criterion) const {
    return criterion == kWork ? work_ : span_;
  }

 private:
  void add_rung();
  bool measure(std::int64_t size);

  AnswerRuns* runs_;
  std::size_t trial_;
  std::int64_t next_ = 2;
  std::vector<Measurement> work_, span_;
  double last_effort_ = 0, effort_growth_ = 2;
  bool is_right_ = true, is_right_between_;
};

class CostExam {
 public:
  explicit CostExam(AnswerRuns& runs);  // makes the runs

  // Whether the output was right at the powers of two. If not, the costs mean nothing.
  bool is_sound() const { return is_sound_; }
  std::int64_t reach() const { return reach_; }

  Finding judge(Criterion criterion);

 private:
  BoundCheck check(Ladder& ladder, Criterion criterion, const Growth& bound);
  Finding too_fast(const Ladder& ladder, Criterion criterion, const Growth& bound,
                   const BoundCheck& checked) const;
  std::optional<Finding> too_slow(const Classification& found) const;

  AnswerRuns& runs_;
  std::vector<Ladder> ladders_;
  bool is_sound_ = true;
  std::int64_t reach_ = 0;
};

const std::string& bound_of(const Trial& trial, Criterion criterion);

}  // namespace pram::classroom
