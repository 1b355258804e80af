// The inputs that `-n` generates.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

Program with_note(const std::string& note, const std::string& input = "A[n]") {
  return own_program("#: generate " + note + "\nparam k = 3\ninput " + input + "\noutput A\n");
}

Ints generated(const std::string& kind, std::int64_t n = 500, std::uint64_t seed = 1) {
  return succeed(with_note("A " + kind), sized(n, seed)).input("A");
}

Ints distinct(const Ints& cells) {
  const std::set<std::int64_t> values(cells.begin(), cells.end());
  return {values.begin(), values.end()};
}

Ints from(std::int64_t first, std::size_t count) {
  Ints cells(count);
  std::iota(cells.begin(), cells.end(), first);
  return cells;
}

TEST(Generate, GivesDigitsWhereThereIsNoNote) {
  const Outcome run = succeed(own_program("input A[n], B[n]\noutput A\n"), sized(500));
  EXPECT_EQ(distinct(run.input("A")), from(0, 10));
  EXPECT_EQ(distinct(run.input("B")), from(0, 10));
  EXPECT_NE(run.input("A"), run.input("B"));
}

TEST(Generate, FollowsTheSeed) {
  EXPECT_EQ(generated("operands", 50, 7), generated("operands", 50, 7));
  EXPECT_NE(generated("operands", 50, 7), generated("operands", 50, 8));
}

TEST(Generate, KeepsAGivenInputAndTakesItsSize) {
  const Outcome run = succeed("compact", given({{"A", {4, 5, 6}}}));
  EXPECT_EQ(run.input("A"), (Ints{4, 5, 6}));
  EXPECT_EQ(run.input("F").size(), 3);
}

TEST(Generate, ShapesOperandsForTheOperator) {
  const Outcome run = succeed("segmented-scan", {.size = 5, .op = "matrix"});
  EXPECT_EQ(run.options.values.at("A").type.width(), 4);
  EXPECT_EQ(run.options.values.at("F").type.width(), 1);
}

TEST(Generate, CoversEachRangeAndNoMore) {
  EXPECT_EQ(distinct(generated("range -2 k")), from(-2, 6));
  EXPECT_EQ(distinct(generated("below k")), from(0, 3));
  EXPECT_EQ(distinct(generated("bits k")), from(0, 8));
  EXPECT_EQ(distinct(generated("flags")), from(0, 2));
  EXPECT_EQ(distinct(generated("flags 100")), Ints{1});
  EXPECT_EQ(distinct(generated("text ab")), from('a', 2));
  EXPECT_EQ(distinct(generated("image")), from(0, 3));
  EXPECT_EQ(distinct(generated("permutation")), from(0, 500));
  EXPECT_EQ(generated("count 1"), from(1, 500));
  const Reals reals = succeed(with_note("A reals 1 2"), sized(500)).reals("A");
  EXPECT_TRUE(std::all_of(reals.begin(), reals.end(), [](double x) { return 1 <= x && x <= 2; }));
}

TEST(Generate, MakesOneListThroughAllNodesFromTheFirstIndex) {
  for (const std::int64_t n : {1, 2, 5, 100}) {
    const Ints next = succeed(with_note("A list", "A[1..n]"), sized(n)).input("A");
    // Every node but the head is named once, and nil is too.
    const std::int64_t head =
        n * (n + 1) / 2 - (std::accumulate(next.begin(), next.end(), std::int64_t{0}) - kNil);
    std::int64_t visited = 0;
    for (std::int64_t node = head; node != kNil && visited <= n; node = next.at(node - 1)) ++visited;
    EXPECT_EQ(visited, n);
  }
}

TEST(Generate, MakesATreeWithOneRootAndAForestWithSeveral) {
  const auto roots = [](const std::string& kind) {
    return distinct(succeed("forest-roots", given({{"Parent", generated(kind)}})).integers("Root")).size();
  };
  EXPECT_EQ(roots("tree"), 1);
  EXPECT_GT(roots("forest"), 1);
}

TEST(Generate, NamesTheFaultInANote) {
  const std::map<std::string, std::string> faults{{"B flags", "no input `B`"},
                                                  {"A lsit", "`lsit` is not a kind"},
                                                  {"A range 1", "wrong number of arguments"},
                                                  {"A below q", "`q` is neither"},
                                                  {"A range 5 1", "holds no value"},
                                                  {"A bits 64", "0 to 63 bits"},
                                                  {"A flags 101", "percentage"}};
  for (const auto& [note, fault] : faults) {
    const Outcome run = attempt(with_note(note), sized(4));
    ASSERT_EQ(run.result.status, Status::invalid) << note;
    EXPECT_NE(run.fault().find(fault), std::string::npos) << run.fault();
    EXPECT_EQ(run.result.errors[0].line(), 1);
  }
}

TEST(Generate, RefusesMoreCellsThanTheLimitBeforeMakingThem) {
  const Program square = with_note("A image", "A[n, n]");
  EXPECT_EQ(attempt(square, {.size = 10, .limits = {.cells = 1000}}).result.status, Status::ok);
  EXPECT_EQ(attempt(square, {.size = 32, .limits = {.cells = 1000}}).result.status, Status::limit);
  EXPECT_EQ(attempt(square, sized(10'000'000'000'000)).result.status, Status::limit);
}

}  // namespace
}  // namespace pram::test
