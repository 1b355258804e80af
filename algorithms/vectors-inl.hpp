// The vector operations that Highway 1.0 lacks. Like every -inl header, it is compiled once for each target.
#if defined(PRAM_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PRAM_VECTORS_INL
#undef PRAM_VECTORS_INL
#else
#define PRAM_VECTORS_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "algorithms/elements.hpp"
#include "algorithms/memory.hpp"
#include "algorithms/targets.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
constexpr std::size_t kLanes = hn::MaxLanes(Tag<T>());
template <class T>
constexpr std::size_t kVectorBytes = kLanes<T> * sizeof(T);

template <class T>
HWY_INLINE Vec<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

template <class T>
HWY_INLINE T last_lane(Vec<T> v) {
  HWY_ALIGN T lanes[kLanes<T>];
  hn::Store(v, Tag<T>(), lanes);
  return lanes[kLanes<T> - 1];
}

// The last `kCount` lanes of `earlier`, followed by the first of `later`.
template <std::size_t kCount, class T>
HWY_INLINE Vec<T> slide(Vec<T> earlier, [[maybe_unused]] Vec<T> later) {
#if HWY_TARGET == HWY_SCALAR
  return earlier;
#else
  const Tag<T> d;
  constexpr int kBytes = kCount * sizeof(T);
#if HWY_MAX_BYTES == 64
  const Tag<std::uint32_t> words;
  return hn::BitCast(
      d, Vec<std::uint32_t>{_mm512_alignr_epi32(hn::BitCast(words, later).raw,
                                                hn::BitCast(words, earlier).raw, 16 - kBytes / 4)});
#else
  // Bytes shift within blocks of 16, so each block needs the one before it.
  const auto blocks_before = kVectorBytes<T> == 16 ? earlier : hn::ConcatLowerUpper(d, later, earlier);
  if constexpr (kBytes == 16) {
    return blocks_before;
  } else {
    return hn::CombineShiftRightBytes<16 - kBytes>(d, later, blocks_before);
  }
#endif
#endif
}

// Which lanes of a vector lie inside an array: all of them, or `count` after the first `skip`.
struct Whole {};
struct Part {
  std::size_t skip, count;
};

template <class T>
HWY_INLINE hn::Mask<Tag<T>> lanes_in(Part part) {
  return hn::AndNot(hn::FirstN(Tag<T>(), part.skip), hn::FirstN(Tag<T>(), part.skip + part.count));
}

// An address that is only named and never used as such, so it may lie outside the array.
template <class T>
HWY_INLINE T* displaced(T* from, std::size_t elements) {
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(from) + elements * sizeof(T));
}

template <class D, class T>
HWY_INLINE hn::Vec<D> load(D d, const T* from, Whole, hn::Vec<D> /* padding */) {
  return hn::LoadU(d, from);
}

template <class D, class T>
HWY_INLINE hn::Vec<D> load(D d, const T* from, Part part, hn::Vec<D> padding) {
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN T lanes[hn::MaxLanes(d)];
  hn::Store(padding, d, lanes);
  std::memcpy(lanes + part.skip, from, part.count * sizeof(T));
  return hn::Load(d, lanes);
#else
  const auto inside = hn::AndNot(hn::FirstN(d, part.skip), hn::FirstN(d, part.skip + part.count));
  return hn::IfThenElse(inside, hn::MaskedLoad(inside, d, displaced(from, -part.skip)), padding);
#endif
}

template <class T>
HWY_INLINE void store(Vec<T> v, T* to, Part part) {
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN T lanes[kLanes<T>];
  hn::Store(v, Tag<T>(), lanes);
  std::memcpy(to, lanes + part.skip, part.count * sizeof(T));
#else
  hn::BlendedStore(v, lanes_in<T>(part), Tag<T>(), displaced(to, -part.skip));
#endif
}

template <class T>
HWY_INLINE void store_aligned(Vec<T> v, T* to, bool streaming) {
  streaming ? hn::Stream(v, Tag<T>(), to) : hn::StoreU(v, Tag<T>(), to);
}

// One flag for each lane of T, as all ones or all zeros.
template <class T, class Lanes>
HWY_INLINE Vec<T> load_flags(const std::uint8_t* from, Lanes lanes) {
  const hn::Rebind<std::uint8_t, Tag<T>> bytes;
  const hn::Rebind<std::int32_t, Tag<T>> words;
  const hn::RebindToSigned<Tag<T>> wide;
  const auto flags = hn::PromoteTo(words, load(bytes, from, lanes, hn::Zero(bytes)));
  if constexpr (sizeof(T) == 4) {
    return hn::BitCast(Tag<T>(), hn::VecFromMask(wide, hn::Gt(flags, hn::Zero(wide))));
  } else {
    return hn::BitCast(Tag<T>(), hn::VecFromMask(wide, hn::Gt(hn::PromoteTo(wide, flags), hn::Zero(wide))));
  }
}

// Copies, and writes every whole cache line past the cache.
template <class T>
HWY_INLINE void stream_words(T* to, const T* from, std::size_t size) {
  constexpr std::size_t kLine = kLineBytes / sizeof(T);
  const std::size_t head = std::min(size, bytes_until(to, kLineBytes) / sizeof(T));
  const std::size_t end = size - (size - head) % kLine;
  if (head != 0) std::memcpy(to, from, head * sizeof(T));
  for (std::size_t i = head; i < end; i += kLanes<T>)
    hn::Stream(hn::LoadU(Tag<T>(), from + i), Tag<T>(), to + i);
  if (end != size) std::memcpy(to + end, from + end, (size - end) * sizeof(T));
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
