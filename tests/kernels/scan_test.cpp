#include <array>
#include <cmath>
#include <limits>

#include "algorithms/benchmark/serial.hpp"
#include "tests/kernels/arrays.hpp"

namespace pram::test {
namespace {

PRAM_TEST_ON_EACH_TARGET(Scan);

constexpr std::array kMethods{ScanMethod::automatic, ScanMethod::three_phase, ScanMethod::look_back};
constexpr std::array kOperators{ScanOp::add,     ScanOp::min,    ScanOp::max,    ScanOp::mul,
                                ScanOp::bit_and, ScanOp::bit_or, ScanOp::bit_xor};

// Products neither round nor sink to 0.
template <class T>
std::vector<T> operands(std::size_t size, ScanOp op) {
  std::vector<T> numbers = random_numbers<T>(size, size);
  if (op != ScanOp::mul) return numbers;
  for (T& number : numbers) {
    if constexpr (std::is_integral_v<T>) {
      number |= 1;
    } else {
      number = std::copysign(T{1}, number);
    }
  }
  return numbers;
}

// `kernel` takes an input and an output.
template <class T, class Kernel>
void expect_apart_and_in_place(const std::vector<T>& values, const std::vector<T>& expected, std::size_t gap,
                               Kernel kernel) {
  const Fenced<T> in(values, gap * 7 % 16), out(values.size(), gap);
  kernel(in, out);
  EXPECT_TRUE(same_bits(out, expected));
  kernel(in, in);
  EXPECT_TRUE(same_bits(in, expected)) << "in place";
}

template <class T>
void expect_serial_results(std::size_t size, std::size_t gap, ScanOp op, ScanMethod method,
                           double starts = 0.1) {
  SCOPED_TRACE(testing::Message() << "n " << size << ", gap " << gap << ", operator " << static_cast<int>(op)
                                  << ", method " << static_cast<int>(method) << ", " << typeid(T).name());
  const Execution how{.method = method};
  const std::vector<T> values = operands<T>(size, op);
  const Fenced<std::uint8_t> flags(random_flags(size, starts, size), gap % 3);
  std::vector<T> expected(size);
  EXPECT_EQ(reduce(Fenced<T>(values, gap), op, how), serial::reduce<T>(values, op));
  serial::inclusive_scan<T>(values, expected, op);
  expect_apart_and_in_place(values, expected, gap,
                            [&](auto& in, auto& out) { pram::inclusive_scan(in, out, op, how); });
  serial::exclusive_scan<T>(values, expected, op);
  expect_apart_and_in_place(values, expected, gap,
                            [&](auto& in, auto& out) { pram::exclusive_scan(in, out, op, how); });
  serial::segmented_scan<T>(values, flags, expected, op);
  expect_apart_and_in_place(values, expected, gap,
                            [&](auto& in, auto& out) { segmented_scan(in, flags, out, op, how); });
}

template <class T>
void expect_every_operator() {
  for (const ScanOp op : std::span(kOperators).first(std::is_integral_v<T> ? 7 : 4)) {
    for (const std::size_t size : {0, 1, 7, 37, 1001})
      expect_serial_results<T>(size, size % 16, op, kMethods[0]);
    expect_serial_results<T>(2003, 3, op, ScanMethod::look_back, 0.01);
  }
}

TEST_P(Scan, EveryTypeAndOperatorGivesTheSerialResult) {
  expect_every_operator<std::int32_t>();
  expect_every_operator<std::uint32_t>();
  expect_every_operator<std::int64_t>();
  expect_every_operator<std::uint64_t>();
  expect_every_operator<float>();
  expect_every_operator<double>();
}

TEST_P(Scan, EveryLengthAndAlignmentGivesTheSerialResult) {
  for (const std::size_t size : short_lengths()) {
    for (std::size_t gap = 0; gap < 16; ++gap) {
      expect_serial_results<std::int32_t>(size, gap, ScanOp::add, ScanMethod::automatic);
      if (gap < 8) expect_serial_results<double>(size, gap, ScanOp::min, kMethods[gap % 3]);
    }
  }
}

TEST_P(Scan, LongArraysGiveTheSerialResultByEveryMethod) {
  expect_serial_results<std::int32_t>(kThreadedLength, 5, ScanOp::add, ScanMethod::automatic, 0);
  expect_serial_results<std::int64_t>(kThreadedLength, 1, ScanOp::add, ScanMethod::three_phase, 0.00005);
  expect_serial_results<float>(kThreadedLength, 0, ScanOp::add, ScanMethod::look_back, 0.5);
}

TEST_P(Scan, OutputThatGoesPastTheCacheIsRight) {
  const auto in = random_numbers<std::int32_t>(kStreamedLength, 1);
  std::vector<std::int32_t> expected(in.size());
  serial::inclusive_scan<std::int32_t>(in, expected);
  for (const Execution how : {Execution{}, Execution{1}, Execution{0, ScanMethod::three_phase}}) {
    const Fenced<std::int32_t> out(in.size(), 2);
    pram::inclusive_scan(in, out, ScanOp::add, how);
    EXPECT_TRUE(same_bits(out, expected));
  }
}

TEST_P(Scan, IntegersWrap) {
  std::vector<std::int32_t> sums{std::numeric_limits<std::int32_t>::max(), 1, -1};
  pram::inclusive_scan(sums, sums);
  EXPECT_EQ(sums, (std::vector<std::int32_t>{2147483647, -2147483648, 2147483647}));
}

TEST_P(Scan, AnEmptyReductionIsTheIdentity) {
  EXPECT_EQ(reduce(std::vector<std::int32_t>{}, ScanOp::max), -2147483648);
  EXPECT_EQ(reduce(std::vector<std::uint32_t>{}, ScanOp::bit_and), 0xFFFFFFFF);
  EXPECT_EQ(reduce(std::vector<double>{}, ScanOp::min), HUGE_VAL);
  EXPECT_EQ(reduce(std::vector<float>{}, ScanOp::mul), 1);
}

TEST_P(Scan, MinimumPassesOverNaN) {
  std::vector<float> numbers{3, NAN, 2, NAN, NAN, 5, 1, NAN, 4};
  pram::inclusive_scan(numbers, numbers, ScanOp::min);
  EXPECT_EQ(numbers, (std::vector<float>{3, 3, 2, 2, 2, 2, 1, 1, 1}));
}

TEST_P(Scan, AnInfinityStaysInItsSegment) {
  std::vector<float> numbers{1, HUGE_VALF, 2, 3};
  segmented_scan(numbers, std::vector<std::uint8_t>{0, 0, 1, 0}, numbers);
  EXPECT_EQ(numbers, (std::vector<float>{1, HUGE_VALF, 2, 5}));
}

TEST_P(Scan, FloatSumsDoNotDependOnAlignment) {
  for (const std::size_t size : {std::size_t{1001}, kThreadedLength}) {
    const std::vector<float> values = random_fractions<float>(size, 1);
    std::vector<float> first(size);
    pram::inclusive_scan(values, first);
    for (std::size_t gap = 0; gap < 16; ++gap) {
      expect_apart_and_in_place(values, first, gap,
                                [](auto& in, auto& out) { pram::inclusive_scan(in, out); });
    }
  }
}

TEST_P(Scan, EnumerationNumbersTheSetFlags) {
  std::vector<std::size_t> sizes = short_lengths();
  sizes.push_back(kThreadedLength);
  for (const std::size_t size : sizes) {
    const Fenced<std::uint8_t> present(random_flags(size, 0.4, size), size % 2);
    const Fenced<std::uint32_t> ranks(size, size % 13);
    std::vector<std::uint32_t> expected(size);
    EXPECT_EQ(enumerate(present, ranks), serial::enumerate(present, expected));
    EXPECT_TRUE(same_bits(ranks, expected));
  }
}

TEST(ScanArguments, AreRefusedWithTheCause) {
  std::vector<float> in(8), shorter(7);
  const std::span all(in);
  EXPECT_EQ(refusal([&] { pram::inclusive_scan(in, shorter); }),
            "the output has room for 7 elements and needs 8");
  EXPECT_EQ(refusal([&] { pram::inclusive_scan(all.first(7), all.last(7)); }),
            "the output overlaps an input without being the same array");
  EXPECT_EQ(refusal([&] { segmented_scan(in, std::vector<std::uint8_t>(3), in); }),
            "there are 8 elements but 3 flags");
  EXPECT_EQ(refusal([&] { reduce(in, ScanOp::bit_xor); }),
            "the bitwise operators are for integers, and these elements are floats");
  EXPECT_TRUE(refusal([] { use_instruction_set("MMX"); }).starts_with("there are no kernels for `MMX`"));
}

}  // namespace
}  // namespace pram::test
