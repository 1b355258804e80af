// Answers whether two lanes are at one cell in a cycle, at a cost that follows the accesses and not the
// arrays.
#pragma once

#include <vector>

#include "simulator/machine/accesses.hpp"

namespace pram::machine {

class Collisions {
 public:
  explicit Collisions(bool fast_paths) : fast_paths_(fast_paths) {}

  bool any(const Accesses& accesses, const Cycle& cycle);
  // The lists of the last step are gone.
  void forget() { distinct_lists_.clear(); }

 private:
  struct Extent {
    Word least, most;
    const Access* access;
  };

  bool within(const Accesses& accesses, const Access& access);
  bool among(const Accesses& accesses, const Extent* begin, const Extent* end);
  bool has_duplicates(const Word* values, std::size_t size, int shift);

  bool fast_paths_;
  std::vector<const Word*> distinct_lists_;
  std::vector<Extent> extents_;
  std::vector<Word> addresses_, sorted_;
  std::vector<std::uint64_t> marks_;
};

}  // namespace pram::machine
