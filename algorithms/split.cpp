// Compaction and stable split: count the flags of each tile, scan the counts, and pack each vector's chosen
// lanes together. Work n.
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "algorithms/arguments.hpp"
#include "algorithms/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

constexpr std::size_t kGroup = 64;  // elements whose flags make one word of bits

// Appends to a stretch of the output. A group is stored as whole vectors, which spill past its last element.
// Where that could leave the stretch, and when streaming, groups gather in a buffer.
template <class T>
class Appender {
 public:
  Appender(T* out, Range range, bool streaming) : to_(out + range.begin), end_(out + range.end) {
    buffered_ = streaming || range.size() < kGroup;
    limit_ = buffered_ ? buffer_ + kBatch : end_ - kGroup;
  }

  T* start() { return buffered_ ? buffer_ : to_; }

  // Returns where to write the next group.
  HWY_INLINE T* make_room(T* cursor) {
    if (HWY_LIKELY(cursor <= limit_)) return cursor;
    if (buffered_) return flush(cursor);
    buffered_ = true;
    to_ = cursor;
    limit_ = buffer_ + kBatch;
    return buffer_;
  }

  void finish(T* cursor) {
    if (buffered_) std::copy(buffer_, cursor, to_);
  }

 private:
  static constexpr std::size_t kBatch = 512 / sizeof(T), kLine = kLineBytes / sizeof(T);

  // Keeps back what would be part of a cache line.
  HWY_INLINE T* flush(T* cursor) {
    const std::size_t held = cursor - buffer_;
    const std::size_t kept = bytes_past(to_ + held, kLineBytes) / sizeof(T);
    stream_words(to_, buffer_, held - kept);
    to_ += held - kept;
    for (std::size_t i = 0; i < kLine; i += kLanes<T>) {
      hn::Store(hn::LoadU(Tag<T>(), cursor - kept + i), Tag<T>(), buffer_ + i);
    }
    return buffer_ + kept;
  }

  T *to_, *end_, *limit_;
  bool buffered_;
  alignas(kLineBytes) T buffer_[kBatch + kGroup + kLine] = {};
};

#if HWY_TARGET != HWY_SCALAR
HWY_INLINE std::uint64_t flag_bits(const std::uint8_t* flags) {
  const Tag<std::uint8_t> d;
  std::uint64_t unset = 0;
  for (std::size_t i = 0; i < kGroup; i += kLanes<std::uint8_t>) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, flags + i), hn::Zero(d)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    unset |= bits << i;
  }
  return ~unset;
}

// For each choice of lanes, the 32-bit words that bring them to the front. Highway's own table for AVX2 is a
// local variable, which g++ copies at every call.
template <class T>
constexpr auto packing_table() {
  constexpr std::size_t kWords = sizeof(T) / 4;
  std::array<std::array<std::uint32_t, kLanes<std::uint32_t>>, std::size_t{1} << kLanes<T>> table{};
  for (std::size_t chosen = 0; chosen < table.size(); ++chosen) {
    for (std::uint32_t word = 0, packed = 0; word < kLanes<std::uint32_t>; ++word) {
      if (chosen >> (word / kWords) & 1) table[chosen][packed++] = word;
    }
  }
  return table;
}

template <class T>
HWY_INLINE T* append_chosen(Vec<T> v, std::uint64_t bits, T* to) {
  const Tag<T> d;
  const std::uint64_t chosen = bits & ((std::uint64_t{1} << kLanes<T>)-1);
  if constexpr (8 < kLanes<T>) {
    hn::StoreU(hn::Compress(v, hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&chosen))), d, to);
  } else {
    alignas(kLineBytes) static constexpr auto kTable = packing_table<T>();
    const Tag<std::uint32_t> words;
    const auto order = hn::SetTableIndices(words, kTable[chosen].data());
    hn::StoreU(hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(words, v), order)), d, to);
  }
  return to + hwy::PopCount(chosen);
}
#endif

template <class T, bool kKeepUnset>
void split_range(const T* in, const std::uint8_t* flags, Range range, T* out, Range unset_range,
                 Range set_range, bool streaming) {
  Appender<T> unset_side(out, unset_range, streaming), set_side(out, set_range, streaming);
  T *unset = unset_side.start(), *set = set_side.start();
  std::size_t i = range.begin;
#if HWY_TARGET != HWY_SCALAR
  for (; i + kGroup <= range.end; i += kGroup) {
    const std::uint64_t bits = flag_bits(flags + i);
    if (streaming) hwy::Prefetch(displaced(flags, i + kPrefetchBytes));
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < kGroup; lane += kLanes<T>) {
      if (streaming && lane * sizeof(T) % kLineBytes == 0)
        hwy::Prefetch(displaced(in, i + lane + kPrefetchBytes / sizeof(T)));
      const Vec<T> v = hn::LoadU(Tag<T>(), in + i + lane);
      set = append_chosen<T>(v, bits >> lane, set);
      if constexpr (kKeepUnset) unset = append_chosen<T>(v, ~bits >> lane, unset);
    }
    set = set_side.make_room(set);
    if constexpr (kKeepUnset) unset = unset_side.make_room(unset);
  }
#endif
  for (; i < range.end; ++i) {
    *set = in[i];
    set = set_side.make_room(set + (flags[i] != 0));
    if constexpr (kKeepUnset) {
      *unset = in[i];
      unset = unset_side.make_room(unset + (flags[i] == 0));
    }
  }
  unset_side.finish(unset);
  set_side.finish(set);
  if (streaming) hwy::FlushStream();
}

// An empty `unset` drops the elements without a flag.
void split_tile(const Input& in, Flags flags, Range range, void* out, Range unset, Range set,
                bool streaming) {
  with_unsigned(in.element, [&]<class T>(T) {
    const auto split = unset.size() == 0 ? split_range<T, false> : split_range<T, true>;
    split(static_cast<const T*>(in.data), flags.data(), range, static_cast<T*>(out), unset, set, streaming);
  });
}

std::size_t count_set(Flags flags) {
  const Tag<std::uint8_t> d;
  std::size_t unset = 0, i = 0;
#pragma GCC unroll 4
  for (; i + kLanes<std::uint8_t> <= flags.size(); i += kLanes<std::uint8_t>) {
    unset += hn::CountTrue(d, hn::Eq(hn::LoadU(d, flags.data() + i), hn::Zero(d)));
  }
  for (; i < flags.size(); ++i) unset += flags[i] == 0;
  return flags.size() - unset;
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

namespace {

constexpr std::size_t kTileLength = std::size_t{1} << 15;

struct Split {
  const Input& in;
  Flags flags;
  const Output& out;
  bool keeps_unset;

  std::size_t bytes() const { return 2 * in.bytes() + in.size; }
  std::size_t count(Range range) const {
    return PRAM_DISPATCH(count_set)(flags.subspan(range.begin, range.size()));
  }

  // `ranks` places the range's flagged elements among all `total` of them.
  void move(Range range, Range ranks, std::size_t total) const {
    const Range unset = keeps_unset ? Range{range.begin - ranks.begin, range.end - ranks.end} : Range{};
    const std::size_t first = keeps_unset ? in.size - total : 0;
    const Range set{first + ranks.begin, first + ranks.end};
    PRAM_DISPATCH(split_tile)(in, flags, range, out.data, unset, set, outgrows_cache(bytes()));
  }

  std::size_t on_one_thread() const {
    const std::size_t total = count({0, in.size});
    require_room(out, total);
    move({0, in.size}, {0, total}, total);
    return total;
  }

  std::size_t on_threads(Execution execution) const {
    const Tiling tiling{in.size, kTileLength};
    const int threads = thread_count(execution, tiling.count());
    std::vector<std::size_t> ranks(tiling.count() + 1);
    for_each_tile(tiling, threads, [&](std::size_t tile, Range range) { ranks[tile + 1] = count(range); });
    std::partial_sum(ranks.begin(), ranks.end(), ranks.begin());
    require_room(out, ranks.back());
    for_each_tile(tiling, threads, [&](std::size_t tile, Range range) {
      move(range, {ranks[tile], ranks[tile + 1]}, ranks.back());
    });
    return ranks.back();
  }

  // Returns the number of set flags.
  std::size_t run(Execution execution) const {
    require_one_each(in.size, flags.size(), "flags");
    require_apart(in, out);
    require_apart(input(flags), out);
    return bytes() <= kOneCoreBytes ? on_one_thread() : on_threads(execution);
  }
};

}  // namespace

std::size_t compact(const Input& in, Flags keep, const Output& out, Execution execution) {
  return Split{in, keep, out, false}.run(execution);
}

std::size_t stable_split(const Input& in, Flags flags, const Output& out, Execution execution) {
  require_room(out, in.size);
  return in.size - Split{in, flags, out, true}.run(execution);
}

}  // namespace pram::inline kernels::impl
#endif
