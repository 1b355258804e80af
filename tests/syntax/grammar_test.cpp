// Text that the parser must accept, and the tree that it means.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "simulator/language/syntax/parser.hpp"
#include "tests/syntax/tree.hpp"

namespace pram::testing {
namespace {

struct Reading {
  const char *text, *meaning;
};

void expect_readings(std::initializer_list<Reading> readings, const std::string& prefix = "") {
  for (const Reading& one : readings) EXPECT_EQ(tree(prefix + one.text), prefix + one.meaning) << one.text;
}

void expect_all_mean(const char* meaning, std::initializer_list<const char*> texts) {
  for (const char* text : texts) EXPECT_EQ(tree(text), meaning) << text;
}

TEST(Grammar, OperatorsBindInTheStatedOrder) {
  expect_readings({{"a ^ b ^ c", "(a ^ (b ^ c))"},
                   {"-a ^ 2", "-((a ^ 2))"},
                   {"2 ^ -a * b", "((2 ^ -(a)) * b)"},
                   {"-n div 2", "(-(n) div 2)"},
                   {"a * b div c mod d / e", "((((a * b) div c) mod d) / e)"},
                   {"a - b ⊕ c * d + e", "(((a - b) ⊕ (c * d)) + e)"},
                   {"a << b + c >> d", "((a << (b + c)) >> d)"},
                   {"a | b xor c & d << e", "(a | (b xor (c & (d << e))))"},
                   {"a & 1 == 0", "((a & 1) == 0)"},
                   {"0 <= i < n", "(0 <= i < n)"},
                   {"(0 <= i) < n", "((0 <= i) < n)"},
                   {"not a == b and c or d", "((not((a == b)) and c) or d)"},
                   {"a or not b and c", "(a or (not(b) and c))"},
                   {"if a or b then c else d or e", "(if (a or b) then c else (d or e))"},
                   {"if a then 1 else if b then 2 else 3", "(if a then 1 else (if b then 2 else 3))"}},
                  "x := ");
}

TEST(Grammar, ExpressionsHaveTheTextbooksSpellings) {
  expect_readings({{"a = b", "(a == b)"},
                   {"a ≠ b <> c ≤ d ≥ e", "(a != b != c <= d >= e)"},
                   {"a <-1", "(a < -(1))"},
                   {"lg n - 1", "(lg(n) - 1)"},
                   {"log n / 2", "(log(n) / 2)"},
                   {"lg lg n", "lg(lg(n))"},
                   {"2 ^ lg n * 3", "((2 ^ lg(n)) * 3)"},
                   {"⌈lg n⌉ + ⌊n/2⌋", "(ceil(lg(n)) + floor((n / 2)))"},
                   {"a % b × c · d − ∞", "((((a mod b) * c) * d) - inf)"},
                   {"a MOD b AND NOT c", "((a mod b) and not(c))"},
                   {"(NIL, TRUE)", "(nil, true)"},
                   {"M[i][j]", "M[i, j]"},
                   {"A[1:n]", "A[1..n]"},
                   {"M[i, :] + A[2:] + A[:k by 2]", "((M[i, ..] + A[2..]) + A[..k by 2])"}},
                  "x := ");
}

TEST(Grammar, NumbersKeepTheirValues) {
  expect_readings({{"1e9", "1000000000"},
                   {"1e19", "10000000000000000000.000000"},
                   {"25e-1, .5, 2.", "2.500000, 0.500000, 2.000000"},
                   {"9223372036854775807", "9223372036854775807"},
                   {"-9223372036854775808", "-9223372036854775808"}},
                  "x := ");
}

TEST(Grammar, LoopsHaveTheTextbooksSpellings) {
  expect_all_mean("for i in a..b by s {f()}",
                  {"for i in a..b by s: f()", "for i := a to b by s do f()", "for i <- a to b step s\n  f()",
                   "for i = a to b step s do\n  f()\nend", "For i From a To b By s:\n  f()\nEnd For",
                   "for i ← a … b by s\n  f()\nendfor", "for i in a .. b by s do f() end for"});
  expect_all_mean(
      "parfor i in 1..n {f()}",
      {"parfor i in 1..n: f()", "par-for i <- 1 to n do f()", "parallel for i = 1 to n\n  f()",
       "in parallel for i in 1..n: f()", "for 1 <= i <= n pardo f()", "for i in 1..n in parallel: f()",
       "for i in 1..n do in parallel\n  f()", "for i in 1..n in parallel do\n  f()\nend par-for",
       "for all i in 1..n pardo\n  f()", "parfor 1 ≤ i ≤ n do f()"});
  expect_readings({{"for i in n downto 1: f()", "for i in n downto 1 {f()}"},
                   {"for 0 <= i < n: f()", "for i in 0..(n - 1) {f()}"},
                   {"for i in 1..n, j in 1..i: f()", "for i in 1..n {for j in 1..i {f()}}"},
                   {"for 1 <= i, j <= n pardo f()", "parfor i in 1..n, j in 1..n {f()}"},
                   {"for h = 1 to log n do f()", "for h in 1..log(n) {f()}"},
                   {"for p in processors pardo f()", "parfor p in processors {f()}"}});
}

TEST(Grammar, BranchesHaveTheTextbooksSpellings) {
  expect_all_mean(
      "if a {f()} else {if b {g()} else {h()}}",
      {"if a:\n  f()\nelif b:\n  g()\nelse:\n  h()", "if a: f()\nelif b: g()\nelse: h()",
       "IF a THEN\n  f()\nELSE IF b THEN\n  g()\nELSE\n  h()\nENDIF",
       "if a then f() else if b then g() else h()", "if a\n  f()\nelse\n  if b\n    g()\n  else\n    h()"});
  expect_readings({{"if a:\n  if b: f()\nelse: g()", "if a {if b {f()}} else {g()}"},
                   {"if a:\n  if b: f()\n  else: g()", "if a {if b {f()} else {g()}}"},
                   {"if a then f()\n     else g()", "if a {f()} else {g()}"},
                   {"if a\n  f()\nelse g()\n  h()\nk()", "if a {f()} else {g(); h()}; k()"},
                   {"if a and\n    b and\n    c:\n  f()", "if ((a and b) and c) {f()}"},
                   {"if a: x := if b then 1 else 2", "if a {x := (if b then 1 else 2)}"}});
}

TEST(Grammar, ReadsEveryStatement) {
  expect_all_mean("x := 1", {"x := 1", "x <- 1", "x<-1", "x ← 1", "x = 1", "x := 1;", "x := (\n1\n  )"});
  expect_readings({{"a, (b, C[i]) := 1, p", "a, (b, C[i]) := 1, p"},
                   {"let x = y = z", "let x := (y == z)"},
                   {"array T[1..2*n], U[n, m]", "array T[1..(2 * n)], U[n, m]"},
                   {"x := spawn f(1); spawn g(); sync", "x := spawn f(1); spawn g(); sync"},
                   {"swap(X, Y)", "swap X, Y"},
                   {"while x do x := 0", "while x {x := 0}"},
                   {"phase \"stage {s + 1}!\": f()", "phase \"stage \", (s + 1), \"!\" {f()}"},
                   {"assert x, \"why\"", "assert x, \"why\""},
                   {"print(\"x # is\", x)", "print \"x # is\", x"},
                   {"procedure f(A[1:n], k)\n  return k, n", "proc f(A[1..n], k) {return (k, n)}; "},
                   {"fn f((a, b), c) = a", "fn f((a, b), c) = a; "}});
}

TEST(Grammar, ReadsTheHeader) {
  expect_readings(
      {{"model crcw-Priority\nmemory garbage", "model 4; memory garbage; "},
       {"use three-phase, scan.pram", "use three-phase; use scan; "},
       {"Input: M[r, c], key\noutput A, B[1:n]", "input M[r, c]; input key; output A; output B[1..n]; "},
       {"param k = 5, P", "param k = 5; param P; "}});
}

TEST(Grammar, PositionalKeywordsAreAlsoNames) {
  expect_readings({{"step, to, from, end := 1, 2, 3, 4", "step, to, from, end := 1, 2, 3, 4"},
                   {"for i from from to to step step: end := i", "for i in from..to by step {end := i}"},
                   {"for step in 1..end: done := step", "for step in 1..end {done := step}"},
                   {"proc f(end): return end", "proc f(end) {return end}; "},
                   {"log := 2; x := log - 1", "log := 2; x := (log - 1)"},
                   {"NIL := 2; x := NIL", "NIL := 2; x := NIL"},
                   {"par := 1; skip := par", "par := 1; skip := par"}});
}

TEST(Grammar, SlashesThatCannotDivideAreComments) {
  expect_all_mean("x := 1", {"x := 1 // the first", "x := 1 // x is one", "// x\nx := 1", "x := 1 //",
                             "x := 1 // y", "x := 1 // 2 cases", "x := 1 // ------", "x := 1 # // 2"});
}

TEST(Grammar, KeepsNotes) {
  std::vector<Diagnostic> errors;
  const ast::Module module = parse("# no note\r\n#: work  n lg n \r\n", 0, errors);
  ASSERT_EQ(module.notes.size(), 1);
  EXPECT_EQ(module.notes[0].key, "work");
  EXPECT_EQ(module.notes[0].text, "n lg n");
  EXPECT_EQ(module.notes[0].span.line, 2);
}

TEST(Grammar, TakesFilesAsPeopleSaveThem) {
  expect_all_mean(
      "for i in 1..n {if i {x := (i - 1)}; f()}",
      {"for i in 1..n:\n\tif i:\n\t\tx := i - 1\n\tf()\n",
       "for i in 1..n:\r\n  if i:\r\n\r\n    x := i - 1\r\n  f()\r\n",
       "for i in 1..n:\r  if i:\r    x := i - 1\r  f()",
       "\uFEFFfor i in 1..n: # déjà vu\n  if i:\n# a comment in the margin\n    x := i - 1\n  f()",
       "    for i in 1..n:\n      if i:\n        x := i - 1\n      f()\n    \n",
       "for i in 1..n:\n    if i:\n\t\tx := i - 1\n\tf()",
       "for\u00A0i in 1 . . n:\n\u00A0\u00A0if\u2009i:\n\u00A0   x\u200B := 𝑖 – 1\n  f()\f"});
  expect_readings({{"größe := été + σ'", "größe := (été + σ')"},
                   {"preﬁx := 1", "prefix := 1"},
                   {"phase “up”: print ‘a’", "phase \"up\" {print \"a\"}"}});
}

TEST(Grammar, ReadsEveryShippedProgram) {
  int count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(PRAM_SOURCE_DIR "/programs")) {
    if (file.path().extension() != ".pram") continue;
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    EXPECT_TRUE(errors_of(text.str()).empty()) << file.path() << "\n" << tree(text.str());
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace pram::testing
