#include "simulator/machine/memory.hpp"

#include "simulator/machine/cells.hpp"
#include "simulator/machine/faults.hpp"

namespace pram::machine {
namespace {

// What the bookkeeping of one block weighs, so that many tiny arrays meet the limit as well.
constexpr Word kBlockWords = sizeof(Block) / sizeof(Word);

Word weight(const Block& block) {
  return block.bytes() / kWordBytes + (block.cells < kBlockWords ? kBlockWords : 0);
}

}  // namespace

void Memory::refuse() { throw LimitPassed{Limit::cells}; }

Word Memory::measure(Block& block) const {
  Word fault = 0;
  block.cells = 1;
  for (std::size_t k = 0; k < block.declaration->extents.size(); ++k) {
    block.cells = arithmetic::multiply(block.cells, block.bounds[k].length, fault);
  }
  block.cells = std::max<Word>(block.cells, 1);
  block.cell_bytes = code_.cell_bytes(block.declaration->type);
  const Word bytes =
      arithmetic::multiply(arithmetic::multiply(block.cells, block.copies, fault), block.cell_bytes, fault);
  if (fault != 0 || bits(bytes) > SIZE_MAX / 4) refuse();
  return weight(block);
}

const Block& Memory::allocate(Block block) {
  charge(weight(block));
  since_collection_ += weight(block);
  block.begin = address_of(pool_.take_zeroed(static_cast<std::size_t>(block.bytes())));
  block.first_cell = block.begin + code_.words_before_cell() * kWordBytes;
  block.id = next_id_;
  next_id_ += block.copies;
  if (code_.garbage) {
    fill_with_junk(block.declaration->type, block.first_cell, block.cells * block.copies, block.cell_bytes,
                   scramble(seed_) ^ scramble(bits(block.id)));
  }
  return blocks_.emplace_back(block);
}

Block* Memory::find(Word address) {
  if (const std::size_t sorted = by_address_.size(); sorted < blocks_.size()) {
    for (std::size_t k = sorted; k < blocks_.size(); ++k) by_address_.emplace_back(blocks_[k].begin, k);
    const auto middle = by_address_.begin() + static_cast<std::ptrdiff_t>(sorted);
    std::sort(middle, by_address_.end());
    std::inplace_merge(by_address_.begin(), middle, by_address_.end());
  }
  const auto after = std::upper_bound(by_address_.begin(), by_address_.end(), std::pair(address, SIZE_MAX));
  if (after == by_address_.begin()) return nullptr;
  Block& block = blocks_[std::prev(after)->second];
  return address - block.begin < block.bytes() ? &block : nullptr;
}

void Memory::mark(Word address) {
  if (Block* block = find(address)) block->is_marked = true;
}

void Memory::sweep(Word effort, const std::function<void(const Block&)>& before_freeing) {
  Word live = 0;
  std::erase_if(blocks_, [&](const Block& block) {
    if (block.is_marked) return false;
    before_freeing(block);
    pool_.give(pointer(block.begin), static_cast<std::size_t>(block.bytes()));
    refund(weight(block));
    return true;
  });
  for (Block& block : blocks_) {
    block.is_marked = false;
    live += kBlockWords;
  }
  by_address_.clear();
  since_collection_ = 0;
  allowance_ = kLeastAllowance + 8 * (effort + live);
}

Location Memory::locate(Word address) {
  const Block* block = find(address);
  const Word cell = (address - block->begin) / block->cell_bytes;
  return {block, block->id + cell / block->cells, cell % block->cells};
}

std::string Memory::name_of(Word address) {
  auto [block, array, offset] = locate(address);
  std::string indices;
  for (std::size_t k = block->declaration->extents.size(); k-- > 0;) {
    const Bounds& bounds = block->bounds[k];
    indices.insert(0, (k > 0 ? ", " : "[") + std::to_string(bounds.first + offset % bounds.length));
    offset /= bounds.length;
  }
  return block->declaration->name + indices + (indices.empty() ? "" : "]");
}

}  // namespace pram::machine
