// What the machine promises beyond the language's cases: freed arrays, order across tasks, and observers.
#include <gtest/gtest.h>

#include "pram/simulator.hpp"

namespace pram {
namespace {

Result run_text(const std::string& text, const Options& options = {}, Observer* observer = nullptr) {
  return run(Program({"test.pram", text}), options, observer);
}

std::vector<Word> first_output(const Result& result) {
  return result.outputs.empty() ? std::vector<Word>{} : result.outputs[0].data.words;
}

TEST(Memory, DeadArraysDoNotCountAgainstTheLimit) {
  Options options;
  options.limits.cells = 5000;
  const Result result = run_text(R"(output Kept
proc fresh(value):
  array T[1000]
  T[:] := value
  return T
Kept := fresh(7)
for k in 1..100:
  Other := fresh(k)
)",
                                 options);
  EXPECT_EQ(first_output(result), std::vector<Word>(1000, 7));
}

TEST(Memory, ArraysOfSleepingCallsSurviveACollection) {
  Options options;
  options.limits.cells = 80'000;
  const Result result = run_text(R"(output total
proc count(depth):
  array Mine[20]
  Mine[:] := depth
  for k in 1..20:
    array Scratch[200]
    Scratch[:] := -1
  if depth == 0:
    return 0
  left := spawn count(depth - 1)
  right := count(depth - 1)
  sync
  return left + right + Mine[19]
total := count(5)
)",
                                 options);
  EXPECT_EQ(first_output(result), std::vector<Word>{5 + 2 * 4 + 4 * 3 + 8 * 2 + 16 * 1});
}

TEST(Writes, PriorityGoesToTheLowestIndexAcrossArmsAndDownwardRanges) {
  const Result result = run_text(R"(model CRCW-priority
output R[1]
proc put(value):
  R[0] := value
parfor i in 9 downto 2:
  if i mod 2 == 1:
    put(i)
  else:
    put(10 * i)
)");
  EXPECT_EQ(first_output(result), std::vector<Word>{20});
}

TEST(Writes, AnyWriterCanWinOnAnArbitraryMachine) {
  std::vector<int> wins(5);
  Options options;
  for (options.seed = 0; options.seed < 100; ++options.seed) {
    const std::vector<Word> pair = first_output(
        run_text("model CRCW-arbitrary\noutput R[1]\nparfor i in 0..4: R[0] := (i, -i)", options));
    ASSERT_EQ(pair.size(), 2);
    EXPECT_EQ(pair[0], -pair[1]);
    ++wins.at(pair[0]);
  }
  for (const int count : wins) EXPECT_GT(count, 0);
}

TEST(Symbols, ALargeNumberIsNeverTakenForAnOperand) {
  Options options{.values = {{"A", Data::integers({1})}}, .op = "symbolic"};
  EXPECT_EQ(run_text("input A[n]\noutput A\nA[0] := 2^62", options).status, Status::error);
}

// Watches only the third step.
class LateObserver : public Observer {
 public:
  bool wants_detail(std::int64_t step) override { return step == 3; }
  void on_start(const std::vector<Store>&) override {}
  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    active.push_back(summary.active);
    if (detail != nullptr) announced = detail->stores.at(0).contents.words;
  }

  std::vector<std::int64_t> active;
  std::vector<Word> announced;
};

TEST(Observers, AreToldTheMemoryAgainAfterStepsThatTheySkipped) {
  LateObserver observer;
  run_text("output A[3]\nA[:] := 4\nA[1] := 5\nA[0..1] := 6", {}, &observer);
  EXPECT_EQ(observer.active, (std::vector<std::int64_t>{3, 1, 2}));
  EXPECT_EQ(observer.announced, (std::vector<Word>{4, 5, 4}));
}

}  // namespace
}  // namespace pram
