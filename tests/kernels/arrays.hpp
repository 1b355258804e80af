// Inputs for the kernels' tests, and a fixture that repeats a test on every instruction set.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "pram/kernels.hpp"

namespace pram::test {

class OnEachTarget : public testing::TestWithParam<std::string> {
  void SetUp() override { use_instruction_set(GetParam()); }
  void TearDown() override { use_instruction_set(instruction_sets().front()); }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define PRAM_TEST_ON_EACH_TARGET(Suite)                                           \
  using Suite = OnEachTarget;                                                     \
  INSTANTIATE_TEST_SUITE_P(Kernels, Suite, testing::ValuesIn(instruction_sets()), \
                           [](const auto& target) { return target.param; })
// NOLINTEND(bugprone-macro-parentheses)

// Lengths around every vector and group size.
const std::vector<std::size_t>& short_lengths();
constexpr std::size_t kThreadedLength = 300'007;    // past one core's cache
constexpr std::size_t kStreamedLength = 3'200'003;  // 32-bit elements whose output goes past the cache

// Bytes that end `gap` bytes before a page that cannot be touched. The destructor fails the test if any byte
// around them has changed.
class FencedBytes {
 public:
  FencedBytes(std::size_t size, std::size_t gap);
  FencedBytes(const FencedBytes&) = delete;
  FencedBytes& operator=(const FencedBytes&) = delete;
  ~FencedBytes();

 protected:
  std::span<unsigned char> mapping_, usable_, bytes_;
};

// The gap decides the array's alignment, and is counted in elements.
template <class T>
struct Fenced : private FencedBytes, std::span<T> {
  Fenced(std::size_t size, std::size_t gap)
      : FencedBytes(size * sizeof(T), gap * sizeof(T)),
        std::span<T>(reinterpret_cast<T*>(bytes_.data()), size) {}
  Fenced(const std::vector<T>& values, std::size_t gap) : Fenced(values.size(), gap) {
    std::copy(values.begin(), values.end(), this->begin());
  }
};

// Integers over their whole range. Floats are small whole numbers, so that any order of adding is exact.
template <class T>
std::vector<T> random_numbers(std::size_t size, std::uint64_t seed) {
  std::vector<T> numbers(size);
  for (T *number = numbers.data(), *end = number + size; number != end; ++number) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    const std::uint64_t bits = seed ^ seed >> 32;
    *number =
        std::is_integral_v<T> ? static_cast<T>(bits) : static_cast<T>(static_cast<int>(bits % 201) - 100);
  }
  return numbers;
}

// Between -1 and 1, with all their digits.
template <class T>
std::vector<T> random_fractions(std::size_t size, std::uint64_t seed) {
  std::vector<T> fractions;
  for (const std::int64_t bits : random_numbers<std::int64_t>(size, seed))
    fractions.push_back(bits * T{0x1p-63});
  return fractions;
}

// A set flag is any byte but 0.
std::vector<std::uint8_t> random_flags(std::size_t size, double chance, std::uint64_t seed);

// Links that visit the nodes in this order.
std::vector<std::int32_t> list_through(const std::vector<std::int32_t>& order);
std::vector<std::int32_t> shuffled_nodes(std::size_t size, std::uint64_t seed);

template <class Found, class T>
testing::AssertionResult same_bits(const Found& found, const std::vector<T>& expected) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "the length is " << found.size();
  const auto *a = reinterpret_cast<const char*>(found.data()),
             *b = reinterpret_cast<const char*>(expected.data());
  const std::size_t bytes = expected.size() * sizeof(T);
  if (std::equal(a, a + bytes, b)) return testing::AssertionSuccess();
  const std::size_t i = (std::mismatch(a, a + bytes, b).first - a) / sizeof(T);
  return testing::AssertionFailure() << "element " << i << " of " << found.size() << " is " << found[i]
                                     << " and should be " << expected[i];
}

// The message of the std::invalid_argument that `call` throws.
std::string refusal(const std::function<void()>& call);

}  // namespace pram::test
