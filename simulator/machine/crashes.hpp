// Which of the P processors are present and alive.
#pragma once

#include <vector>

#include "pram/options.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

class Crashes {
 public:
  Crashes(const Options& options, Pool& pool);

  // Called when `parfor p in processors` starts. Returns the survivors.
  Selection enlist(Lane processors);
  // Lets those fail that take no step from `step` on.
  void advance(std::int64_t step);
  // Records the latest crashes, now that a step has been taken without them, and returns them.
  std::vector<std::int64_t> confirm();

  bool are_possible() const { return are_possible_; }
  bool has_failed(Lane processor) const { return processor < failed_.size() && failed_[processor]; }
  Selection without_failed(const Selection& lanes) const;
  Lane survivors() const { return survivors_; }
  const std::vector<Failure>& failures() const { return failures_; }

 private:
  const Selection& alive();
  void draw_lifetimes();
  double chance(std::int64_t step, std::uint64_t salt) const;
  void strike(std::int64_t step);
  void fail(Lane processor, std::int64_t step);

  Pool& pool_;
  const std::optional<std::vector<std::int64_t>>& present_;
  std::vector<Failure> schedule_;  // latest first
  Adversary adversary_;
  std::uint64_t seed_;
  bool are_possible_, is_enlisted_ = false;
  Selection enlisted_;  // the survivors, and perhaps some that have failed since
  Lane survivors_ = 0;
  std::vector<std::pair<std::int64_t, Lane>> lifetimes_;  // in steps, longest first
  std::vector<bool> failed_, doomed_;
  Lane spared_ = 0;  // alive, and not on the schedule
  std::int64_t reached_ = 0, steps_survived_ = 0;
  std::vector<Failure> unconfirmed_, failures_;
};

}  // namespace pram::machine
