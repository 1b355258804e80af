#include "simulator/machine/overlay.hpp"

#include <bit>

namespace pram::machine {
namespace {

constexpr std::size_t kFirstRows = 16;

}  // namespace

void Overlay::open(std::int64_t clock, std::size_t room) {
  start_ = clock;
  room_ = room;
  rows_.assign(kFirstRows * stride_, 0);
  row = rows_.data();
  find_end();
}

void Overlay::close() {
  row = nullptr;
  accounts_.clear();
}

// The half that is left is for single processors, which are fewer than that.
void Overlay::add_active(std::int64_t active) {
  if (active + *row > INT32_MAX) throw NeedsExactRun{};
  *row += static_cast<std::uint32_t>(active);
}

void Overlay::add_active(std::int64_t active, int account) {
  std::vector<std::uint32_t>& counts = accounts_[account];
  if (position() >= counts.size()) {
    spend(position() + 1 - counts.size());
    counts.resize(position() + 1);
  }
  counts[position()] += static_cast<std::uint32_t>(active);
}

int Overlay::cycles_at(std::size_t position) const {
  int cycles = 0;
  for (std::size_t k = 1; k < stride_; ++k) cycles += std::popcount(rows_[position * stride_ + k]);
  return cycles;
}

void Overlay::grow() {
  const std::size_t used = rows_.size(), more = (used / stride_ / 2) * stride_;
  spend(more);
  rows_.resize(used + more);
  row = rows_.data() + used;
  find_end();
}

void Overlay::find_end() {
  end_ = rows_.data() + rows_.size();
  last_clock_ = start_ + static_cast<std::int64_t>(rows_.size() / stride_) - 1;
}

void Overlay::spend(std::size_t words) {
  if (words > room_) throw NeedsExactRun{};
  room_ -= words;
}

}  // namespace pram::machine
