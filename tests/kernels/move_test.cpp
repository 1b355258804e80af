// Compaction, split, sorting and filling.
#include <cmath>
#include <numeric>

#include "algorithms/benchmark/serial.hpp"
#include "tests/kernels/arrays.hpp"

namespace pram::test {
namespace {

PRAM_TEST_ON_EACH_TARGET(Move);

template <class T>
void expect_serial_split(std::size_t size, std::size_t gap, double chance) {
  SCOPED_TRACE(testing::Message() << "n " << size << ", gap " << gap << ", chance " << chance);
  const Fenced<T> in(random_numbers<T>(size, 1), gap % 2), out(size, gap);
  const Fenced<std::uint8_t> flags(random_flags(size, chance, size), gap % 3);
  std::vector<T> expected(size);
  const std::size_t unset = serial::stable_split<T>(in, flags, expected);
  EXPECT_EQ(stable_split(in, flags, out), unset);
  EXPECT_TRUE(same_bits(out, expected));

  expected.erase(expected.begin(), expected.begin() + unset);
  const Fenced<T> just_enough(expected.size(), gap);
  EXPECT_EQ(compact(in, flags, just_enough), expected.size());
  EXPECT_TRUE(same_bits(just_enough, expected));
}

TEST_P(Move, SplitAndCompactionKeepTheOrder) {
  for (const double chance : {0.0, 0.02, 0.5, 0.98, 1.0}) {
    for (const std::size_t size : short_lengths()) {
      expect_serial_split<std::int32_t>(size, size % 16, chance);
      expect_serial_split<double>(size, size % 7, chance);
    }
    expect_serial_split<std::int32_t>(kThreadedLength / 2, 0, chance);
  }
}

TEST_P(Move, SplitAndCompactionAreRightPastTheCache) {
  expect_serial_split<std::int32_t>(kStreamedLength, 5, 0.5);
  expect_serial_split<double>(kStreamedLength / 2, 0, 0.999);
}

// The values are the keys' first places, which makes the one right answer easy to recognise.
template <class Key, class Value>
bool is_stable_sort(const std::vector<Key>& unsorted, const Key* keys, const Value* places) {
  for (std::size_t i = 0; i < unsorted.size(); ++i) {
    if (keys[i] != unsorted.at(static_cast<std::size_t>(places[i]))) return false;
    if (i > 0 && (keys[i - 1] > keys[i] || (keys[i - 1] == keys[i] && places[i - 1] >= places[i])))
      return false;
  }
  return true;
}

template <class Value, class Key>
void expect_sorted(const std::vector<Key>& unsorted) {
  const Fenced<Key> keys(unsorted, unsorted.size() % 5), alone(unsorted, 0);
  const Fenced<Value> places(unsorted.size(), 1);
  std::iota(places.data(), places.data() + places.size(), 0);
  radix_sort(keys, places);
  EXPECT_TRUE(is_stable_sort(unsorted, keys.data(), places.data())) << "n " << unsorted.size();
  radix_sort(alone);
  EXPECT_TRUE(same_bits(alone, std::vector<Key>(keys.begin(), keys.end())));
}

TEST_P(Move, SortIsStableForEveryType) {
  std::vector<std::size_t> sizes = short_lengths();
  sizes.insert(sizes.end(), {20'011, 140'001});
  for (const std::size_t size : sizes) {
    expect_sorted<std::int32_t>(random_numbers<std::int32_t>(size, 1));
    expect_sorted<double>(random_numbers<std::uint32_t>(size, 2));
    expect_sorted<std::int32_t>(random_numbers<std::int64_t>(size, 3));
    expect_sorted<std::int32_t>(random_numbers<float>(size, 4));
    expect_sorted<double>(random_fractions<double>(size, 5));
  }
}

TEST(Sort, CopesWithKeysThatAreFarFromUniform) {
  using Key = std::int64_t;
  const std::vector<Key (*)(Key random, Key place)> shapes{
      [](Key, Key) -> Key { return 42; },
      [](Key, Key place) { return -place; },
      [](Key random, Key) { return random & 1; },
      [](Key random, Key) { return random >> (random & 63); },
      [](Key random, Key) { return random & 0x4000'1000'0400'0103; },
      [](Key random, Key place) { return place == 77 ? Key{1} << 62 : random & 0xFFF; },
  };
  for (const auto shape : shapes) {
    for (const std::size_t size : {std::size_t{5003}, kThreadedLength}) {
      std::vector<Key> keys = random_numbers<Key>(size, 1);
      for (std::size_t i = 0; i < size; ++i) keys[i] = shape(keys[i], i);
      expect_sorted<std::int32_t>(keys);
    }
  }
}

TEST_P(Move, SortIsRightPastTheCache) { expect_sorted<double>(random_numbers<std::int32_t>(1'100'003, 1)); }

TEST_P(Move, FloatsSortInTheTotalOrder) {
  std::vector<float> keys{NAN, 0.0F, HUGE_VALF, -1, -0.0F, -NAN, 1e-45F, -HUGE_VALF};
  radix_sort(keys);
  EXPECT_TRUE(same_bits(keys, std::vector<float>{-NAN, -HUGE_VALF, -1, -0.0F, 0.0F, 1e-45F, HUGE_VALF, NAN}));
}

TEST_P(Move, FillWritesTheArrayAndNothingElse) {
  std::vector<std::size_t> sizes = short_lengths();
  sizes.insert(sizes.end(), {kThreadedLength, kStreamedLength});
  for (const std::size_t size : sizes) {
    const Fenced<std::int32_t> narrow(size, size % 16);
    const Fenced<double> wide(size, size % 7);
    clear(narrow);
    fill(wide, 2.5);
    EXPECT_TRUE(same_bits(narrow, std::vector<std::int32_t>(size)));
    EXPECT_TRUE(same_bits(wide, std::vector<double>(size, 2.5)));
  }
}

TEST(MoveArguments, AreRefusedBeforeAnythingIsWritten) {
  std::vector<std::int32_t> in{4, 3, 2, 1}, shorter{9, 9};
  const std::vector<std::uint8_t> flags{1, 1, 0, 1};
  EXPECT_EQ(refusal([&] { compact(in, flags, shorter); }), "the output has room for 2 elements and needs 3");
  EXPECT_EQ(refusal([&] { stable_split(in, flags, in); }),
            "the output overlaps an input, and this kernel cannot work in place");
  EXPECT_EQ(refusal([&] { radix_sort(in, shorter); }), "there are 4 elements but 2 values");
  EXPECT_EQ(in, (std::vector<std::int32_t>{4, 3, 2, 1}));
  EXPECT_EQ(shorter, (std::vector<std::int32_t>{9, 9}));
}

}  // namespace
}  // namespace pram::test
