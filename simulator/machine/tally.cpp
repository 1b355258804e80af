#include "simulator/machine/tally.hpp"

#include <algorithm>

namespace pram::machine {
namespace {

// Phases with computed names could be endless. Past these, a new one counts towards the phase around it.
constexpr std::size_t kMostPhases = 10'000;
constexpr int kDeepestPhase = 64;

}  // namespace

// Calls that run in turn may enter a late phase before an early one.
int Tally::phase(int outer, const std::string& name, std::int64_t clock) {
  const int account = find_phase(outer, name);
  accounts_[account].entered = std::min(accounts_[account].entered, {clock, entries_++});
  return account;
}

int Tally::find_phase(int outer, const std::string& name) {
  int depth = 0;
  for (int around = outer; around != 0; around = accounts_[around].outer, ++depth) {
    if (accounts_[around].name == name) return around;  // a recursive call is back in the same phase
  }
  if (const auto known = phases_.find({outer, name}); known != phases_.end()) return known->second;
  if (phases_.size() == kMostPhases || depth == kDeepestPhase) {
    if (overlay.is_open()) throw NeedsExactRun{};
    return outer;
  }
  const int account = static_cast<int>(accounts_.size());
  accounts_.push_back({name, outer});
  accounts_[outer].inner.push_back(account);
  return phases_[{outer, name}] = account;
}

int Tally::line(int file, int line) {
  const auto [entry, is_new] = lines_.try_emplace({file, line}, static_cast<int>(accounts_.size()));
  if (is_new) accounts_.emplace_back();
  return entry->second;
}

std::vector<std::string> Tally::phase_names(int phase) const {
  std::vector<std::string> names;
  for (; phase != 0; phase = accounts_[phase].outer) names.insert(names.begin(), accounts_[phase].name);
  return names;
}

void Tally::add_to_accounts(std::int64_t active, int phase, int line) {
  const auto add_to = [&](int number) {
    Account& account = accounts_[number];
    if (!account.is_open) open_.push_back(number);
    account.is_open = true;
    account.active += active;
  };
  for (; phase != 0; phase = accounts_[phase].outer) add_to(phase);
  if (line != 0) add_to(line);
}

void Tally::close_accounts() {
  for (const int number : open_) {
    Account& account = accounts_[number];
    add(account.costs, account.active, cycles_used);
    account.active = 0;
    account.is_open = false;
  }
  open_.clear();
}

int Tally::cycle_number(int cycle) const {
  return static_cast<int>(std::count(last_used_.begin(), last_used_.begin() + cycle + 1, stamp_));
}

void Tally::add_to_phases(const Costs& costs, int phase) {
  const auto add_to = [&](Costs& sum) {
    sum = {sum.work + costs.work, sum.span + costs.span, sum.cycles + costs.cycles, sum.time + costs.time};
  };
  add_to(total_);
  for (; phase != 0; phase = accounts_[phase].outer) add_to(accounts_[phase].costs);
}

void Tally::add_lone_steps(std::int64_t steps, std::int64_t cycles, int phase) {
  ++stamp_;
  peak_ = std::max<std::int64_t>(peak_, 1);
  add_to_phases({steps, steps, cycles, steps}, phase);
}

void Tally::lay_over(std::int64_t clock, int phase, std::size_t room) {
  overlay.open(clock, room);
  overlay_phase_ = phase;
}

// Every step of the overlay counts towards the phase that it opened in.
void Tally::add_to_overlay(std::int64_t active, int phase) {
  overlay.add_active(active);
  for (; phase != overlay_phase_; phase = accounts_[phase].outer) {
    if (phase == 0 || active == 0) throw NeedsExactRun{};
    overlay.add_active(active, phase);
  }
}

void Tally::fold_overlay() {
  Costs costs;
  for (std::size_t step = 0, steps = overlay.position(); step < steps; ++step) {
    add(costs, overlay.active_at(step), overlay.cycles_at(step));
    peak_ = std::max(peak_, overlay.active_at(step));
  }
  add_to_phases(costs, overlay_phase_);
  for (const auto& [account, counts] : overlay.accounts()) {
    for (std::size_t step = 0; step < counts.size(); ++step) {
      if (counts[step] > 0) add(accounts_[account].costs, counts[step], overlay.cycles_at(step));
    }
  }
  overlay.close();
}

void Tally::report_phases(int outer, int depth, Result& result) const {
  std::vector<int> inner = accounts_[outer].inner;
  std::sort(inner.begin(), inner.end(),
            [&](int a, int b) { return accounts_[a].entered < accounts_[b].entered; });
  for (const int phase : inner) {
    result.phases.push_back({accounts_[phase].name, depth, accounts_[phase].costs});
    report_phases(phase, depth + 1, result);
  }
}

void Tally::report(Result& result) const {
  result.costs = total_;
  result.peak = peak_;
  result.processors = processors_ != 0 ? processors_ : peak_;
  if (__builtin_mul_overflow(result.processors, total_.time, &result.cost)) result.cost = INT64_MAX;
  report_phases(0, 0, result);
  for (const auto& [where, account] : lines_) {
    const Costs& costs = accounts_[account].costs;
    if (costs.span > 0) result.lines.push_back({where.first, where.second, costs});
  }
}

}  // namespace pram::machine
