// Filling and copying memory. Work n.
#include "algorithms/memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

#include "algorithms/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/memory.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

void stream_bytes(void* to, const void* from, std::size_t bytes) {
  stream_words(static_cast<std::uint32_t*>(to), static_cast<const std::uint32_t*>(from), bytes / 4);
}

template <class T>
void fill_with(T* out, std::size_t size, T value, bool streaming) {
  const Tag<T> d;
  const auto values = hn::Set(d, value);
  if (size < kLanes<T>) return static_cast<void>(std::fill_n(out, size, value));
  // The ends overlap the aligned vectors between them.
  hn::StoreU(values, d, out);
  hn::StoreU(values, d, out + size - kLanes<T>);
  std::size_t i = bytes_until(out, kVectorBytes<T>) / sizeof(T);
  if (streaming) {
    for (; i + kLanes<T> <= size; i += kLanes<T>) hn::Stream(values, d, out + i);
    hwy::FlushStream();
  }
#pragma GCC unroll 4
  for (; i + kLanes<T> <= size; i += kLanes<T>) hn::StoreU(values, d, out + i);
}

void fill_range(const Output& out, Range range, const void* value, bool streaming) {
  with_unsigned(out.element, [&]<class T>(T) {
    fill_with(static_cast<T*>(out.data) + range.begin, range.size(), *static_cast<const T*>(value),
              streaming);
  });
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

void stream_copy(void* to, const void* from, std::size_t bytes) {
  PRAM_DISPATCH(stream_bytes)(to, from, bytes);
}

void fill(const Output& out, const void* value, Execution execution) {
  const auto fill_tile = PRAM_DISPATCH(fill_range);
  if (out.bytes() <= kOneCoreBytes) return fill_tile(out, {0, out.size}, value, false);
  const Tiling tiling{out.size, kOneCoreBytes / 4 / out.element.bytes};
  for_each_tile(tiling, thread_count(execution, tiling.count()),
                [&](std::size_t, Range range) { fill_tile(out, range, value, outgrows_cache(out.bytes())); });
}

void* allocate_scratch(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= kHugePage ? kHugePage : kLineBytes;
  const std::size_t rounded = (bytes / alignment + 1) * alignment;
  void* block = std::aligned_alloc(alignment, rounded);
  if (block == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == kHugePage) madvise(block, rounded, MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace pram::inline kernels::impl
#endif
