// From an element's description back to its type.
#pragma once

#include <cstdint>
#include <cstring>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

// Calls `use` with a zero of the unsigned type that is as wide as the element.
template <class Use>
auto with_unsigned(Element element, Use&& use) {
  return element.bytes == 4 ? use(std::uint32_t{}) : use(std::uint64_t{});
}

// Likewise with the type to compute in. A signed integer wraps as the unsigned one does, and shares its code.
template <class Use>
auto with_arithmetic(Element element, Use&& use) {
  if (element.number == Number::real) return element.bytes == 4 ? use(float{}) : use(double{});
  return with_unsigned(element, use);
}

template <class T>
std::uint64_t to_bits(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T>
T from_bits(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

}  // namespace pram::inline kernels::impl
