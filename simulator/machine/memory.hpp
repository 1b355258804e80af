// The shared memory: blocks of cells, their names, and the limit on their size. An array may outlive the call
// that made it, so blocks are freed by marking what the frames still point into.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "simulator/machine/code.hpp"
#include "simulator/machine/lanes.hpp"

namespace pram::machine {

// One array, or an equal one for each of several lanes.
struct Block {
  const ArrayDeclaration* declaration = nullptr;
  std::array<Bounds, kMostDimensions> bounds{};
  Word copies = 1;
  Word cells = 0;  // of one copy; at least 1, so that each has an address of its own
  Word cell_bytes = 0;
  Word begin = 0;       // of the memory
  Word first_cell = 0;  // its address
  std::int64_t id = 0;  // of the first copy; ids follow the order of allocation
  bool is_marked = false;

  Word copy_bytes() const { return cells * cell_bytes; }
  Word bytes() const { return copies * copy_bytes(); }
  std::vector<Bounds> shape() const {
    return {bounds.begin(), bounds.begin() + static_cast<std::ptrdiff_t>(declaration->extents.size())};
  }
};

struct Location {
  const Block* block = nullptr;
  std::int64_t array = 0;  // the id
  Word offset = 0;
};

class Memory {
 public:
  Memory(Pool& pool, const Code& code, std::int64_t limit, std::uint64_t seed)
      : pool_(pool), code_(code), limit_(limit), seed_(seed) {}

  // Counts words that are held elsewhere against the limit. Throws LimitPassed.
  void charge(Word words) {
    if (words > limit_ - used_) refuse();
    used_ += words;
  }
  void refund(Word words) { used_ -= words; }
  Word used() const { return used_; }

  // Works out the block's size, and returns its words.
  Word measure(Block& block) const;
  bool should_collect(Word words) const { return words > limit_ - used_ || since_collection_ > allowance_; }
  const Block& allocate(Block block);

  void mark(Word address);
  // `effort` is what the marking cost: the next collection waits until as much has been allocated.
  void sweep(Word effort, const std::function<void(const Block&)>& before_freeing);

  Location locate(Word address);
  std::string name_of(Word address);
  const std::vector<Block>& blocks() const { return blocks_; }

 private:
  static constexpr Word kLeastAllowance = 1 << 18;
  [[noreturn]] static void refuse();
  Block* find(Word address);

  Pool& pool_;
  const Code& code_;
  Word limit_, used_ = 0, since_collection_ = 0, allowance_ = kLeastAllowance;
  std::uint64_t seed_;
  std::int64_t next_id_ = 0;
  std::vector<Block> blocks_;                             // in the order of their ids
  std::vector<std::pair<Word, std::size_t>> by_address_;  // brought up to date by find()
};

}  // namespace pram::machine
