#include <cmath>

#include "algorithms/benchmark/serial.hpp"
#include "tests/kernels/arrays.hpp"

namespace pram::test {
namespace {

PRAM_TEST_ON_EACH_TARGET(Recurrence);

template <class T>
void expect_serial_result(std::size_t size, std::size_t gap, ScanMethod method) {
  std::vector<T> a = random_numbers<T>(size, 1), expected(size);
  // An odd factor, or one of ±1, never lets x forget its past.
  for (T& factor : a) {
    if constexpr (std::is_integral_v<T>) {
      factor |= 1;
    } else {
      factor = std::copysign(T{1}, factor);
    }
  }
  const Fenced<T> factors(a, 0), b(random_numbers<T>(size, 2), gap / 2), out(size, gap);
  serial::linear_recurrence<T>(a, b, expected, 7);
  linear_recurrence(factors, b, out, 7, {.method = method});
  EXPECT_TRUE(std::equal(out.begin(), out.end(), expected.begin())) << "n " << size << ", gap " << gap;
}

TEST_P(Recurrence, GivesTheSerialResultWhereNothingRounds) {
  for (const std::size_t size : short_lengths()) {
    for (const ScanMethod method : {ScanMethod::automatic, ScanMethod::three_phase, ScanMethod::look_back}) {
      expect_serial_result<std::int32_t>(size, size % 11, method);
      expect_serial_result<std::int64_t>(size, size % 5, method);
      expect_serial_result<float>(size, size % 13, method);
      expect_serial_result<double>(size, 0, method);
    }
  }
  expect_serial_result<std::int32_t>(kThreadedLength, 3, ScanMethod::automatic);
  expect_serial_result<float>(kThreadedLength, 0, ScanMethod::automatic);
}

TEST_P(Recurrence, ALeakyIntegratorStaysNearTheLoopAtEveryAlignment) {
  const std::vector<float> a(kThreadedLength, 0.99F), b = random_fractions<float>(a.size(), 1);
  std::vector<float> expected(a.size()), first(a.size());
  serial::linear_recurrence<float>(a, b, expected);
  linear_recurrence(a, b, first);
  EXPECT_TRUE(std::equal(first.begin(), first.end(), expected.begin(),
                         [](float x, float y) { return std::abs(x - y) < 1e-4; }));
  for (std::size_t gap = 0; gap < 16; ++gap) {
    const Fenced<float> out(a.size(), gap);
    linear_recurrence(a, b, out);
    EXPECT_TRUE(same_bits(out, first));
  }
}

TEST_P(Recurrence, FactorsMayMultiplyToInfinityWhileXStaysFinite) {
  const std::vector<float> a(kThreadedLength, 2), b(a.size(), -1);
  std::vector<float> out(a.size());
  linear_recurrence(a, b, out, 1);
  EXPECT_TRUE(same_bits(out, std::vector<float>(a.size(), 1)));
}

TEST_P(Recurrence, AFewNeighbouringFactorsMayOverflowAnywhere) {
  for (const std::size_t size : {std::size_t{50}, kThreadedLength}) {
    for (std::size_t at = 3; at < 40; ++at) {
      std::vector<float> a(size, 1), out(size);
      const std::vector<float> zeros(size, 0);
      a[at] = a[at + 1] = 1e-30F;
      a[at + 2] = a[at + 3] = 1e30F;
      linear_recurrence(a, zeros, out);
      ASSERT_EQ(out, zeros) << size << ' ' << at;
    }
  }
}

TEST_P(Recurrence, ResiduesAreThoseOfDivision) {
  for (const std::uint64_t modulus : {1ULL, 3ULL, 1'000'000'007ULL, (1ULL << 61) - 1, (1ULL << 63) - 25}) {
    for (const std::size_t size : {0, 1, 5, 67, 50'001}) {
      const Fenced<std::uint64_t> a(random_numbers<std::uint64_t>(size, 1), 0), out(size, size % 7);
      const Fenced<std::uint64_t> b(random_numbers<std::uint64_t>(size, 2), 1);
      std::vector<std::uint64_t> expected(size);
      serial::modular_recurrence(a, b, expected, modulus, ~0ULL);
      modular_recurrence(a, b, out, modulus, ~0ULL);
      EXPECT_TRUE(same_bits(out, expected)) << "modulo " << modulus;
    }
  }
}

TEST(RecurrenceArguments, AreRefusedWithTheCause) {
  std::vector<std::uint64_t> a(4), b(4), out(4), shorter(3);
  EXPECT_EQ(refusal([&] { linear_recurrence(a, shorter, out); }), "there are 4 elements but 3 offsets");
  EXPECT_EQ(refusal([&] { linear_recurrence(a, b, b); }),
            "the output overlaps an input, and this kernel cannot work in place");
  for (const std::uint64_t modulus : {0ULL, 10ULL, (1ULL << 63) + 1}) {
    EXPECT_EQ(refusal([&] { modular_recurrence(a, b, out, modulus); }),
              "the modulus must be odd and below 2^63");
  }
}

}  // namespace
}  // namespace pram::test
