// Part of <pram/kernels.hpp>: turns its typed arrays into the plain ones that the compiled kernels take.
#pragma once

namespace pram {
inline namespace kernels {

template <class Array>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<Array&>()))>;

template <class Array>
concept NumberArray = std::is_arithmetic_v<ElementOf<Array>> &&
    (sizeof(ElementOf<Array>) == 4 || sizeof(ElementOf<Array>) == 8);

template <class Array, class Other>
concept ArrayLike = std::is_same_v<ElementOf<Array>, ElementOf<Other>>;

namespace impl {

enum class Number : std::uint8_t { unsigned_integer, signed_integer, real };

struct Element {
  Number number;
  std::uint8_t bytes;
};

template <class Bytes>
struct Array {
  Bytes* data;
  std::size_t size;
  Element element;

  std::size_t bytes() const { return size * element.bytes; }
};
using Input = Array<const void>;
using Output = Array<void>;

template <class T>
constexpr Element element() {
  if (std::is_floating_point_v<T>) return {Number::real, sizeof(T)};
  return {std::is_signed_v<T> ? Number::signed_integer : Number::unsigned_integer, sizeof(T)};
}

template <class Range>
Input input(const Range& range) {
  return {std::data(range), std::size(range), element<ElementOf<Range>>()};
}

template <class Range>
Output output(Range& range) {
  return {std::data(range), std::size(range), element<ElementOf<Range>>()};
}

void reduce(const Input& in, void* total, ScanOp op, Execution execution);
void scan(const Input& in, const Output& out, ScanOp op, bool exclusive, Execution execution);
void segmented_scan(const Input& in, std::span<const std::uint8_t> starts, const Output& out, ScanOp op,
                    Execution execution);
void linear_recurrence(const Input& a, const Input& b, const Output& out, const void* initial,
                       Execution execution);
std::size_t compact(const Input& in, std::span<const std::uint8_t> keep, const Output& out,
                    Execution execution);
std::size_t stable_split(const Input& in, std::span<const std::uint8_t> flags, const Output& out,
                         Execution execution);
void radix_sort(const Output& keys, const Output* values, Execution execution);
void fill(const Output& out, const void* value, Execution execution);

}  // namespace impl
}  // namespace kernels
}  // namespace pram
