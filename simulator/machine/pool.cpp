#include "simulator/machine/pool.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pram::machine {
namespace {

constexpr std::size_t kCacheLine = 64, kHugePage = 2 << 20, kLargestChunk = 8 << 20;
constexpr std::size_t kMostIdleBytes = 256 << 20;

// One fault for 2 MiB in place of 512, and far fewer TLB misses in strided and random accesses.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

std::size_t Pool::class_bytes(std::size_t bytes) {
  if (bytes <= kSmall) return std::max<std::size_t>(size_class(bytes), 1) * kGrain;
  return (((bytes - 1) >> step_shift(bytes)) + 1) << step_shift(bytes);
}

// Fresh memory comes from calloc, which leaves the pages that are never used untouched.
void* Pool::take_zeroed(std::size_t bytes) {
  if (free_[size_class(bytes)] == nullptr) return take_fresh(bytes);
  return std::memset(take(bytes), 0, bytes);
}

void* Pool::take_fresh(std::size_t bytes) {
  bytes = class_bytes(bytes);
  if (bytes > kSmall) return from_system(bytes);
  if (chunk_left_ < bytes) {
    chunk_left_ = chunk_bytes_ = std::min(chunk_bytes_ * 4, kLargestChunk);
    chunk_ = static_cast<char*>(from_system(chunk_bytes_));
  }
  chunk_left_ -= bytes;
  chunk_ += bytes;
  return chunk_ - bytes;
}

void* Pool::from_system(std::size_t bytes) {
  const std::size_t alignment = bytes >= kHugePage ? kHugePage : kCacheLine;
  // Arrays that all began on a page boundary would compete for the same cache sets.
  const std::size_t stagger = bytes >= kHugePage ? owned_.size() % 16 * 5 * kCacheLine : 0;
  std::size_t room = bytes + alignment + stagger;
  std::unique_ptr<void, Free> owner(std::calloc(room, 1));
  if (!owner) throw std::bad_alloc();
  void* aligned = owner.get();
  std::align(alignment, bytes + stagger, aligned, room);
  if (bytes >= kHugePage) prefer_huge_pages(aligned, bytes);
  void* memory = static_cast<char*>(aligned) + stagger;
  owned_.emplace(memory, std::move(owner));
  return memory;
}

bool Pool::keep_idle(void* memory, std::size_t bytes) {
  if (idle_bytes_ + class_bytes(bytes) > kMostIdleBytes) {
    owned_.erase(memory);
    return false;
  }
  idle_bytes_ += class_bytes(bytes);
  return true;
}

}  // namespace pram::machine
