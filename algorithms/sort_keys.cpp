#include "algorithms/sort_keys.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/sort_keys.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

template <class Key>
Key differing_bits(const Key* keys, std::size_t size, Key other) {
  Vec<Key> bits = splat(Key{});
  std::size_t i = 0;
  for (; i + kLanes<Key> <= size; i += kLanes<Key>) {
    bits = hn::Or(bits, hn::Xor(hn::LoadU(Tag<Key>(), keys + i), splat(other)));
  }
  HWY_ALIGN Key lanes[kLanes<Key>];
  hn::Store(bits, Tag<Key>(), lanes);
  Key all = 0;
  for (const Key lane : lanes) all |= lane;
  for (; i < size; ++i) all |= keys[i] ^ other;
  return all;
}

template <class Key>
std::size_t find_descent(const Key* keys, std::size_t from, std::size_t size) {
  const Tag<Key> d;
  for (; from + kLanes<Key> <= size; from += kLanes<Key>) {
    const auto descents = hn::Lt(hn::LoadU(d, keys + from), hn::LoadU(d, keys + from - 1));
    if (!hn::AllFalse(d, descents)) return from + hn::FindKnownFirstTrue(d, descents);
  }
  while (from < size && keys[from - 1] <= keys[from]) ++from;
  return from;
}

template <class Key, class Lanes>
HWY_INLINE Vec<Key> flipped(const Key* keys, Lanes lanes, Key if_clear, Key if_set) {
  const Vec<Key> v = load(Tag<Key>(), keys, lanes, splat(Key{}));
  return hn::Xor(v,
                 hn::IfThenElse(hn::TestBit(v, splat(hwy::SignMask<Key>())), splat(if_set), splat(if_clear)));
}

template <class Key>
void flip(Key* keys, std::size_t size, Key if_clear, Key if_set) {
  std::size_t i = 0;
  for (; i + kLanes<Key> <= size; i += kLanes<Key>) {
    hn::StoreU(flipped(keys + i, Whole(), if_clear, if_set), Tag<Key>(), keys + i);
  }
  if (const Part rest{0, size - i}; i < size)
    store(flipped(keys + i, rest, if_clear, if_set), keys + i, rest);
}

template <class Key>
constexpr KeyPasses<Key> kPasses{differing_bits<Key>, find_descent<Key>, flip<Key>};

const KeyPasses<std::uint32_t>* narrow_passes() { return &kPasses<std::uint32_t>; }
const KeyPasses<std::uint64_t>* wide_passes() { return &kPasses<std::uint64_t>; }

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

template <>
const KeyPasses<std::uint32_t>& key_passes() {
  return *PRAM_DISPATCH(narrow_passes)();
}

template <>
const KeyPasses<std::uint64_t>& key_passes() {
  return *PRAM_DISPATCH(wide_passes)();
}

}  // namespace pram::inline kernels::impl
#endif
