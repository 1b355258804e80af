#include "simulator/analysis/associativity.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace pram
