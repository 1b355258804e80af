// The sums and scans: their results under every operator, and their exact costs.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

Strings inclusive_scans() {
  return {"scan", "doubling-scan", "recursive-scan", "three-phase", "three-phase-fixup", "lookback-scan"};
}

// `mul` is left out, since a long product overflows.
Strings operators_with_identity() {
  return {"add", "min", "max", "and", "or", "xor", "affine", "matrix", "matrix-mod", "symbolic"};
}

Strings all_operators() {
  Strings names = operators_with_identity();
  names.insert(names.end(), {"first", "last"});
  return names;
}

Options under(const std::string& op, std::int64_t n) {
  Options options = sized(n, n);
  options.op = op;
  return options;
}

Options on(std::int64_t processors, std::int64_t n) {
  Options options = sized(n);
  options.processors = processors;
  return options;
}

Ints prefix_sums(Ints cells) {
  std::partial_sum(cells.begin(), cells.end(), cells.begin());
  return cells;
}

// Generated cells depend on the input's name and not on the program, so both runs see the same ones.
void expect_as_serial(const Strings& names, const Strings& operators, const std::string& output,
                      const std::string& serial_text) {
  const Program serial = own_program(serial_text);
  for (const std::string& op : operators) {
    for (const std::int64_t n : awkward_sizes()) {
      const Strings expected = succeed(serial, under(op, n)).printed(output);
      for (const std::string& name : names) {
        ASSERT_EQ(succeed(name, under(op, n)).printed(output), expected)
            << name << ", " << op << ", n = " << n;
      }
    }
  }
}

TEST(Scans, GivePrefixSumsAtEverySmallSize) {
  for (const std::string& name : inclusive_scans()) {
    for (std::int64_t n = 0; n <= 130; ++n) {
      const Outcome run = succeed(name, sized(n, n));
      ASSERT_EQ(run.integers("A"), prefix_sums(run.input("A"))) << name << ", n = " << n;
    }
  }
}

TEST(Scans, AgreeWithTheSerialLoopUnderEveryOperator) {
  expect_as_serial(inclusive_scans(), all_operators(), "A", R"(
input A[n]
output A
for i in 1 .. n - 1:
  A[i] := A[i - 1] ⊕ A[i]
)");
}

TEST(Scans, GatherEachPrefixInOrder) {
  for (const std::string& name : inclusive_scans()) {
    EXPECT_EQ(succeed(name, under("symbolic", 5)).printed("A"),
              (Strings{"a0", "a0..a1", "a0..a2", "a0..a3", "a0..a4"}))
        << name;
  }
}

TEST(Scans, TakeRealsAndAnOperatorOfTheUsers) {
  for (const std::string& name : inclusive_scans()) {
    Options options;
    options.values["A"] = Data::reals({0.5, -2, 0.25, 8, -1});
    EXPECT_EQ(succeed(name, options).reals("A"), (Reals{0.5, -1.5, -1.25, 6.75, 5.75})) << name;
    options.op = "fn furthest(a, b) = if abs(b) > abs(a) then b else a";
    EXPECT_EQ(succeed(name, options).reals("A"), (Reals{0.5, -2, -2, 8, 8})) << name;
  }
}

TEST(Prescan, AgreesWithTheSerialLoopUnderEveryOperator) {
  expect_as_serial({"prescan"}, operators_with_identity(), "A", R"(
input A[n]
output A
before := identity
for i in 0 .. n - 1:
  A[i], before := before, before ⊕ A[i]
)");
}

TEST(Prescan, StartsFromAnIdentityThatIsNotZero) {
  Options options = given({{"A", {3, 2, 7, 2, 5}}});
  options.op = "mul";
  EXPECT_EQ(succeed("prescan", options).integers("A"), (Ints{1, 3, 6, 42, 84}));
}

TEST(Prescan, IsRefusedForAnOperatorWithNoIdentity) {
  EXPECT_EQ(attempt("prescan", under("first", 5)).result.status, Status::invalid);
}

TEST(Reduce, AgreesWithTheSerialLoopUnderEveryOperator) {
  expect_as_serial({"reduce"}, operators_with_identity(), "total", R"(
input A[n]
output total
total := identity
for i in 0 .. n - 1:
  total := total ⊕ A[i]
)");
}

TEST(Reduce, NeedsAnIdentityOnlyForAnEmptyInput) {
  Options options = given({{"A", {3, 2, 7, 2, 5}}});
  options.op = "last";
  EXPECT_EQ(succeed("reduce", options).integer("total"), 5);
  EXPECT_EQ(succeed("reduce", under("fn left((a, b), (c, d)) = (a, b)", 5)).output("total").type.width(), 2);
  EXPECT_NE(attempt("reduce", under("last", 0)).fault().find("identity"), std::string::npos);
}

TEST(SegmentedScan, AgreesWithTheSerialLoopUnderEveryOperator) {
  expect_as_serial({"segmented-scan"}, all_operators(), "A", R"(
#: generate F flags 25
input A[n], F[n]
output A
for i in 1 .. n - 1:
  if not F[i]:
    A[i] := A[i - 1] ⊕ A[i]
)");
}

TEST(Broadcast, FillsEveryCell) {
  for (const std::int64_t n : awkward_sizes()) {
    Options options = sized(n);
    options.values["x"] = Data::scalar(std::int64_t{-7});
    EXPECT_EQ(succeed("broadcast", options).integers("B"), Ints(n, -7));
  }
}

TEST(LookbackScan, TakesAnyTileSize) {
  for (std::int64_t tile = 1; tile <= 40; ++tile) {
    Options options = sized(37);
    options.values["tile"] = Data::scalar(tile);
    const Outcome run = succeed("lookback-scan", options);
    EXPECT_EQ(run.integers("A"), prefix_sums(run.input("A"))) << tile;
  }
}

// Exact costs, for n of 1 or more. A call is a step of one processor, and so is a test.

std::int64_t floor_lg(std::int64_t n) {
  return n < 1 ? 0 : std::bit_width(static_cast<std::uint64_t>(n)) - 1;
}
std::int64_t ceil_lg(std::int64_t n) { return n < 2 ? 0 : floor_lg(n - 1) + 1; }
std::int64_t ones(std::int64_t n) { return std::popcount(static_cast<std::uint64_t>(n)); }
std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

using WorkAndSpan = std::pair<std::int64_t, std::int64_t>;

WorkAndSpan work_and_span(const Costs& costs) { return {costs.work, costs.span}; }
WorkAndSpan costs_of(const std::string& name, std::int64_t n) {
  return work_and_span(succeed(name, sized(n)).result.costs);
}

// The applications of ⊕ in the two sweeps of `scan`, and the rounds that they take.
std::int64_t sweep_work(std::int64_t n) { return 2 * n - ones(n) - floor_lg(n) - 1; }
std::int64_t sweep_span(std::int64_t n) { return floor_lg(n) + floor_lg(2 * n / 3); }

Ints many_sizes() {
  Ints sizes(130);
  std::iota(sizes.begin(), sizes.end(), 1);
  sizes.insert(sizes.end(), {1000, 1023, 1024, 1025, 3071, 3072, 65536, 100'003});
  return sizes;
}

TEST(ExactCosts, OfTheTreeScans) {
  for (const std::int64_t n : many_sizes()) {
    SCOPED_TRACE(n);
    const std::int64_t rounds = ceil_lg(n), calls = floor_lg(n) + 1;
    ASSERT_EQ(costs_of("scan", n), WorkAndSpan(sweep_work(n) + 2, sweep_span(n) + 2));
    ASSERT_EQ(costs_of("recursive-scan", n),
              WorkAndSpan(sweep_work(n) + 2 * calls, sweep_span(n) + 2 * calls));
    ASSERT_EQ(costs_of("prescan", n), WorkAndSpan(2 * n + 2, 2 * rounds + 4));
    ASSERT_EQ(costs_of("doubling-scan", n), WorkAndSpan(n * rounds - (1 << rounds) + 2, rounds + 1));
    ASSERT_EQ(costs_of("reduce", n), WorkAndSpan(2 * n + 3, rounds + 5));
    ASSERT_EQ(costs_of("broadcast", n), WorkAndSpan(n + 2, rounds + 3));
  }
}

TEST(ExactCosts, OfScanOnFewerProcessors) {
  for (const std::int64_t n : {1, 7, 8, 37, 64, 1000}) {
    for (const std::int64_t processors : {1, 2, 3, 8, 50, 2000}) {
      std::int64_t time = 2;
      for (std::int64_t block = 1; block <= n; block *= 2) {
        time += ceil_div(n / (2 * block), processors) + ceil_div((n - block) / (2 * block), processors);
      }
      const Result result = succeed("scan", on(processors, n)).result;
      EXPECT_EQ(result.costs.time, time) << "n = " << n << ", P = " << processors;
      EXPECT_EQ(result.cost, processors * time);
    }
  }
}

template <class Check>
void for_sizes_and_processors(Check check) {
  for (const std::int64_t n : {1, 2, 3, 5, 7, 12, 16, 37, 64, 100, 1000, 4099}) {
    for (const std::int64_t processors : {1, 2, 3, 4, 5, 7, 8, 12, 13, 37, 64, 5000}) {
      SCOPED_TRACE(testing::Message() << "n = " << n << ", P = " << processors);
      check(n, processors);
    }
  }
}

TEST(ExactCosts, OfThreePhase) {
  for_sizes_and_processors([](std::int64_t n, std::int64_t processors) {
    const std::int64_t k = std::min(n, processors), chunk = ceil_div(n, k);
    const Outcome run = succeed("three-phase", on(processors, n));
    EXPECT_EQ(run.integers("A"), prefix_sums(run.input("A")));
    EXPECT_EQ(work_and_span(run.phase("chunk sums")), WorkAndSpan(n, chunk));
    EXPECT_EQ(work_and_span(run.phase("scan of sums")), WorkAndSpan(sweep_work(k) + 3, sweep_span(k) + 3));
    EXPECT_EQ(work_and_span(run.phase("chunk scans")), WorkAndSpan(n, chunk + (k > 1)));
    EXPECT_EQ(run.result.costs.work, 2 * n + sweep_work(k) + 5);
    EXPECT_EQ(run.result.cost, processors * run.result.costs.span);
  });
}

TEST(ExactCosts, OfThreePhaseFixup) {
  for_sizes_and_processors([](std::int64_t n, std::int64_t processors) {
    const std::int64_t k = std::min(n, processors), chunk = ceil_div(n, k);
    const Outcome run = succeed("three-phase-fixup", on(processors, n));
    EXPECT_EQ(run.integers("A"), prefix_sums(run.input("A")));
    EXPECT_EQ(work_and_span(run.phase("chunk scans")), WorkAndSpan(n - k + 1, chunk));
    EXPECT_EQ(work_and_span(run.phase("scan of sums")),
              WorkAndSpan(sweep_work(k) + k + 3, sweep_span(k) + 4));
    EXPECT_EQ(work_and_span(run.phase("fix-up")), WorkAndSpan(n - n / k, k > 1 ? chunk : 0));
  });
}

TEST(Prescan, NeverReadsTheLastCell) {
  const Program offsets = own_program(
      "memory garbage\nuse prescan\ninput Count[n]\noutput Off[n + 1]\n"
      "Off[0 .. n - 1] := Count[:]\nprescan(Off, op, identity)\n");
  EXPECT_EQ(succeed(offsets, given({{"Count", {8, 6, 7, 5}}})).integers("Off"), (Ints{0, 8, 14, 21, 26}));
  EXPECT_EQ(succeed(offsets, given({{"Count", {}}})).integers("Off"), Ints{0});
}

}  // namespace
}  // namespace pram::test
