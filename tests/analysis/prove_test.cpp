#include "simulator/analysis/prove.hpp"

#include <gtest/gtest.h>

#include "tests/analysis/programs.hpp"

namespace pram {
namespace {

using Kind = Specification::Kind;

const std::string header = "input A[n]\noutput A\n";
const std::string serial_scan = "for i in 1 .. n - 1: A[i] := A[i - 1] ⊕ A[i]\n";

ProofPlan plan_for(const Specification& specification) {
  return {.specification = specification, .largest = 40, .largest_varied = 9};
}

Proof proof_of(const std::string& text, const Specification& specification = {}) {
  return prove(from_text(text), {}, plan_for(specification));
}

// "proved", "n = 3: wrong-result", "n = 3, P = 2: ..." or "undecided: inspects-data"
std::string outcome(const Proof& proof) {
  if (proof.verdict == Proof::Verdict::proved) return "proved";
  const Result& fault = proof.fault;
  const std::string code = (fault.errors.empty() ? fault.violations.at(0).diagnostic : fault.errors[0]).code;
  if (!proof.counterexample) return "undecided: " + code;
  const Counterexample& example = *proof.counterexample;
  const std::string with =
      example.varied.empty() ? "" : ", " + example.varied + " = " + std::to_string(example.value);
  return "n = " + std::to_string(example.size) + with + ": " + code;
}

std::string outcome(const std::string& text, const Specification& specification = {}) {
  return outcome(proof_of(text, specification));
}

WrongCell wrong_cell(const Proof& proof) {
  return proof.counterexample.value_or(Counterexample{}).cell.value_or(WrongCell{});
}

TEST(Prove, AcceptsTheLibraryOnlyAsWhatEachProgramIs) {
  const std::pair<const char*, Kind> programs[] = {
      {"scan", Kind::scan},        {"doubling-scan", Kind::scan},     {"recursive-scan", Kind::scan},
      {"three-phase", Kind::scan}, {"three-phase-fixup", Kind::scan}, {"lookback-scan", Kind::scan},
      {"prescan", Kind::prescan},  {"reduce", Kind::reduce}};
  for (const auto& [name, right_kind] : programs) {
    for (const Kind kind : {Kind::scan, Kind::prescan, Kind::reduce}) {
      const Proof proof = prove(from_library(name), {}, plan_for({kind}));
      EXPECT_EQ(proof.verdict, kind == right_kind ? Proof::Verdict::proved : Proof::Verdict::refuted)
          << name << " as " << to_string(kind) << ": " << outcome(proof);
    }
  }
}

TEST(Prove, NamesTheStepThatSwappedItsOperands) {
  const Proof proof = proof_of(header + "A[0] := A[0]\nfor i in 1 .. n - 1: A[i] := A[i] ⊕ A[i - 1]\n");
  EXPECT_EQ(outcome(proof), "n = 2: wrong-result");
  const Symbol::BadJoin join = wrong_cell(proof).bad_join.value_or(Symbol::BadJoin{});
  EXPECT_EQ(wrong_cell(proof).name, "A[1]");
  EXPECT_EQ(join.step, 2);
  EXPECT_EQ(join.line, 4);
  EXPECT_EQ(to_string(join.left) + " " + to_string(join.right), "a1 a0");
}

TEST(Prove, RejectsWhatWorksOnlyAtSomeSizes) {
  const std::string round = ":\n  parfor i in 2^d .. n - 1: A[i] := A[i - 2^d] ⊕ A[i]\n";
  EXPECT_EQ(outcome(header + "for d in 0 .. ceil(lg n) - 1" + round), "proved");
  EXPECT_EQ(outcome(header + "for d in 0 .. floor(lg n) - 1" + round), "n = 3: wrong-result");
  EXPECT_EQ(outcome(header + "for d in 0 .. lg n - 1" + round), "n = 3: not-whole");
  EXPECT_EQ(outcome(header + "for d in 0 .. 4" + round), "n = 33: wrong-result");
}

TEST(Prove, KeepsToTheSizesThatAnAssertionAllows) {
  const std::string rounds =
      "for d in 0 .. lg n - 1:\n  parfor i in 2^d .. n - 1: A[i] := A[i - 2^d] ⊕ A[i]\n";
  for (const char* guard : {"assert n & (n - 1) == 0\n", "k := floor(lg n)\nassert 2^k == len(A)\n",
                            "proc need(X[m]): assert m == 2^ceil(lg m)\nneed(A)\n"}) {
    const Proof proof = proof_of(std::string(header).append(guard).append(rounds));
    EXPECT_EQ(outcome(proof), "proved") << guard;
    EXPECT_EQ(proof.sizes, (std::vector<std::int64_t>{1, 2, 4, 8, 16, 32})) << guard;
  }
  EXPECT_EQ(outcome(header + "assert n mod 4 == 0\n" + rounds), "n = 12: not-whole");
  EXPECT_EQ(outcome(header + "assert n > 100\n" + serial_scan), "undecided: cannot-decide");
}

TEST(Prove, RejectsAProgramThatFailsItsOwnInvariant) {
  for (const char* check :
       {"c := 0\nfor i in 1 .. n: c := c + 1\nassert c < 5\n", "for i in 1 .. n: assert i < 5\n",
        "array T[1]\nT[0] := n\nc := T[0]\nassert c < 5\n"}) {
    EXPECT_EQ(outcome(header + serial_scan + check), "n = 5: assertion") << check;
  }
}

TEST(Prove, GivesAWayOutWheneverItCannotDecide) {
  const std::pair<std::string, const char*> cases[] = {
      {header + "for i in 1 .. n - 1: A[i] := A[i - 1] + A[i]\n", "write ⊕ for +"},
      {header + "input F[n]\n" + serial_scan, "`array`"},
      {header + serial_scan + "x := random(0, 1)\n", "--vary"},
      {header + serial_scan + "if n == 9:\n  array T[10^13]\n", "--up-to 8"},
      {"input A[2 * n]\noutput A\n", ""}};
  for (const auto& [text, advice] : cases) {
    const Proof proof = proof_of(text);
    ASSERT_EQ(proof.verdict, Proof::Verdict::undecided) << text;
    const std::string& help = proof.fault.errors.at(0).help;
    EXPECT_TRUE(!help.empty() && help.find(advice) != std::string::npos) << text << help;
  }
}

TEST(Prove, RejectsANumberInPlaceOfTheIdentity) {
  const auto prescan = [](const std::string& start) {
    return outcome("input A[n]\noutput B[n]\n" + start + "for i in 1 .. n - 1: B[i] := B[i - 1] ⊕ A[i - 1]\n",
                   {Kind::prescan});
  };
  EXPECT_EQ(prescan("B[0] := identity\n"), "proved");
  for (const char* start :
       {"B[0] := 0\n", "B[0] := 1\n", "B[0] := -1\n", "B[0] := 0 ⊕ identity\n", "B[0] := A[0]\n", ""}) {
    EXPECT_EQ(prescan(start), "n = 1: wrong-result") << start;
  }
  const std::string sum = "input A[n]\noutput s\ns := 0\nfor i in 0 .. n - 1: s := s ⊕ A[i]\n";
  EXPECT_EQ(outcome(sum, {Kind::reduce}), "n = 1: wrong-result");
  EXPECT_EQ(outcome("input A[n]\noutput B[n]\nparfor i in 0 .. n - 1: B[i] := i\n"), "n = 1: wrong-result");
}

// A symbol is stored in one word, so some large number has the same bits as a0, and another as the identity.
TEST(Prove, NeverTakesALargeNumberForASymbol) {
  EXPECT_NE(outcome(header + "A[0] := 2^62\n" + serial_scan), "proved");
  EXPECT_NE(outcome(header + "A[0] := 2^61 ⊕ A[0]\n" + serial_scan), "proved");
  EXPECT_NE(outcome(header + "array T[1]\nT[0] := 2^62\nA[0] := T[0]\n" + serial_scan), "proved");
}

TEST(Prove, RejectsWhatOnlyAnIdempotentOperatorForgives) {
  EXPECT_EQ(outcome(header + serial_scan + serial_scan), "n = 2: wrong-result");
}

TEST(Prove, RejectsConflictsAndGarbage) {
  EXPECT_EQ(outcome(header + "parfor i in 0 .. n - 1: x := A[0]\n" + serial_scan), "n = 2: concurrent-read");
  const std::string dirty = "memory garbage\ninput A[n]\noutput B[n]\n";
  EXPECT_EQ(outcome(dirty + "x := A[0]\n"), "n = 1: wrong-result");
  EXPECT_EQ(outcome(dirty + "B[0] := B[0] ⊕ A[0]\n"), "n = 1: garbage-read");
}

TEST(Prove, CannotDecideWhereTheProgramLooksAtItsData) {
  for (const char* look : {"if A[0] == 7: A[0] := identity\n", "if A[0]: A[0] := A[0]\n",
                           "A[0] := A[0] + 0\n", "A[0] := max(A[0], A[0])\n", "x := A[A[0]]\n",
                           "if identity == 1: A[0] := identity\n", "if 1 ⊕ 1 == 1: A[0] := identity\n",
                           "for k in 1 .. A[0]: A[0] := identity\n", "assert A[0] == A[0]\n"}) {
    EXPECT_EQ(outcome(header + serial_scan + look), "undecided: inspects-data") << look;
  }
  const std::string writers = header + "parfor k in 1..2: A[0] := A[0]\n" + serial_scan;
  for (const Model model : {Model::sum, Model::min, Model::max}) {
    EXPECT_EQ(outcome(prove(from_text(writers), {.model = model}, plan_for({}))), "undecided: inspects-data");
  }
}

TEST(Prove, NeverAcceptsOnTheStrengthOfASeed) {
  EXPECT_EQ(outcome(header + serial_scan + "if random(1, 1e9) == 1: A[0] := identity\n"),
            "undecided: cannot-decide");
  EXPECT_EQ(proof_of(header + serial_scan + "if random(0, 1) == 1: A[0] := identity\n").verdict,
            Proof::Verdict::refuted);
  const std::string arbitrary = "model CRCW-arbitrary\n" + header + serial_scan + "array Pick[1]\n";
  EXPECT_EQ(outcome(arbitrary + "parfor k in 1 .. 2: Pick[0] := 1\n"), "proved");
  EXPECT_NE(outcome(arbitrary + "parfor k in 1 .. 2000: Pick[0] := k\nif Pick[0] == 77: A[0] := identity\n"),
            "proved");
}

TEST(Prove, NeedsEveryOtherInputToBeFixed) {
  const Program program = from_text(header + "input key\n" + serial_scan + "if key == 3: A[0] := identity\n");
  EXPECT_EQ(outcome(prove(program, {}, plan_for({}))), "undecided: cannot-decide");
  const Proof fixed = prove(program, {.values = {{"key", Data::scalar(std::int64_t{2})}}}, plan_for({}));
  EXPECT_EQ(outcome(fixed), "proved");
  EXPECT_EQ(fixed.fixed, std::vector<std::string>{"key"});
}

TEST(Prove, TriesEveryP) {
  const std::string text = header + "param P = 1\nfor i in 1 .. n div P * P - 1: A[i] := A[i - 1] ⊕ A[i]\n";
  EXPECT_EQ(outcome(text), "n = 2, P = 3: wrong-result");
  EXPECT_EQ(outcome(prove(from_text(text), {.processors = 1}, plan_for({}))), "proved");
  const Proof guarded = proof_of(text + "assert n mod P == 0\n");
  EXPECT_EQ(outcome(guarded), "proved");
  EXPECT_GT(guarded.refused, 0);
}

TEST(Prove, VariesOtherParametersOnRequest) {
  const Program program = from_text(header + "param k = 1\n" + serial_scan + "if k == 4: A[0] := identity\n");
  ProofPlan plan = plan_for({});
  EXPECT_EQ(prove(program, {}, plan).fixed, std::vector<std::string>{"k"});
  plan.varied = {{"k"}};
  EXPECT_EQ(outcome(prove(program, {}, plan)), "n = 2, k = 4: wrong-result");
}

TEST(Prove, JudgesTheOutputAndNotTheInput) {
  const std::string copy = "B[:] := A[:]\n";
  EXPECT_EQ(outcome("input A[n]\noutput B[1..n]\n" + serial_scan + copy), "proved");
  EXPECT_EQ(outcome("input A[n]\noutput B[n]\n" + copy + serial_scan), "n = 2: wrong-result");
  EXPECT_EQ(outcome("input A[n]\noutput B[1]\nB[0] := A[0]\n"), "n = 2: wrong-result");
  EXPECT_EQ(outcome("input A[n]\n" + serial_scan), "undecided: cannot-decide");
  const std::string both = "input A[n]\noutput A, B[n]\n" + copy + serial_scan;
  EXPECT_EQ(outcome(both), "undecided: option");
  EXPECT_EQ(outcome(both, {.output = "A"}), "proved");
  EXPECT_EQ(outcome(both, {.output = "B"}), "n = 2: wrong-result");
  EXPECT_EQ(outcome(both, {Kind::reduce, "A", Specification::Cell::last}), "proved");
  EXPECT_EQ(outcome(both, {Kind::reduce, "A", Specification::Cell::first}), "n = 2: wrong-result");
}

}  // namespace
}  // namespace pram
