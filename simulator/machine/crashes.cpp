#include "simulator/machine/crashes.hpp"

namespace pram::machine {

Crashes::Crashes(const Options& options, Pool& pool)
    : pool_(pool),
      present_(options.present),
      schedule_(options.failures),
      adversary_(options.adversary),
      seed_(scramble(options.seed ^ 0xC8A5)),
      are_possible_(!schedule_.empty() || adversary_.kind != Adversary::Kind::none) {
  std::sort(schedule_.begin(), schedule_.end(), [](const Failure& a, const Failure& b) {
    return std::pair(a.step, a.processor) > std::pair(b.step, b.processor);
  });
}

Selection Crashes::enlist(Lane processors) {
  if (std::exchange(is_enlisted_, true)) return alive();
  enlisted_ = Selection(0, processors);
  failed_.assign(processors, present_.has_value());
  if (present_) {
    for (const std::int64_t processor : *present_) failed_[static_cast<Lane>(processor)] = false;
    enlisted_ = without_failed(enlisted_);
  }
  survivors_ = enlisted_.size();
  doomed_.resize(processors);
  for (const Failure& failure : schedule_) doomed_[static_cast<Lane>(failure.processor)] = true;
  if (are_possible()) enlisted_.for_each([&](Lane processor) { spared_ += doomed_[processor] ? 0 : 1; });
  if (adversary_.kind == Adversary::Kind::rate) draw_lifetimes();
  return enlisted_;
}

const Selection& Crashes::alive() {
  if (enlisted_.size() != survivors_) enlisted_ = without_failed(enlisted_);
  return enlisted_;
}

// One draw for each processor stands for a draw before each of its steps.
void Crashes::draw_lifetimes() {
  if (adversary_.rate <= 0) return;
  enlisted_.for_each([&](Lane processor) {
    const double steps = std::log1p(-chance(0, processor)) / std::log1p(-std::min(adversary_.rate, 1.0));
    if (steps < 0x1p62) lifetimes_.emplace_back(static_cast<std::int64_t>(steps), processor);
  });
  std::sort(lifetimes_.rbegin(), lifetimes_.rend());
}

void Crashes::advance(std::int64_t step) {
  if (step <= reached_) return;
  reached_ = step;
  for (; !schedule_.empty() && schedule_.back().step <= step; schedule_.pop_back()) {
    fail(static_cast<Lane>(schedule_.back().processor), schedule_.back().step);
  }
  for (; !lifetimes_.empty() && lifetimes_.back().first <= steps_survived_; lifetimes_.pop_back()) {
    fail(lifetimes_.back().second, step);
  }
  ++steps_survived_;
  strike(step);
}

std::vector<std::int64_t> Crashes::confirm() {
  std::vector<std::int64_t> processors;
  processors.reserve(unconfirmed_.size());
  for (const Failure& failure : unconfirmed_) processors.push_back(failure.processor);
  failures_.insert(failures_.end(), unconfirmed_.begin(), unconfirmed_.end());
  unconfirmed_.clear();
  return processors;
}

Selection Crashes::without_failed(const Selection& lanes) const {
  return lanes.filter(pool_, [&](Lane processor) { return !failed_[processor]; });
}

double Crashes::chance(std::int64_t step, std::uint64_t salt) const {
  return static_cast<double>(scramble(scramble(seed_ + bits(step)) + salt) >> 11) * 0x1p-53;
}

void Crashes::strike(std::int64_t step) {
  using Kind = Adversary::Kind;
  if (adversary_.kind != Kind::leaders && adversary_.kind != Kind::half) return;
  if (chance(step, UINT64_MAX) >= adversary_.rate) return;
  if (adversary_.kind == Kind::leaders) {
    while (failed_[enlisted_.front()]) enlisted_ = enlisted_.between(enlisted_.front() + 1, UINT32_MAX);
    return fail(enlisted_.front(), step);
  }
  Lane left = survivors_, victims = left / 2;
  alive().for_each([&](Lane processor) {
    if (chance(step, processor) >= static_cast<double>(victims) / left--) return;
    fail(processor, step);
    --victims;
  });
}

void Crashes::fail(Lane processor, std::int64_t step) {
  if (failed_[processor] || (!doomed_[processor] && spared_ == 1)) return;
  spared_ -= doomed_[processor] ? 0 : 1;
  failed_[processor] = true;
  --survivors_;
  unconfirmed_.push_back({processor, step});
}

}  // namespace pram::machine
