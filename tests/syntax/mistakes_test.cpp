// Text that the parser must refuse, and what it says.
#include <gtest/gtest.h>

#include "simulator/language/syntax/limits.hpp"
#include "simulator/language/syntax/suggest.hpp"
#include "tests/syntax/tree.hpp"

namespace pram::testing {
namespace {

struct Mistake {
  std::string text;
  int line;
  const char* advice;
};

void expect_one_error(const char* code, std::initializer_list<Mistake> mistakes) {
  for (const Mistake& mistake : mistakes) {
    const std::vector<Diagnostic> errors = errors_of(mistake.text);
    const std::string shown = tree(mistake.text);
    const bool right = errors.size() == 1 && errors[0].code == code && errors[0].line() == mistake.line &&
                       shown.find(mistake.advice) != std::string::npos;
    EXPECT_TRUE(right) << mistake.text.substr(0, 80) << "\nshould offer " << mistake.advice << "\n" << shown;
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Mistakes, LostExponentsAndProducts) {
  expect_one_error("missing-operator", {{"A[2d] := 0", 1, "`2*d` for a product or `2^d`"},
                                        {"d := 1\nx := 2 d", 2, "`2^d`"},
                                        {"x := 2(i + 1)", 1, "`2 * (i + 1)`"}});
}

TEST(Mistakes, SlashesThatReadLikeADivision) {
  expect_one_error("slashes", {{"mid := (lo + hi) // 2", 1, "`div`"},
                               {"x := 8 // k\nk := 1", 1, "`#`"},
                               {"input A[n]\nx := A[n // 2]", 2, "`div`"},
                               {"for i in 1..n // 2:\n  f()", 1, "`div`"},
                               {"input A[n]\nx := 9 // lg(n) + 1 # why", 2, "`div`"}});
}

TEST(Mistakes, OtherLanguagesSpellings) {
  expect_one_error("foreign-spelling", {{"x += y * 2", 1, "`x := x + y * 2`"},
                                        {"A[i] *= a + b", 1, "`A[i] := A[i] * (a + b)`"},
                                        {"i++", 1, "`i := i + 1`"},
                                        {"if a && b: f()", 1, "`and`"},
                                        {"x := !a", 1, "`not`"},
                                        {"x := 2 ** d", 1, "`^`"},
                                        {"x := a ? b : c", 1, "`if c then a else b`"},
                                        {"x := a if c else b", 1, "`if c then a else b`"},
                                        {"for i in range(1, n):\n  f()", 1, "`i in 1 .. n - 1`"},
                                        {"for (i = 0; i < n; i++) {\n  f()\n}", 1, "`for i in 1..n:`"},
                                        {"if (a) {\n  f()\n} else {\n  g()\n}", 1, "indent"},
                                        {"def f(x):\n  return x", 1, "`proc"},
                                        {"int x = 0", 1, "`x := 0`"},
                                        {"forall i in 1..n:\n  f()", 1, "`parfor"},
                                        {"repeat\n  f()\nuntil x", 1, "`while"},
                                        {"while x:\n  break", 2, "`return`"},
                                        {"x := A.length", 1, "`len(A)`"},
                                        {"x := n²", 1, "`n^2`"},
                                        {"A := [1, 2]", 1, "`array A[n]`"},
                                        {"B[:] := A[0:n:2]", 1, "by stride"}});
}

TEST(Mistakes, Slips) {
  expect_one_error("syntax", {{"x := (1 + 2\ny := 3", 1, "never closed"},
                              {"x := 1)", 1, "closes nothing"},
                              {"x := 1 +", 1, "finish the expression"},
                              {"P-FIB(n)", 1, "hyphen"},
                              {"for i, j in 1..n: f()", 1, "`1 <= i, j <= n`"},
                              {"x := lg^2 n", 1, "`lg(n)^2`"},
                              {"Input: an array of numbers", 1, "`input A[1..n], key`"},
                              {"x == 1", 1, "`x := ...`"},
                              {"parfro i in 1..n:\n  f()", 1, "`parfor`"},
                              {"model CRCW-comon", 1, "`CRCW-common`"},
                              {"model CRCW", 1, "needs a rule"},
                              {"x := 1\nelse:\n  f()", 2, "belongs to no `if`"},
                              {"mod := 3", 1, "keyword"},
                              {"array A", 1, "`A[n]`"},
                              {"x := 9223372036854775808", 1, "does not fit"},
                              {"x := 1e999", 1, "does not fit"},
                              {"phase \"up:\n  f()", 1, "closing quote"},
                              {"if x:\n  input A[n]", 2, "top level"},
                              {"use ../secret", 1, "not a path"},
                              {"for all i in 1..n: f()", 1, "`parfor`"}});
}

TEST(Mistakes, Indentation) {
  expect_one_error("indentation", {{"x := 1\n  y := 2", 2, "opens no block"},
                                   {"if x:\nf()", 1, "no body"},
                                   {"if x:\n    f()\n  g()", 3, "line it up"},
                                   {"for i in 1..n:\n  f()\ng()\nend for", 4, "none ends here"},
                                   {"if a:\n    if b:\n        f()\n\tg()", 4, "width of a tab"}});
}

TEST(Mistakes, OtherEncodings) {
  expect_one_error("encoding", {{std::string("\xFF\xFEx\0", 4), 1, "UTF-16"},
                                {std::string("x\0:\0", 4), 1, "UTF-16"},
                                {"x := 1\r\nprint \"# caf\xE9\"\r\n", 2, "Latin-1"},
                                {"# \xE9\ncaf\xE9 := 1\n", 2, "Latin-1"}});
  EXPECT_TRUE(
      errors_of("#: title Caf\xE9\nx := 1 # caf\xE9\n// \xFF\xC3\ny := 2 // caf\xE9 au lait\n").empty());
}

TEST(Mistakes, AreAllReportedAtOnce) {
  std::vector<int> lines;
  const std::string text =
      "x += 1\nfor i in range(n):\n  A[2i] := (1\n  y := 1\nif x && y:\n  f(\nelse:\n  z :=\n";
  for (const Diagnostic& error : errors_of(text)) lines.push_back(error.line());
  EXPECT_EQ(lines, (std::vector{1, 2, 3, 5, 6, 8}));
}

TEST(Limits, Nesting) {
  const auto brackets = [](int depth) { return "x := " + repeated("(", depth) + "1" + repeated(")", depth); };
  const auto blocks = [](int depth) { return repeated("if x: ", depth) + "x := 1"; };
  EXPECT_TRUE(errors_of(brackets(syntax::kMaxNesting)).empty());
  EXPECT_TRUE(errors_of(blocks(syntax::kMaxNesting)).empty());
  expect_one_error("limit", {{brackets(syntax::kMaxNesting + 1), 1, "nesting"},
                             {blocks(syntax::kMaxNesting + 1), 1, "nesting"},
                             {brackets(200'000), 1, "nesting"},
                             {"x := " + repeated("-", 200'000) + "1", 1, "nesting"},
                             {"x := 2" + repeated("^2", 200'000), 1, "nesting"}});
}

TEST(Limits, Chains) {
  const auto sum = [](int terms) { return "x := 1" + repeated(" + 1", terms - 1); };
  EXPECT_TRUE(errors_of(sum(syntax::kMaxTreeDepth)).empty());
  expect_one_error("limit", {{sum(syntax::kMaxTreeDepth + 1), 1, "split"},
                             {"if x: f()" + repeated(" elif x: f()", 5000), 1, "split"}});
}

TEST(Limits, SourceSize) {
  EXPECT_TRUE(errors_of(std::string(syntax::kMaxSourceBytes, '#')).empty());
  expect_one_error("limit", {{std::string(syntax::kMaxSourceBytes + 1, '#'), 0, "source size"}});
}

TEST(Limits, NumberOfErrors) { EXPECT_EQ(errors_of(repeated("?\n", 500)).size(), syntax::kMaxErrors); }

TEST(Render, MarksEachLabel) {
  const Source source{"p.pram", "é := A[0]\nF[i] :=\té\n"};
  const Diagnostic diagnostic{"code",   "what",  {{{0, 2, 19, 21}, "here"}, {{0, 1, 0, 2}, "from here"}},
                              "step 4", {"why"}, "how"};
  EXPECT_EQ(render(diagnostic, {source}),
            "error[code]: what\n"
            "  --> p.pram:2:9   step 4\n"
            " 2 | F[i] :=    é\n"
            "   |            ^ here\n"
            " 1 | é := A[0]\n"
            "   | - from here\n"
            "note: why\n"
            "help: how\n");
}

TEST(Render, KeepsAProgramFromCommandingTheTerminal) {
  EXPECT_EQ(tree("x := \x1b[2J").find('\x1b'), std::string::npos);
}

TEST(Render, ShowsAWindowOnALongLine) { EXPECT_LT(tree("x := " + repeated("1 + ", 500) + "?").size(), 400); }

TEST(ClosestName, OffersOnlyLikelyMisspellings) {
  const std::vector<std::string> names{"count", "total", "A", "n"};
  EXPECT_EQ(closest_name("cuont", names), "count");
  EXPECT_EQ(closest_name("a", names), "A");
  EXPECT_EQ(closest_name("m", names), std::nullopt);
  EXPECT_EQ(closest_name("width", names), std::nullopt);
}

}  // namespace
}  // namespace pram::testing
