#include <numeric>

#include "tests/kernels/arrays.hpp"

namespace pram::test {
namespace {

PRAM_TEST_ON_EACH_TARGET(ListRank);

using Nodes = std::vector<std::int32_t>;

void expect_ranks(const Nodes& order) {
  Nodes expected(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) expected[order[i]] = order.size() - 1 - i;
  const Fenced<std::int32_t> next(list_through(order), 0), ranks(order.size(), order.size() % 3);
  rank_list(next, ranks);
  EXPECT_TRUE(same_bits(ranks, expected));
  rank_list(next, next);
  EXPECT_TRUE(same_bits(next, expected)) << "in place";
}

std::string fault_in(const Nodes& next) {
  Nodes ranks(next.size(), 7);
  std::string message = refusal([&] { rank_list(next, ranks); });
  EXPECT_TRUE(same_bits(ranks, Nodes(next.size(), 7)));
  return message;
}

bool is_one_list(const Nodes& next) {
  for (std::int32_t head = 0; head < std::ssize(next); ++head) {
    std::size_t length = 0;
    std::int32_t node = head;
    for (; node >= 0 && node < std::ssize(next) && length < next.size(); node = next[node]) ++length;
    if (node == -1 && length == next.size()) return true;
  }
  return false;
}

TEST_P(ListRank, CountsTheLinksToTheTail) {
  std::vector<std::size_t> sizes = short_lengths();
  sizes.push_back(kThreadedLength);
  for (const std::size_t size : sizes) {
    Nodes order = shuffled_nodes(size, size);
    expect_ranks(order);
    std::iota(order.begin(), order.end(), 0);
    expect_ranks(order);
    expect_ranks({order.rbegin(), order.rend()});
  }
}

TEST_P(ListRank, NamesTheFaultInAMalformedList) {
  EXPECT_EQ(fault_in({1, 5, -1}), "node 1 links to 5, which is neither a node nor -1");
  EXPECT_EQ(fault_in({1, -2}), "node 1 links to -2, which is neither a node nor -1");
  EXPECT_EQ(fault_in({2, 2, -1}), "node 0 and node 1 both link to node 2");
  EXPECT_EQ(fault_in({1, -1, 3, -1}), "node 1 and node 3 both end a list");
  EXPECT_EQ(fault_in({1, -1, 3, 2}), "node 2 lies on a cycle");
  EXPECT_EQ(fault_in({0}), "node 0 lies on a cycle");
}

TEST(ListRankFaults, EveryLinkingOfFiveNodesIsJudgedRightly) {
  for (int code = 0; code < 6 * 6 * 6 * 6 * 6; ++code) {
    Nodes next, ranks(5);
    for (int digits = code; next.size() < 5; digits /= 6) next.push_back(digits % 6 - 1);
    ASSERT_EQ(refusal([&] { rank_list(next, ranks); }) == "nothing was thrown", is_one_list(next)) << code;
  }
}

// Swapping two links keeps their sum, so the head still looks right, and a stretch closes into a cycle.
TEST(ListRankFaults, ACycleBesideALongListIsFound) {
  const Nodes order = shuffled_nodes(kThreadedLength, 1);
  for (const std::size_t length : {1, 2, 5000, 250'000}) {
    Nodes next = list_through(order);
    std::swap(next[order[100]], next[order[100 + length]]);
    EXPECT_TRUE(fault_in(next).ends_with("lies on a cycle")) << length;
  }
}

}  // namespace
}  // namespace pram::test
