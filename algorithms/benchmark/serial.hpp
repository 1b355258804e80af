// The plain loops that the kernels are timed beside and tested against.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "pram/kernels.hpp"

namespace pram::serial {

template <class T>
using Wrapping =
    typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

// Calls `use` with the operator as a function object, so that the loop inside it makes no choice.
template <class T, class Use>
void with_operator(ScanOp op, Use&& use) {
  if (op == ScanOp::add) use([](T a, T b) -> T { return Wrapping<T>(a) + Wrapping<T>(b); });
  if (op == ScanOp::mul) use([](T a, T b) -> T { return Wrapping<T>(a) * Wrapping<T>(b); });
  if (op == ScanOp::min) use([](T a, T b) { return std::min(a, b); });
  if (op == ScanOp::max) use([](T a, T b) { return std::max(a, b); });
  if constexpr (std::is_integral_v<T>) {
    if (op == ScanOp::bit_and) use([](T a, T b) { return a & b; });
    if (op == ScanOp::bit_or) use([](T a, T b) { return a | b; });
    if (op == ScanOp::bit_xor) use([](T a, T b) { return a ^ b; });
  }
}

template <class T>
T reduce(std::span<const T> in, ScanOp op = ScanOp::add) {
  T total = identity_of<T>(op);
  with_operator<T>(op, [&](auto combine) {
    for (const T element : in) total = combine(total, element);
  });
  return total;
}

template <class T>
void inclusive_scan(std::span<const T> in, std::span<T> out, ScanOp op = ScanOp::add) {
  with_operator<T>(op, [=](auto combine) {
    T total = identity_of<T>(op);
    for (std::size_t i = 0; i < in.size(); ++i) out[i] = total = combine(total, in[i]);
  });
}

template <class T>
void exclusive_scan(std::span<const T> in, std::span<T> out, ScanOp op = ScanOp::add) {
  with_operator<T>(op, [=](auto combine) {
    T total = identity_of<T>(op);
    for (std::size_t i = 0; i < in.size(); ++i) {
      out[i] = std::exchange(total, combine(total, in[i]));
    }
  });
}

template <class T>
void segmented_scan(std::span<const T> in, Flags starts, std::span<T> out, ScanOp op = ScanOp::add) {
  with_operator<T>(op, [=](auto combine) {
    const T identity = identity_of<T>(op);
    T total = identity;
    for (std::size_t i = 0; i < in.size(); ++i) out[i] = total = combine(starts[i] ? identity : total, in[i]);
  });
}

template <class T>
void linear_recurrence(std::span<const T> a, std::span<const T> b, std::span<T> out, T x = {}) {
  for (std::size_t i = 0; i < a.size(); ++i)
    out[i] = x = Wrapping<T>(a[i]) * Wrapping<T>(x) + Wrapping<T>(b[i]);
}

inline void modular_recurrence(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                               std::span<std::uint64_t> out, std::uint64_t modulus, std::uint64_t x = 0) {
  for (std::size_t i = 0; i < a.size(); ++i) out[i] = x = (__uint128_t{a[i]} * x + b[i]) % modulus;
}

inline std::size_t enumerate(Flags present, std::span<std::uint32_t> ranks) {
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < present.size(); ++i) ranks[i] = present[i] ? ++count : 0;
  return count;
}

template <class T>
std::size_t copy_where(bool wanted, std::span<const T> in, Flags flags, std::span<T> out) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < in.size(); ++i) {
    if ((flags[i] != 0) == wanted) out[count++] = in[i];
  }
  return count;
}

template <class T>
std::size_t compact(std::span<const T> in, Flags keep, std::span<T> out) {
  return copy_where(true, in, keep, out);
}

template <class T>
std::size_t stable_split(std::span<const T> in, Flags flags, std::span<T> out) {
  const std::size_t unset = copy_where(false, in, flags, out);
  copy_where(true, in, flags, out.subspan(unset));
  return unset;
}

// The head is the one node that no link names. The list must be well formed.
inline void rank_list(std::span<const std::int32_t> next, std::span<std::int32_t> ranks) {
  std::int32_t node = -1, rank = static_cast<std::int32_t>(next.size());
  for (std::int32_t i = 0; i < rank; ++i) node ^= i ^ next[i];
  for (; node >= 0; node = next[node]) ranks[node] = --rank;
}

}  // namespace pram::serial
