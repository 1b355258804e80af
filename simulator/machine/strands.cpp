#include "simulator/machine/strands.hpp"

#include "simulator/machine/overlay.hpp"

namespace pram::machine {

Strand Strands::begin_call() {
  if (current_ > INT32_MAX) give_up();
  return ++current_;
}

void Strands::end_call(Strand first) {
  top_ = ++current_;
  unjoined_.push_back({first, top_});
  if (gap_.end > first) gap_ = {};
}

void Strands::join(std::size_t those_left) {
  unjoined_.resize(those_left);
  top_ = unjoined_.empty() ? 0 : unjoined_.back().end;
}

bool Strands::is_beside(Strand strand) {
  // Most often it was the caller that touched the cell, so the search begins at the top and takes growing
  // strides.
  auto after = unjoined_.end();
  std::ptrdiff_t stride = 1;
  for (; after - unjoined_.begin() > stride && (after - stride)->end > strand; stride *= 2) after -= stride;
  after = std::partition_point(after - std::min(stride, after - unjoined_.begin()), after,
                               [&](const Interval& interval) { return interval.end <= strand; });
  if (after->begin <= strand) return true;
  gap_ = {after == unjoined_.begin() ? 0 : std::prev(after)->end, after->begin};
  return false;
}

bool Strands::share(const Mark& mark) {
  if (!is_known_to_precede(mark.writer) && is_beside(mark.writer)) give_up();
  return false;
}

void Strands::give_up() { throw NeedsExactRun{}; }

}  // namespace pram::machine
