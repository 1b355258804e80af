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

const Selection& Crashes::enlist(Lane processors) {
  if (std::exchange(is_enlisted_, true)) return alive_;
  alive_ = Selection(0, processors);
  failed_.assign(processors, present_.has_value());
  if (present_) {
    for (const std::int64_t processor : *present_) failed_[static_cast<Lane>(processor)] = false;
    alive_ = without_failed(alive_);
  }
  doomed_.resize(processors);
  for (const Failure& failure : schedule_) doomed_[static_cast<Lane>(failure.processor)] = true;
  if (are_possible()) alive_.for_each([&](Lane processor) { spared_ += doomed_[processor] ? 0 : 1; });
  return alive_;
}

void Crashes::advance(std::int64_t step) {
  if (step <= reached_) return;
  reached_ = step;
  const std::size_t before = unconfirmed_.size();
  for (; !schedule_.empty() && schedule_.back().step <= step; schedule_.pop_back()) {
    fail(static_cast<Lane>(schedule_.back().processor), schedule_.back().step);
  }
  strike(step);
  if (unconfirmed_.size() > before) alive_ = without_failed(alive_);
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
  if (adversary_.kind == Kind::none) return;
  if (adversary_.kind != Kind::rate && chance(step, UINT64_MAX) >= adversary_.rate) return;
  if (adversary_.kind == Kind::leaders) return fail(alive_.front(), step);
  Lane left = alive_.size(), victims = left / 2;
  alive_.for_each([&](Lane processor) {
    const double odds =
        adversary_.kind == Kind::rate ? adversary_.rate : static_cast<double>(victims) / left--;
    if (chance(step, processor) >= odds) return;
    fail(processor, step);
    --victims;
  });
}

void Crashes::fail(Lane processor, std::int64_t step) {
  if (failed_[processor] || (!doomed_[processor] && spared_ == 1)) return;
  spared_ -= doomed_[processor] ? 0 : 1;
  failed_[processor] = true;
  unconfirmed_.push_back({processor, step});
}

}  // namespace pram::machine
