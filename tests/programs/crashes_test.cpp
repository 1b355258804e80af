// Absent processors, crashes and garbage memory, under seeded schedules.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

constexpr std::uint64_t kSchedules = 400;

// The engine of <random> is the same everywhere, and its distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(engine_() % limit); }

 private:
  std::mt19937_64 engine_;
};

struct Schedule {
  Options options;
  Ints present;
};

// From 1 to 40 processors, of which some, and at least one, are present.
Schedule some_present(std::uint64_t seed, Dice& dice) {
  const std::int64_t processors = 1 + dice.below(40), certain = dice.below(processors),
                     percent = dice.below(130);
  Ints present;
  for (std::int64_t p = 0; p < processors; ++p) {
    if (p == certain || dice.below(100) < percent) present.push_back(p);
  }
  return {{.processors = processors, .seed = seed, .present = present}, present};
}

// Crashes some or all but one of those present, within the steps that the run takes without crashes.
void add_crashes(const std::string& name, Schedule& schedule, Dice& dice) {
  const std::int64_t span = succeed(name, schedule.options).result.costs.span;
  const std::int64_t survivor = schedule.present[dice.below(std::ssize(schedule.present))];
  const std::int64_t percent = 20 + dice.below(120);
  for (const std::int64_t p : schedule.present) {
    if (p != survivor && dice.below(100) < percent)
      schedule.options.failures.push_back({p, 1 + dice.below(span)});
  }
}

TEST(Enumeration, RanksThosePresent) {
  for (const std::string name : {"enumerate", "zero-before-use", "zero-before-use-erew"}) {
    for (std::uint64_t seed = 1; seed <= kSchedules / 2; ++seed) {
      Dice dice(seed);
      const Schedule schedule = some_present(seed, dice);
      const Outcome run = succeed(name, schedule.options);
      Strings ranks(run.output("Rank").size(), name == "enumerate" ? "0" : "?"), totals = ranks;
      for (std::size_t k = 0; k < schedule.present.size(); ++k) {
        ranks[schedule.present[k]] = std::to_string(k + 1);
        totals[schedule.present[k]] = std::to_string(schedule.present.size());
      }
      ASSERT_EQ(run.printed("Rank"), ranks) << name << ", seed " << seed;
      ASSERT_EQ(run.printed("Total"), totals) << name << ", seed " << seed;
    }
  }
}

TEST(Enumeration, WithoutZeroingReadsGarbage) {
  const Outcome run = attempt("enumerate", {.processors = 8, .garbage = true, .present = Ints{3, 4, 5}});
  EXPECT_TRUE(run.fault().starts_with("garbage-read")) << run.fault();
}

// The cells of an output that are not garbage: those of the processors that lived to the end.
Ints written(const Data& data) {
  Ints cells;
  for (std::size_t cell = 0; cell < data.size(); ++cell) {
    if (data.garbage.empty() || !data.garbage[cell]) cells.push_back(data.words[cell]);
  }
  return cells;
}

TEST(ZeroBeforeUse, KeepsRanksInOrderAndAgreesOnATotalDespiteCrashes) {
  int runs_with_gaps = 0;
  for (std::uint64_t seed = 1; seed <= kSchedules; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Schedule schedule = some_present(seed, dice);
    add_crashes("zero-before-use", schedule, dice);
    const Outcome run = succeed("zero-before-use", schedule.options);
    const Ints ranks = written(run.output("Rank")), totals = written(run.output("Total"));
    ASSERT_EQ(ranks.size(), schedule.present.size() - schedule.options.failures.size());
    ASSERT_EQ(std::adjacent_find(ranks.begin(), ranks.end(), std::greater_equal<>()), ranks.end());
    ASSERT_EQ(totals, Ints(ranks.size(), totals[0]));
    ASSERT_TRUE(1 <= ranks.front() && ranks.back() <= totals[0] && totals[0] <= std::ssize(schedule.present));
    runs_with_gaps += totals[0] > std::ssize(ranks);
  }
  EXPECT_GT(runs_with_gaps, 100) << "the schedules must crash processors that were already counted";
}

void expect_filled_despite_crashes(const std::string& name, std::int64_t value) {
  std::size_t crashes = 0;
  for (std::uint64_t seed = 1; seed <= kSchedules; ++seed) {
    Dice dice(seed);
    Schedule schedule = some_present(seed, dice);
    const std::int64_t n = seed <= 40 ? static_cast<std::int64_t>(seed) - 1 : dice.below(700);
    schedule.options.size = n;
    add_crashes(name, schedule, dice);
    const Outcome run = succeed(name, schedule.options);
    ASSERT_EQ(written(run.output("X")), Ints(n, value)) << "seed " << seed;
    crashes += run.result.failures.size();
  }
  EXPECT_GT(crashes, 4 * kSchedules);
}

TEST(WriteAll, FillsEveryCellDespiteCrashes) { expect_filled_despite_crashes("write-all", 1); }

TEST(Bootstrap, ClearsGarbageDespiteCrashes) {
  ASSERT_TRUE(library_program("bootstrap").header().garbage);
  expect_filled_despite_crashes("bootstrap", 0);
}

TEST(WriteAll, NeedsCleanMemory) {
  EXPECT_TRUE(attempt("write-all", {.size = 64, .processors = 2, .garbage = true})
                  .fault()
                  .starts_with("garbage-read"));
}

TEST(Bootstrap, LeavesNoWriteToTheProcessorThatCannotFail) {
  for (const char* name :
       {"enumerate", "zero-before-use", "zero-before-use-erew", "write-all", "bootstrap"}) {
    EXPECT_EQ(attempt(name, {.size = 300, .only_processors_write = true}).fault(), "") << name;
  }
}

// Algorithm W's bound: n + P lg n lg P steps of live processors, whatever the crashes.
TEST(WriteAll, StaysWithinItsBoundAgainstEveryAdversary) {
  using Kind = Adversary::Kind;
  for (const Adversary adversary :
       {Adversary{}, {Kind::rate, 0.01}, {Kind::leaders, 0.5}, {Kind::half, 0.02}}) {
    for (const std::int64_t lg_n : {6, 9, 12}) {
      for (const std::int64_t lg_p : {std::int64_t{1}, lg_n / 2, lg_n}) {
        const Options options{.size = 1 << lg_n, .processors = 1 << lg_p, .adversary = adversary};
        const std::int64_t bound = (1 << lg_n) + (1 << lg_p) * lg_n * lg_p;
        for (const std::string name : {"write-all", "bootstrap"}) {
          const Outcome run = succeed(name, options);
          EXPECT_EQ(written(run.output("X")), Ints(1 << lg_n, name == "write-all"));
          EXPECT_LE(run.result.live_processor_steps, 16 * bound)
              << name << ", lg n " << lg_n << ", lg P " << lg_p;
        }
      }
    }
  }
}

}  // namespace
}  // namespace pram::test
