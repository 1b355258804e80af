#include "simulator/analysis/sweep.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "simulator/analysis/speedup.hpp"
#include "simulator/inputs/notation.hpp"
#include "tests/analysis/programs.hpp"

namespace pram {
namespace {

const SweepPlan quick{.largest = 4096};

std::string classes(const SizeSweep& sweep) {
  return to_string(sweep.work().growth) + ", " + to_string(sweep.span().growth);
}

SweepFailure failure_of(const Sweep& sweep) { return sweep.failure.value_or(SweepFailure{}); }

TEST(Sweep, NamesTheScans) {
  EXPECT_EQ(classes(sweep_sizes(from_library("scan"), {}, quick)), "n, log n");
  const SizeSweep doubling = sweep_sizes(from_library("doubling-scan"), {}, quick);
  EXPECT_EQ(classes(doubling), "n log n, log n");
  EXPECT_EQ(doubling.work().formula, "n lg n - n + 2");
  EXPECT_FALSE(doubling.is_random);
}

TEST(Sweep, FollowsTheCostModel) {
  EXPECT_EQ(classes(sweep_sizes(from_library("list-rank"), {.cost_model = CostModel::fork_join}, quick)),
            "n log n, log^2 n");
  EXPECT_EQ(classes(sweep_sizes(from_library("compact"), {.cost_model = CostModel::scan}, quick)), "n, 1");
}

// These programs have all had a part in shaping the judge, so they guard it and do not measure it.
// A small budget makes the counts harder to tell apart, so "undecided" is allowed, but no wrong class.
TEST(Sweep, IsNeverWrongOnTheRegressionSet) {
  int counts = 0, named = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(PRAM_SOURCE_DIR "/tests/analysis/growth")) {
    if (file.is_directory()) continue;
    std::stringstream text;
    text << std::ifstream(file.path()).rdbuf();
    const Program program = from_text(text.str());
    const SizeSweep sweep = sweep_sizes(program, {}, {.budget = kDefaultBudget / 10});
    EXPECT_FALSE(sweep.failure) << file.path();
    for (const auto& [key, found] : {std::pair{"work", sweep.work()}, std::pair{"span", sweep.span()}}) {
      ++counts;
      if (!found.growth) continue;
      ++named;
      EXPECT_EQ(to_string(found.growth), note_text(program.header(), key)) << key << " of " << file.path();
    }
  }
  EXPECT_GT(named, 0.7 * counts);
}

TEST(Sweep, DrawsKeysThatMakeAnAverageCase) {
  const Program search = from_text("input A[n], key\ni := 0\nwhile i < n and A[i] != key: i := i + 1\n");
  EXPECT_EQ(classes(sweep_sizes(search, {}, quick)), "n, n");
}

TEST(Sweep, GivesDigitsToAProgramThatNeedsThem) {
  const Program counting = from_text("input A[n]\narray Seen[10]\nfor i in 0 .. n - 1: Seen[A[i]] := 1\n");
  const SizeSweep sweep = sweep_sizes(counting, {}, quick);
  EXPECT_EQ(classes(sweep), "n, n");
  EXPECT_FALSE(sweep.failure);
  EXPECT_TRUE(sweep.failure_on_keys);
}

TEST(Sweep, JudgesAnyListOfSizesWithThePowersBelowIt) {
  const SizeSweep sweep = sweep_sizes(from_library("doubling-scan"), {}, {.sizes = {600, 700, 800, 900}});
  EXPECT_EQ(classes(sweep), "n log n, log n");
  EXPECT_EQ(sweep.rows.size(), 4);
  EXPECT_EQ(sweep.is_work_efficient(), Answer::no);
}

TEST(Sweep, GoesOnWhereAProgramTakesOnlyPowersOfTwo) {
  for (const char* assumes : {"assert n & (n - 1) == 0\n", "x := A[2^ceil(lg n) - 1]\n",
                              "m := 1\nwhile m != n: m := min(2 * m, 2 * n)\n"}) {
    const Program program = from_text("input A[n]\nA[:] := 1\n" + std::string(assumes));
    const SizeSweep sweep = sweep_sizes(program, {}, {.largest = 4096, .budget = kDefaultBudget / 10});
    EXPECT_EQ(to_string(sweep.work().growth), "n") << assumes;
    EXPECT_FALSE(sweep.failure) << assumes;
  }
}

TEST(Sweep, WithdrawsAClassThatHoldsOnlyForEqualSizes) {
  const std::string header = "model CREW\ninput T[n], Pat[m]\n";
  const SizeSweep windows =
      sweep_sizes(from_text(header + "parfor i in 0 .. n - m, j in 0 .. m - 1: x := T[i + j]\n"), {}, quick);
  EXPECT_EQ(classes(windows), "undecided, 1");
  EXPECT_EQ(windows.tied_sizes, (std::vector<std::string>{"n", "m"}));
  EXPECT_EQ(classes(sweep_sizes(from_text(header + "T[:] := 0\nPat[:] := 0\n"), {}, quick)), "n, 1");
}

TEST(Sweep, AveragesOverSeedsWhereTheyMatter) {
  const Program coins = from_text("param n = 1\nparfor i in 1..n:\n  if random(0, 1) == 1: x := i\n");
  const SizeSweep sweep = sweep_sizes(coins, {}, {.largest = 1024});
  EXPECT_TRUE(sweep.is_random);
  EXPECT_GT(sweep.rows.back().runs, 8);
  EXPECT_NEAR(sweep.rows.back().work, 1.5 * 1024, 15);
  EXPECT_EQ(to_string(sweep.work().growth), "n");
  for (const SweepRow& row : sweep_sizes(coins, {}, {.largest = 64, .seeds = 5}).rows) EXPECT_EQ(row.runs, 5);
}

TEST(Sweep, KeepsWithinItsBudget) {
  const std::int64_t budget = 5'000'000;
  const SizeSweep sweep = sweep_sizes(from_library("max-all-pairs"), {}, {.budget = budget});
  double work = 0;
  for (const SweepRow& row : sweep.rows) work += row.work * row.runs;
  EXPECT_TRUE(sweep.out_of_budget);
  EXPECT_LT(work, budget);
  EXPECT_GT(work, budget / 20);
}

TEST(Sweep, AbandonsARunThatNeverEnds) {
  const Program endless =
      from_text("param n = 1\nx := 0\nwhile n > 8:\n  x := x + 1\n  parfor i in 1 .. 999: y := i\n");
  const SizeSweep sweep = sweep_sizes(endless, {}, {.budget = 5'000'000});
  EXPECT_TRUE(sweep.abandoned_run);
  EXPECT_EQ(sweep.rows.back().size, 8);
  EXPECT_EQ(classes(sweep), "undecided, undecided");
}

TEST(Sweep, SkipsTheSizesThatAProgramDoesNotTake) {
  const Program squares = from_text("param n = 4\nassert n > 4\nfor i in 1 .. sqrt(n): x := i\n");
  const SizeSweep sweep = sweep_sizes(squares, {}, {.largest = 1 << 16});
  EXPECT_FALSE(sweep.failure);
  EXPECT_EQ(sweep.rows.front().size, 16);
  EXPECT_EQ(sweep.rows.size() + sweep.skipped.size(), 16);
  EXPECT_EQ(classes(sweep), "sqrt n, sqrt n");
}

TEST(Sweep, EndsAtAFailure) {
  const SizeSweep late = sweep_sizes(from_text("input A[n]\narray T[100]\nT[n] := 1\n"), {}, quick);
  EXPECT_EQ(failure_of(late).size, 128);
  EXPECT_EQ(late.rows.size(), 6);
  const SizeSweep always = sweep_sizes(from_text("input A[n]\nA[n] := 1\n"), {}, quick);
  EXPECT_EQ(failure_of(always).size, 2);
  const SizeSweep conflict = sweep_sizes(from_text("input A[n]\nparfor i in 1..n: x := A[0]\n"), {}, quick);
  EXPECT_EQ(failure_of(conflict).result.status, Status::violation);
}

TEST(Sweep, KnowsWhetherAnythingGrows) {
  EXPECT_TRUE(has_size(from_text("input A[n]\n"), {}));
  EXPECT_TRUE(has_size(from_text("param n = 3\n"), {}));
  EXPECT_FALSE(has_size(from_text("param k = 3\ninput A[8]\n"), {}));
  EXPECT_FALSE(has_size(from_text("input A[n]\n"), {.values = {{"A", Data::integers({1, 2})}}}));
}

TEST(Speedup, StaysWithinBrentsBoundAndBendsNearNOverLgN) {
  for (const char* name : {"scan", "three-phase"}) {
    const ProcessorSweep sweep = sweep_processors(from_library(name), {.size = 4096}, {});
    ASSERT_EQ(sweep.rows.size(), 13) << name;
    for (const SweepRow& row : sweep.rows) {
      EXPECT_LE(row.time, brent_bound(row));
      EXPECT_GE(row.time, std::max(row.span, row.work / row.processors));
      EXPECT_EQ(row.cost, row.processors * row.time);
    }
    EXPECT_NEAR(std::log2(sweep.knee.value_or(1) / (4096.0 / 12)), 0, 0.5) << name;
    EXPECT_GT(sweep.efficiency(sweep.rows[4]), 0.9) << name;
    EXPECT_LT(sweep.efficiency(sweep.rows.back()), 0.15) << name;
  }
}

TEST(Speedup, MeasuresFromOneProcessorWhateverIsListed) {
  const Program program = from_library("three-phase");
  const ProcessorSweep few = sweep_processors(program, {.size = 4096}, {4, 8});
  EXPECT_NEAR(few.speedup(few.rows.back()), 8, 0.2);
  EXPECT_NEAR(few.knee.value_or(0), 4096.0 / 12, 100);
}

TEST(Speedup, ASerialProgramHasNoKnee) {
  EXPECT_FALSE(sweep_processors(from_text("param n = 1\nfor i in 1..n: x := i\n"), {.size = 64}, {}).knee);
}

}  // namespace
}  // namespace pram
