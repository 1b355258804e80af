// What the kernels assume about caches, and their working memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

constexpr std::size_t kLineBytes = 64;
constexpr std::size_t kPrefetchBytes = 2048;

// Output that would leave the last-level cache anyway is better written past it: an ordinary store reads its
// line from memory first.
constexpr bool outgrows_cache(std::size_t bytes_touched) { return bytes_touched > (std::size_t{24} << 20); }

inline std::size_t bytes_past(const void* address, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(address) % alignment;
}

inline std::size_t bytes_until(const void* address, std::size_t alignment) {
  return (alignment - bytes_past(address, alignment)) % alignment;
}

// Copies past the cache. Other threads may not see the bytes until hwy::FlushStream().
void stream_copy(void* to, const void* from, std::size_t bytes);

// Uninitialised and aligned to a line. A large block asks for huge pages, which fault and miss the TLB far
// less.
void* allocate_scratch(std::size_t bytes);

template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t size) : data_(static_cast<T*>(allocate_scratch(size * sizeof(T)))) {}
  T* data() const { return data_.get(); }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };
  std::unique_ptr<T, Free> data_;
};

}  // namespace pram::inline kernels::impl
