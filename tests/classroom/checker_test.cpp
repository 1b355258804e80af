// Answers that a careless checker would mark wrongly, in either direction.
#include "simulator/classroom/checker.hpp"

#include <gmock/gmock.h>

#include <set>

#include "simulator/classroom/crashes.hpp"

namespace pram::classroom {
namespace {

using testing::HasSubstr;
using testing::Not;

Verdict check(const std::string& name, const std::string& text) {
  static std::map<std::string, Checker> checkers;
  return checkers.try_emplace(name, *find_builtin_exercise(name)).first->second.check({"answer.pram", text});
}

std::string solution(const std::string& name) {
  return find_builtin_exercise(name)->files.at("solution.pram");
}

std::string failures(const Verdict& verdict) {
  std::string names;
  for (const Criterion criterion : kCriteria) {
    if (verdict.findings[criterion].outcome != Outcome::failed) continue;
    names.append(names.empty() ? "" : " ").append(kCriterionNames[criterion]);
  }
  return names;
}

std::int64_t failing_size(const Verdict& verdict) {
  return verdict.findings[kOutput].example.value_or(Example{}).size;
}

// A right scan, followed by `extra`.
Verdict scan_then(const std::string& extra) { return check("scan", solution("scan") + extra); }

// `rounds` steps of `width` processors, which change no output.
std::string padding(const std::string& rounds, const std::string& width) {
  return "for r in 1 .. " + rounds + ":\n  parfor i in 1 .. " + width + ":\n    let x := i\n";
}

std::string blocked_scan(const std::string& length) {
  return "input A[n]\noutput A\nlength := " + length + R"(
k := ceil(n / length)
array Sum[k]
parfor c in 0 .. k - 1:
  for i in c * length + 1 .. min((c + 1) * length, n) - 1:
    A[i] := A[i - 1] ⊕ A[i]
  Sum[c] := A[min((c + 1) * length, n) - 1]
for d in 0 .. floor(lg k) - 1:
  parfor i in 2^(d+1) - 1 .. k - 1 by 2^(d+1):
    Sum[i] := Sum[i - 2^d] ⊕ Sum[i]
for d in floor(lg k) - 1 downto 0:
  parfor i in 3 * 2^d - 1 .. k - 1 by 2^(d+1):
    Sum[i] := Sum[i - 2^d] ⊕ Sum[i]
parfor c in 1 .. k - 1:
  for i in c * length .. min((c + 1) * length, n) - 1:
    A[i] := Sum[c - 1] ⊕ A[i]
)";
}

TEST(Growth, ConstantsAndLowerOrderTermsDoNotMatter) {
  EXPECT_EQ(failures(scan_then(padding("200", "n"))), "");
  EXPECT_EQ(failures(scan_then(padding("100 * ceil(lg n)", "50"))), "");
  EXPECT_EQ(failures(scan_then(padding("ceil(lg n)", "20 * ceil(sqrt(n))"))), "");
}

TEST(Growth, BlocksOfAnyFixedOrLogarithmicLengthPass) {
  for (const char* length : {"7", "100", "1024", "3000", "max(1, 3 * ceil(lg n))"}) {
    EXPECT_EQ(failures(check("scan", blocked_scan(length))), "") << length;
  }
}

TEST(Growth, AFactorOfLogNFailsEvenIfItIsTinyOrRounded) {
  EXPECT_EQ(failures(scan_then(padding("ceil(lg n)", "n div 100"))), "work");
  EXPECT_EQ(failures(scan_then(padding("ceil(lg n) div 3", "n"))), "work");
}

TEST(Growth, LongerBlocksFail) {
  for (const char* length : {"ceil(sqrt(n))", "max(1, ceil(lg n)^2)", "ceil(n / 64)"}) {
    EXPECT_EQ(failures(check("scan", blocked_scan(length))), "span") << length;
  }
}

TEST(Growth, ASmallFasterTermFailsUnderALargeSlowerOne) {
  EXPECT_EQ(failures(scan_then(padding("50", "n") + padding("ceil(lg n)", "n div 8"))), "work");
  EXPECT_EQ(failures(scan_then(padding("500", "1") + padding("ceil(lg n)^2", "1"))), "span");
}

TEST(Growth, AFewThresholdsAreNoStaircase) {
  const std::string thresholds = "if n > 100: A[:] := A[:]\nif n > 3000: A[:] := A[:]\n";
  EXPECT_EQ(failures(check("reverse", solution("reverse") + thresholds)), "");
  EXPECT_EQ(failures(check("reverse", solution("reverse") + "m := 2\nwhile m < n: m := m * m\n")), "span");
}

TEST(Growth, IsMeasuredBetweenThePowersOfTwoAsWell) {
  EXPECT_EQ(failures(scan_then("if n & (n - 1) != 0:\n  for r in 1 .. ceil(lg n):\n    A[:] := A[:]\n")),
            "work");
  EXPECT_EQ(failures(scan_then("for i in n .. 2^ceil(lg n): x := i\n")), "span");
}

TEST(Output, AFaultAtOneSizeIsFound) {
  for (const std::int64_t size : {1, 13, 97, 777, 1000, 20011}) {
    const Verdict verdict = scan_then("if n == " + std::to_string(size) + ":\n  A[n - 1] := A[0] ⊕ A[0]\n");
    EXPECT_EQ(failures(verdict), "output");
    EXPECT_EQ(failing_size(verdict), size);
  }
}

TEST(Output, AFaultFromSomeSizeOnIsNarrowedDown) {
  EXPECT_EQ(failing_size(scan_then("if n > 19 * 31:\n  A[1] := A[0]\n")), 590);
}

TEST(Output, AnAnswerThatLooksAtItsDataIsTriedOnRealOperators) {
  const std::string header =
      "input A[n]\noutput total\ntotal := identity\nfor i in 0 .. n - 1:\n  if A[i] != identity:\n";
  EXPECT_EQ(failures(check("reduce", header + "    total := total ⊕ A[i]\n")), "span");
  EXPECT_EQ(failures(check("reduce", header + "    total := A[i] ⊕ total\n")), "output span");
}

TEST(Output, PaddingThatReachesNoOutputMayBeAnything) {
  EXPECT_EQ(failures(check("doubling-scan", R"(input A[1..n]
output A
array T[2 * n]
T[:] := 0
T[0 .. n - 1] := A[:]
for d in 0 .. ceil(lg n) - 1:
  parfor i in 2^d .. 2 * n - 1:
    T[i] := T[i - 2^d] ⊕ T[i]
A[:] := T[0 .. n - 1]
)")),
            "");
}

TEST(Output, AProgramThatDoesNothingEarnsNothing) {
  const Verdict verdict = check("scan", "input A[n]\noutput A\n");
  EXPECT_EQ(verdict.score, 0);
  EXPECT_EQ(verdict.findings[kWork].outcome, Outcome::not_judged);
  EXPECT_EQ(failing_size(verdict), 2);
}

// The parent idles for long enough that, on one clock, the spawned half is always done.
std::string spawned_total(const std::string& sync) {
  return R"(input A[n]
output total
proc fold(X[m]):
  if m > 1:
    h := m div 2
    spawn fold(X[0 .. h - 1])
    fold(X[h .. m - 1])
    for k in 1 .. 3: idle := k
    )" + sync +
         R"(
    X[0] := X[0] ⊕ X[h]
total := identity
if n > 0:
  fold(A)
  total := A[0]
)";
}

TEST(Races, EarnNothingEvenIfTheOutputIsRight) {
  EXPECT_EQ(failures(check("reduce", spawned_total("sync"))), "");
  for (const char* sync : {"skip", "if len(A) != 13: sync"}) {
    const Verdict verdict = check("reduce", spawned_total(sync));
    EXPECT_EQ(verdict.score, 0) << sync;
    EXPECT_EQ(failures(verdict), "output model") << sync;
    EXPECT_THAT(verdict.findings[kOutput].summary, HasSubstr("race"));
    EXPECT_THAT(verdict.findings[kModel].details,
                testing::AllOf(HasSubstr("error[race]"), HasSubstr("`sync`")));
    EXPECT_THAT(verdict.findings[kModel].details, Not(HasSubstr("--model")));
  }
}

TEST(Limits, WhatNeverEndsFailsWithoutAdviceToRaiseTheLimit) {
  for (const char* extra :
       {"while true:\n  A[0] := A[0]\n", "while true:\n  print n\n", "proc f():\n  f()\nf()\n",
        "proc f():\n  spawn f()\n  f()\nf()\n", "array T[10^13]\n"}) {
    const Verdict verdict = scan_then(extra);
    EXPECT_EQ(verdict.score, 0) << extra;
    EXPECT_THAT(verdict.findings[kOutput].summary, HasSubstr("did not finish"));
    EXPECT_THAT(to_text(verdict), Not(HasSubstr("--max-")));
  }
}

TEST(Limits, AnAnswerCannotEscapeItsTestsByBeingSlow) {
  const std::string fault = "if n == 13:\n  A[1] := A[0]\n";
  EXPECT_EQ(failing_size(scan_then(padding("100000", "1") + fault)), 13);
  EXPECT_THAT(scan_then("for r in 1 .. 3000000:\n  assert r > 0\n").findings[kOutput].summary,
              HasSubstr("too costly"));
}

TEST(Limits, TheLongestAnswerIsRead) {
  std::string text = solution("reverse");
  text.resize(kLargestAnswer, '\n');
  EXPECT_TRUE(check("reverse", text).passed);
  EXPECT_FALSE(check("reverse", text + "\n").passed);
}

TEST(Rules, OnlyTheAllowedProgramsCanBeUsed) {
  const std::string text = "use scan\ninput A[n]\noutput A\nscan(A, op)\n";
  EXPECT_THAT(check("scan", text).findings[kOutput].summary, HasSubstr("does not allow `use scan`"));
  EXPECT_FALSE(Checker(*find_builtin_exercise("scan")).check({"<library>/mine.pram", text}).is_program);
}

TEST(Rules, TheHeaderCannotChangeTheMachineOrTheInputs) {
  std::string text = find_builtin_exercise("zero-before-use")->starter;
  text.replace(text.find("memory garbage"), 14, "memory zero");
  const Verdict verdict = check("zero-before-use", text);
  EXPECT_THAT(verdict.findings[kModel].summary, HasSubstr("garbage"));
  EXPECT_THAT(to_text(verdict), Not(testing::AnyOf(HasSubstr("--memory zero"), HasSubstr("pram show"))));
  EXPECT_FALSE(check("broadcast", "param n = 8\nparam x = 1\noutput B[n]\nB[:] := x\n").is_program);
}

TEST(Rules, AdviceOffersOnlyWhatTheExerciseAllows) {
  const std::string text = "param n = 8\ninput x\noutput B[n]\nparfor i in 0 .. n - 1: B[i] := x\n";
  const std::string closed = check("broadcast", text).findings[kModel].details;
  EXPECT_THAT(closed, HasSubstr("help: copy it to every processor first, in lg n steps\n"));
  EXPECT_THAT(closed, Not(HasSubstr("`param`")));
  Exercise open = *find_builtin_exercise("broadcast");
  open.allowed = {"broadcast"};
  EXPECT_THAT(Checker(open).check({"answer.pram", text}).findings[kModel].details,
              HasSubstr("in lg n steps (`use broadcast`)\n"));
}

TEST(Rules, TheProcessorThatNeverCrashesMayNotDoTheWork) {
  const Verdict verdict = check("write-all", "param n = 8\noutput X[n]\nX[:] := 1\n");
  EXPECT_EQ(verdict.score, 0);
  EXPECT_THAT(verdict.findings[kOutput].summary, HasSubstr("parfor p in processors"));
}

TEST(Crashes, ASmallRunGetsEverySingleCrashAndAlwaysKeepsASurvivor) {
  std::set<std::pair<std::int64_t, std::int64_t>> alone, together;
  for (const Schedule& schedule : crash_schedules({1, 4, 6}, 10, 240, 5)) {
    ASSERT_LT(schedule.failures.size(), 3U);
    const std::vector<Failure>& failures = schedule.failures;
    if (failures.size() == 1) alone.emplace(failures[0].processor, failures[0].step);
    if (failures.size() == 2)
      together.emplace(failures[0].processor + failures[1].processor, failures[0].step);
  }
  EXPECT_EQ(alone.size(), 30U);
  EXPECT_EQ(together.size(), 30U);
}

TEST(Verdicts, DoNotDependOnWhatWasCheckedBefore) {
  const std::string wrong =
      find_builtin_exercise("representatives")->files.at("wrong/the-same-winner-twice.pram");
  const std::string fresh = to_json(check("representatives", wrong));
  check("representatives", solution("representatives"));
  EXPECT_EQ(to_json(check("representatives", wrong)), fresh);
}

}  // namespace
}  // namespace pram::classroom
