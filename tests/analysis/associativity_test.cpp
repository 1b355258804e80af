#include "simulator/analysis/associativity.hpp"

#include <gtest/gtest.h>

#include "simulator/inputs/generate.hpp"
#include "tests/analysis/programs.hpp"

namespace pram {
namespace {

const Data digits = Data::integers({3, 1, 7, 0, 4});

Diagnostic fault_of(const Program& program, const std::string& op, const Data& cells = digits,
                    const std::string& identity = "") {
  const Options options{.values = {{"A", cells}}, .op = op, .identity = identity};
  return check_operator(program, options, library_loader()).value_or(Diagnostic{});
}

std::string code_of(const std::string& body, const Data& cells = digits, const std::string& identity = "") {
  return fault_of(from_library("scan"), "fn f(a, b) = " + body, cells, identity).code;
}

TEST(Associativity, GivesACounterexampleFromTheInput) {
  EXPECT_EQ(fault_of(from_library("scan"), "fn f(a, b) = a - b").message,
            "the operator is not associative: (3 ⊕ 1) ⊕ 7 is -5, but 3 ⊕ (1 ⊕ 7) is 9");
}

TEST(Associativity, TellsLawfulOperatorsFromOthers) {
  for (const char* body :
       {"a + b + 1", "a", "min(a + b, 10)", "if b == 0 then a else b", "a * b + a + b", "(a + b) mod 7"}) {
    EXPECT_EQ(code_of(body), "") << body;
  }
  // The last two need operands that are not in the input, or fail on some that are.
  for (const char* body :
       {"(a + b) / 2", "abs(a - b)", "2 * a + b", "if a + b > 40 then 0 else a + b", "a div b"}) {
    EXPECT_EQ(code_of(body), "not-associative") << body;
  }
}

TEST(Associativity, ForgivesRoundingAndOverflow) {
  EXPECT_EQ(code_of("a + b", Data::reals({0.1, 1e17, -1e17, 0.7})), "");
  EXPECT_EQ(code_of("a * b", Data::integers({2'000'000'000, 3'000'000'000, 5})), "");
}

TEST(Associativity, JudgesOnlyTheValuesThatARunCanMeet) {
  EXPECT_EQ(code_of("abs(a - b)", Data::integers({0, 1, 1, 0})), "");
  EXPECT_EQ(code_of("a - b", Data::integers({})), "");
}

TEST(Associativity, FindsAProgramsOwnFunctionAndWhatItNames) {
  const Program program = from_text(
      "use scan\nparam m = 5\ninput A[n]\noutput A\n"
      "fn wrap(x) = (x mod m  # a comment (\n  )\n"
      "fn good(a, b) = wrap(plus(a, b))\n"
      "fn bad(a, b) = wrap(a - b + n)\n"
      "scan(A, op)\n");
  EXPECT_EQ(fault_of(program, "good").code, "");
  EXPECT_EQ(fault_of(program, "bad").code, "not-associative");
  EXPECT_EQ(fault_of(program, "bad").line(), 8);
}

TEST(Associativity, MakesItsOwnTuplesIfTheInputHasNone) {
  const Program program = from_library("scan");
  EXPECT_EQ(fault_of(program, "fn f((a, p), (b, q)) = (if q then b else a + b, p or q)").code, "");
  EXPECT_EQ(fault_of(program, "fn f((a, p), (b, q)) = (if q then b else a + b, q)").code, "not-associative");
}

TEST(Associativity, TestsTheIdentityOnBothSides) {
  EXPECT_EQ(code_of("a * b", digits, "1"), "");
  EXPECT_EQ(code_of("a * b", digits, "0"), "not-identity");
  EXPECT_EQ(code_of("b", digits, "0"), "not-identity");
}

TEST(Associativity, TestsAnIdentityThatIsGivenToABuiltInOperator) {
  const Program prescan = from_library("prescan");
  EXPECT_EQ(fault_of(prescan, "add", digits, "10").code, "not-identity");
  EXPECT_EQ(fault_of(prescan, "add", Data::integers({}), "10").code, "not-identity");
  EXPECT_EQ(fault_of(prescan, "max", digits, "0").code, "");
  std::vector<std::int64_t> one_negative(5000, 3);
  one_negative[4321] = -1;
  EXPECT_EQ(fault_of(prescan, "max", Data::integers(one_negative), "0").code, "not-identity");
}

// Flags are every third cell.
std::string with_pairs(const std::string& flag, const std::string& call) {
  return "use scan\nuse prescan\nuse reduce\nuse doubling-scan\nuse segmented-scan\ninput A[n]\n"
         "fn join((a, f), (b, g)) = (if g then b else a ⊕ b, " +
         flag +
         ")\n"
         "proc mine(X[m], h): scan(X, h)\narray Pair[n], F[n]\n"
         "parfor i in 0 .. n - 1: Pair[i], F[i] := (A[i], i mod 3 == 0), i mod 3 == 0\n" +
         call + "\n";
}

TEST(Associativity, TestsAFnThatIsHandedToAScan) {
  for (const char* call : {"scan(Pair, join)", "prescan(Pair, join, (0, 0))", "t := reduce(Pair, join)",
                           "doubling_scan(Pair, join)", "segmented_scan(A, F, join)", "mine(Pair, join)"}) {
    for (const Data& cells : {digits, Data::integers(std::vector<std::int64_t>(50'000, 2))}) {
      const Diagnostic fault = fault_of(from_text(with_pairs("g", call)), "add", cells);
      EXPECT_EQ(fault.code, "not-associative") << call;
      EXPECT_EQ(fault.line(), 7) << call;
      EXPECT_EQ(fault_of(from_text(with_pairs("f or g", call)), "add", cells).code, "") << call;
    }
  }
}

TEST(Associativity, JudgesAHandedFnOnTheValuesThatItMeets) {
  const std::string start =
      "use scan\ninput A[n]\nfn apart(a, b) = abs(a - b)\narray F[n]\nF[:] := A[:] mod 2\n";
  EXPECT_EQ(fault_of(from_text(start + "scan(F, apart)\nscan(A, plus)\n"), "add").code, "");
  EXPECT_EQ(fault_of(from_text(start + "scan(F, apart)\nscan(A, apart)\n"), "add").code, "not-associative");
  const std::string zip = "proc zip(X[m], f): X[0] := f(X[0], X[1])\nzip(A, apart)\n";
  EXPECT_EQ(fault_of(from_text(start + zip), "add").code, "");
}

// A student may start from `pram show NAME`.
TEST(Associativity, PassesACopyOfAnyLibraryProgram) {
  int with_operators = 0;
  for (const std::string& name : library_names()) {
    EXPECT_TRUE(from_library(name).header().operators.empty()) << name;
    const Program copy = from_text(library_source(name).value_or(Source{}).text);
    with_operators += copy.header().operators.empty() ? 0 : 1;
    Options options{.size = 40};
    ASSERT_EQ(generate_inputs(copy, options).status, Status::ok) << name;
    EXPECT_EQ(check_operator(copy, options, library_loader()).value_or(Diagnostic{}).message, "") << name;
  }
  EXPECT_GE(with_operators, 8);
}

}  // namespace
}  // namespace pram
