// Shows that calls which run one after another could not have told that from running side by side: no cell
// that one of them writes is touched by another. A strand is a stretch of one call between its spawns.
// Strands are numbered as they run, so those that are side by side with the current one form a stack of
// intervals.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

using Strand = std::uint32_t;

class Strands {
 public:
  explicit Strands(const Code& code) : offset_(code.mark_offset()) {}

  Strand begin_call();
  // The call that began with `first` is now side by side with all that follows, until it is joined.
  void end_call(Strand first);
  std::size_t unjoined() const { return unjoined_.size(); }
  void join(std::size_t those_left);

  // Returns false if a side-by-side strand has read the cell too. Both throw NeedsExactRun.
  bool read(Word address) {
    Mark& mark = mark_of(address);
    if (!is_known_to_precede(mark.last) && is_beside(mark.last)) return share(mark);
    mark.last = current_;
    return true;
  }
  void write(Word address) {
    Mark& mark = mark_of(address);
    if (!is_known_to_precede(mark.last) && is_beside(mark.last)) give_up();
    mark = {current_, current_};
  }

 private:
  // All the cell's earlier accesses precede `last`, or are reads that stay side by side no longer than it
  // does.
  struct Mark {
    Strand last, writer;
  };
  struct Interval {
    Strand begin, end;
  };

  Mark& mark_of(Word address) const { return *reinterpret_cast<Mark*>(pointer(address + offset_)); }
  bool is_known_to_precede(Strand strand) const {
    return strand - gap_.begin < gap_.end - gap_.begin || strand >= top_;
  }
  bool is_beside(Strand strand);
  bool share(const Mark& mark);
  [[noreturn]] static void give_up();

  Word offset_;
  Strand current_ = 0, top_ = 0;  // the end of the last interval
  Interval gap_{};                // the last one between them that was looked for
  std::vector<Interval> unjoined_;
};

}  // namespace pram::machine
