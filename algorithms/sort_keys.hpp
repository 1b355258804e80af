// The passes of the radix sort that only read or rewrite keys in order, and so run on vectors.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

template <class Key>
struct KeyPasses {
  // The bits in which some key differs from `other`.
  Key (*differing_bits)(const Key* keys, std::size_t size, Key other);
  // The first i >= from with keys[i] < keys[i-1], or `size`. `from` is at least 1.
  std::size_t (*find_descent)(const Key* keys, std::size_t from, std::size_t size);
  // XORs each key with one of two masks, chosen by its top bit.
  void (*flip)(Key* keys, std::size_t size, Key if_clear, Key if_set);
};

template <class Key>
const KeyPasses<Key>& key_passes();
template <>
const KeyPasses<std::uint32_t>& key_passes();
template <>
const KeyPasses<std::uint64_t>& key_passes();

}  // namespace pram::inline kernels::impl
