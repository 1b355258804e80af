// The examples that courses work by hand, and the inputs on which their printed algorithms go wrong.
#include <gtest/gtest.h>

#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

Options eight_numbers() { return given({{"A", {3, 1, 7, 0, 4, 1, 6, 3}}}); }
Ints one_to_eight_twice() { return {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8}; }

TEST(WorkedExample, ScanPrescanAndReduce) {
  EXPECT_EQ(succeed("scan", eight_numbers()).integers("A"), (Ints{3, 4, 11, 11, 15, 16, 22, 25}));
  EXPECT_EQ(succeed("prescan", eight_numbers()).integers("A"), (Ints{0, 3, 4, 11, 11, 15, 16, 22}));
  EXPECT_EQ(succeed("reduce", eight_numbers()).integer("total"), 25);
}

TEST(WorkedExample, TheUpSweepLeavesEachNodeInItsLastLeaf) {
  const Program up = own_program("use prescan\ninput A[n]\noutput A\nprescan_up(A, op)\n");
  EXPECT_EQ(succeed(up, eight_numbers()).integers("A"), (Ints{3, 4, 7, 11, 4, 5, 6, 25}));
}

TEST(WorkedExample, SplitByTheLowestBitAndRadixSort) {
  const Ints keys{5, 7, 3, 1, 4, 2, 7, 2};
  EXPECT_EQ(succeed("split", given({{"A", keys}, {"F", {1, 1, 1, 1, 0, 0, 1, 0}}})).integers("A"),
            (Ints{4, 2, 2, 5, 7, 3, 1, 7}));
  const Outcome sorted = succeed("radix-sort", given({{"A", keys}}));
  EXPECT_EQ(sorted.integers("A"), (Ints{1, 2, 2, 3, 4, 5, 7, 7}));
  EXPECT_EQ(sorted.result.phases.size(), 3);
}

TEST(WorkedExample, SixteenNumbersUpAndDownTheTree) {
  const Options options = given({{"A", one_to_eight_twice()}});
  const Program up = own_program("use scan\ninput A[n]\noutput A\nup_sweep(A, op)\n");
  EXPECT_EQ(succeed(up, options).integers("A"), (Ints{1, 3, 3, 10, 5, 11, 7, 36, 1, 3, 3, 10, 5, 11, 7, 72}));
  EXPECT_EQ(succeed("reduce", options).integer("total"), 72);
  for (const char* name : {"scan", "recursive-scan"}) {
    EXPECT_EQ(succeed(name, options).integers("A"),
              (Ints{1, 3, 6, 10, 15, 21, 28, 36, 37, 39, 42, 46, 51, 57, 64, 72}));
  }
}

TEST(WorkedExample, SixteenDigitsDecodeExactlyWithEveryPrefix) {
  const Outcome run = succeed("decode-digits", given({{"D", one_to_eight_twice()}}));
  EXPECT_EQ(run.integer("value"), 1234567812345678);
  const Strings prefixes = run.printed("V");
  for (std::size_t k = 0; k < 16; ++k) EXPECT_EQ(prefixes.at(k), std::string("1234567812345678", k + 1));
}

TEST(WorkedExample, ARunningMinimumNeedsNoIdentity) {
  Options options = given({{"A", {5, 7, 3, 4, 1}}});
  options.op = "fn lower(a, b) = if b < a then b else a";
  EXPECT_EQ(succeed("scan", options).integers("A"), (Ints{5, 5, 3, 3, 1}));
}

TEST(WorkedExample, ThreePhasesOfTwelveNumbersOnFourProcessors) {
  Options options = given({{"A", {4, 7, 1, 0, 5, 2, 6, 4, 8, 1, 9, 5}}});
  options.processors = 4;
  for (const char* name : {"three-phase", "three-phase-fixup"}) {
    EXPECT_EQ(succeed(name, options).integers("A"), (Ints{4, 11, 12, 12, 17, 19, 25, 29, 37, 38, 47, 52}));
  }
  EXPECT_EQ(succeed("three-phase", options).phase("chunk sums").span, 3);
}

// n + P lg P is the cost, P × time. The work stays linear even where P = n.
TEST(WorkedExample, ThreePhaseCostIsLinearOnlyUpToNOverLgNProcessors) {
  const std::int64_t lg_n = 16, n = 1 << lg_n;
  const Result few = succeed("three-phase", {.size = n, .processors = n / lg_n}).result;
  const Result many = succeed("three-phase", {.size = n, .processors = n}).result;
  EXPECT_LE(few.cost, 4 * n);
  EXPECT_GE(many.cost, 2 * n * lg_n);
  EXPECT_LE(many.costs.work, 4 * n);
}

TEST(WorkedExample, CompactionFindsTheEligibleStudents) {
  const Ints eligible{0, 1, 1, 0, 1, 1, 1, 0};
  EXPECT_EQ(succeed("scan", given({{"A", eligible}})).integers("A"), (Ints{0, 1, 2, 2, 3, 4, 5, 5}));
  const Outcome run = succeed("compact", given({{"A", {1, 2, 3, 4, 5, 6, 7, 8}}, {"F", eligible}}));
  EXPECT_EQ(run.integers("B"), (Ints{2, 3, 5, 6, 7}));
  EXPECT_EQ(run.integer("count"), 5);
}

TEST(WorkedExample, FiveGradesTakeFiveCompactionsOfWhatIsLeft) {
  const Outcome run =
      succeed("categorize", given({{"A", {1, 2, 3, 4, 5, 6, 7, 8}}, {"Class", {2, 0, 0, 4, 1, 0, 2, 3}}}));
  EXPECT_EQ(run.integers("B"), (Ints{2, 3, 6, 5, 1, 7, 8, 4}));
  ASSERT_EQ(run.result.phases.size(), 5);
  for (int k = 1; k < 5; ++k) EXPECT_LT(run.result.phases[k].costs.work, run.result.phases[k - 1].costs.work);
}

TEST(WorkedExample, ProcessorsThreeFourAndFiveOnADirtyTree) {
  const Outcome run = succeed("zero-before-use", {.processors = 8, .present = Ints{3, 4, 5}});
  EXPECT_EQ(run.printed("Rank"), (Strings{"?", "?", "?", "1", "2", "3", "?", "?"}));
  EXPECT_EQ(run.printed("Total"), (Strings{"?", "?", "?", "3", "3", "3", "?", "?"}));
}

TEST(WorkedExample, BootstrappingClearsPowersOfLgN) {
  Strings stages;
  for (const Phase& phase : succeed("bootstrap", sized(1024)).result.phases) stages.push_back(phase.name);
  EXPECT_EQ(stages, (Strings{"stage 1: 10 cells", "stage 2: 100 cells", "stage 3: 1000 cells",
                             "stage 4: 1024 cells"}));
}

// Adding the wrong even cell to each odd one gives 1 3 13 10.
TEST(WorkedExample, OddEvenScanOfFourNumbers) {
  EXPECT_EQ(succeed("recursive-scan", given({{"A", {1, 2, 3, 4}}})).integers("A"), (Ints{1, 3, 6, 10}));
}

// A two-way partition never ends on equal keys.
TEST(WorkedExample, QuicksortOfEqualKeysAndOfNone) {
  for (const char* name : {"quicksort", "segmented-quicksort"}) {
    for (const Ints& keys : {Ints{2, 2}, Ints{}})
      EXPECT_EQ(succeed(name, given({{"A", keys}})).integers("A"), keys);
  }
}

TEST(WorkedExample, GatherTheKeysUpToAPivot) {
  const Program gather = own_program(R"(
use broadcast
use compact
input A[n]
output Low
array Pivot[n], F[n]
broadcast(A[0], Pivot)
F[:] := A[:] <= Pivot[:]
Low := compact(A, F)
)");
  EXPECT_EQ(succeed(gather, eight_numbers()).integers("Low"), (Ints{3, 1, 0, 1, 3}));
}

TEST(WorkedExample, SegmentedScanOfPairs) {
  EXPECT_EQ(
      succeed("segmented-scan", given({{"A", {5, 1, 3, 4, 3, 9, 2, 6}}, {"F", {1, 0, 1, 0, 0, 0, 1, 0}}}))
          .integers("A"),
      (Ints{5, 6, 3, 7, 10, 19, 2, 8}));
}

// Pointer jumping with stale double buffers goes wrong from five nodes on.
TEST(WorkedExample, ListOfFiveNodes) {
  const Options options = given({{"Next", {1, 2, 3, 4, kNil}}});
  EXPECT_EQ(succeed("reverse-list", options).integers("Prev"), (Ints{kNil, 0, 1, 2, 3}));
  EXPECT_EQ(succeed("list-rank", options).integers("Rank"), (Ints{0, 1, 2, 3, 4}));
}

// The second differences of a span in lg n are 0 for log n, and a constant for log² n.
TEST(WorkedExample, ListRankingSpanIsLogSquaredWhenALoopCostsLgM) {
  const auto curvature = [](CostModel model, int lg_m) {
    const auto span = [&](int lg) {
      return succeed("list-rank", {.size = 1 << lg, .cost_model = model}).result.costs.span;
    };
    return span(lg_m + 1) - 2 * span(lg_m) + span(lg_m - 1);
  };
  for (const int lg_m : {4, 7, 10}) {
    EXPECT_EQ(curvature(CostModel::pram, lg_m), 0);
    EXPECT_EQ(curvature(CostModel::fork_join, lg_m), 2);
  }
}

}  // namespace
}  // namespace pram::test
