#include "tests/machine/random_program.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace pram::testing {
namespace {

// In a pattern, a capital after $ stands for: I an index, E an expression, C a condition, K a known number,
// A an array, V a variable, R a range, and X the innermost loop index.
const std::vector<std::string> kIndices{"$X",
                                        "$X",
                                        "$X",
                                        "$X",
                                        "$X",
                                        "$X",
                                        "n - 1 - $X",
                                        "($X + 1) mod n",
                                        "$X div 2",
                                        "I[$X]",
                                        "I[I[$X]]",
                                        "($X * 3) mod n",
                                        "min($X + 2, n - 1)",
                                        "max($X - 1, 0)",
                                        "min($X xor 1, n - 1)",
                                        "abs($E) mod n",
                                        "0",
                                        "$X * $X mod n",
                                        "floor($X / 3)",
                                        "($X * 2^62) mod n",
                                        "if $C then $X else n - 1 - $X"};
const std::vector<std::string> kLeaves{"$X", "$X", "$V", "$V", "$K", "$A[$I]", "$A[$I]", "$A[$X]", "n"};
const std::vector<std::string> kExpressions{"($E + $E)",
                                            "($E + $E)",
                                            "($E - $E)",
                                            "($E * $K)",
                                            "($E * $E mod 97)",
                                            "($E div ($K + 1))",
                                            "($E mod ($K + 1))",
                                            "min($E, $E)",
                                            "max($E, $E)",
                                            "(if $C then $E else $E)",
                                            "($E xor $K)",
                                            "($E >> 1)",
                                            "($X << $K)",
                                            "($C)",
                                            "(if $X > 0 then $A[$X - 1] else 0)",
                                            "ceil($E / 2)",
                                            "random(0, 5)",
                                            "floor(lg(abs($E)))",
                                            "-$X",
                                            "(if $X != 2 then 12 div ($X - 2) else 0)",
                                            "($X div -2)",
                                            "($X mod -4)",
                                            "M[$I, $X mod 3]"};
const std::vector<std::string> kRisks{
    "($X * 2^61)", "(9223372036854775800 + $X)", "(7 div ($X - 3))", "$A[$X + 1]", "$A[$X - 1]",
    "$A[$X / 2]",  "($E * 4611686018427387904)", "($X << 60)"};
const std::vector<std::string> kConditions{"$X >= $K",
                                           "$X < $K",
                                           "$X == $K",
                                           "$X != $K",
                                           "2 <= $X < n - 2",
                                           "$X mod 2 == 0",
                                           "$E < $E",
                                           "$A[$I] > 4",
                                           "$C and $C",
                                           "($C or $C)",
                                           "not ($C)",
                                           "2 * $X > n",
                                           "$X + 1 < n and $A[$X + 1] > 3",
                                           "$X mod 4 < 2"};
const std::vector<std::string> kRanges{
    "0 .. n - 1",      "0 .. n - 1",          "0 .. n - 1", "n - 1 downto 0",
    "1 .. n - 1 by 2", "0 .. min($K, n - 1)", "0 .. $X",    "$X .. min($X + 2, n - 1)",
    "$X .. $X"};
const std::vector<std::string> kSimple{"$A[$I] := $E",
                                       "$A[$I] := $E",
                                       "$A[$X] := $E",
                                       "$A[$X] := $A[$I] + $A[$X]",
                                       "$V := $E",
                                       "$V := $E",
                                       "$A[$I], $A[$I] := $E, $E",
                                       "$V, $V := $V, $V + 1",
                                       "$A[$X], $V := $V, $A[$X]",
                                       "T[$I] := ($E, $E)",
                                       "$V, $V := T[$I]",
                                       "M[$I, $X mod 3] := $E",
                                       "$V := early($E, $X)",
                                       "$V := down($X mod 3, $E)",
                                       "if $X >= 2: $A[$X] := $A[$X - 2] + $A[$X]",
                                       "if $X + 3 < n: $A[$X] := $A[$X + 3] - $A[$X]",
                                       "if 0 < $X < n - 1: A[$X] := A[$X - 1] + A[$X + 1]",
                                       "$V := $A[$X] * 0.5 > 2",
                                       "put($A, $I, $E)"};
const std::vector<std::string> kStarting{"$A[1 .. n - 1] := $A[0 .. n - 2] + $E",
                                         "$A[:] := $A[n - 1 .. 0 by -1]",
                                         "spawn put($A, $I, $E)",
                                         "$A[0 .. 2 * (n div 2) - 1 by 2] := $A[0 .. n div 2 - 1]",
                                         "$A[I[:]] := $A[:]",
                                         "$V := total($A[0 .. $X])",
                                         "$A[$I] := spawn down(2, $E)",
                                         "M[:, 1] := $A[:]"};

// Here @ and ~ stand for the two indices of a rectangular parfor, the first from 0 to 2.
const std::vector<std::string> kRectangular{"M[~, @] := $A[~] + 10 * @",
                                            "M[~, @] := M[n - 1 - ~, 2 - @] - ~",
                                            "if @ > 0: M[~, @] := M[~, @ - 1] + @ * ~",
                                            "if ~ + @ < n: $A[~ + @] := @ - ~",
                                            "$A[(@ * n + ~) mod n] := M[~, @]",
                                            "M[~, 2 - @] := @ * 2^61 + ~ * 2^60",
                                            "if @ * n + ~ > 3: M[~, @] := $A[n - 1 - ~]",
                                            "M[~, @], $A[~] := $A[~ - @ + 1], ~ - @"};

const char* const kHead = R"(param P = 6
input A[n], B[n], I[n]
output A, B, M[n, 3], T[n], u, v
proc put(X[m], at, value):
  X[at] := value
proc early(a, b):
  for k in 1 .. b mod 4:
    if (a + k) mod 3 == 0:
      return k
  return a
proc down(depth, a):
  if depth == 0:
    return a
  return down(depth - 1, a mod 50) + 1
proc total(X[m]):
  array Y[m]
  Y[:] := X[:] mod 10
  return Y[0] + Y[m - 1]
T[:] := (0, 1)
u, v, i0 := A[0], 2, 0
)";

class Writer {
 public:
  explicit Writer(std::mt19937_64& random) : random_(random) {}

  std::string program(bool has_processors) {
    text_ = kHead;
    if (has_processors) {
      line(0, "parfor p in processors:");
      in_processors_ = true;
      line(1, "i1 := p mod n");
      parallel_body(1);
      in_processors_ = false;
    }
    for (int k = 1 + below(2); k > 0; --k) parfor(0);
    block(0);
    return text_;
  }

 private:
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  const std::string& pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::string part(char kind, int depth) {
    switch (kind) {
      case 'I': return depth > 3 ? part('X', depth) : fill(pick(kIndices), depth + 1);
      case 'E':
        if (below(150) == 0) return fill(pick(kRisks), depth + 1);
        return fill(pick(depth > 2 || below(2) == 0 ? kLeaves : kExpressions), depth + 1);
      case 'C': return fill(kConditions[below(depth > 2 ? 6 : kConditions.size())], depth + 1);
      case 'R': return fill(pick(kRanges), depth + 1);
      case 'K': return std::to_string(below(8));
      case 'A': return below(2) == 0 ? "A" : "B";
      case 'V': return variables_[variables_.size() - 1 - below(below(8) == 0 ? variables_.size() : 2)];
      default: return "i" + std::to_string(loops_);
    }
  }

  std::string fill(const std::string& pattern, int depth = 0) {
    std::string filled;
    for (std::size_t k = 0; k < pattern.size(); ++k)
      filled += pattern[k] == '$' ? part(pattern[++k], depth) : pattern.substr(k, 1);
    return filled;
  }

  void line(int indent, const std::string& pattern) {
    text_ += std::string(2 * indent, ' ') + fill(pattern) + "\n";
  }

  void parallel_body(int indent) {
    const std::string number = std::to_string(++loops_);
    line(indent, "let x" + number + ", y" + number + " := $X, $K");
    variables_.insert(variables_.end(), {"x" + number, "y" + number});
    block(indent);
    variables_.resize(variables_.size() - 2);
    --loops_;
  }

  void parfor(int indent) {
    const std::string number = std::to_string(loops_ + 1);
    const bool is_rectangle = below(3) == 0;
    line(indent, is_rectangle ? "parfor j" + number + " in 0 .. 2, i" + number + " in $R:"
                              : "parfor i" + number + " in $R:");
    if (is_rectangle) line(indent + 1, with_row(pick(kRectangular), "j" + number, "i" + number));
    parallel_body(indent + 1);
  }

  static std::string with_row(const std::string& pattern, const std::string& row, const std::string& column) {
    std::string text;
    for (const char letter : pattern)
      text += letter == '@' ? row : letter == '~' ? column : std::string(1, letter);
    return text;
  }

  void statement(int indent) {
    const int choice = indent > 3 ? 99 : below(14);
    if (choice < 2) {
      line(indent, "if $C:");
      block(indent + 1);
      if (choice == 0) return;
      line(indent, "else:");
      block(indent + 1);
    } else if (choice == 2) {
      line(indent, "for i" + std::to_string(loops_ + 1) + " in $R:");
      ++loops_;
      block(indent + 1);
      --loops_;
    } else if (choice == 3) {
      const std::string counter = "w" + std::to_string(text_.size());
      line(indent, counter + " := $E mod 4");
      line(indent, "while " + counter + " > 0:");
      block(indent + 1);
      line(indent + 1, counter + " := " + counter + " - 1");
    } else if (choice == 4 && !in_processors_) {
      parfor(indent);
    } else {
      line(indent, pick(choice == 5 && !in_processors_ ? kStarting : kSimple));
    }
  }

  void block(int indent) {
    for (int k = 1 + below(3); k > 0; --k) statement(indent);
  }

  std::mt19937_64& random_;
  std::string text_;
  std::vector<std::string> variables_{"u", "v"};
  int loops_ = 0;
  bool in_processors_ = false;
};

}  // namespace

RandomRun random_run(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const bool has_processors = random() % 5 == 0;
  RandomRun run{Writer(random).program(has_processors), {}};
  std::vector<std::int64_t> a(1 + random() % 19), b(a.size()), places(a.size());
  std::iota(places.begin(), places.end(), 0);
  for (std::size_t k = 0; k < a.size(); ++k) {
    a[k] = static_cast<std::int64_t>(random() % 10);
    b[k] = static_cast<std::int64_t>(random() % 10);
    std::swap(places[k], places[random() % (k + 1)]);
  }
  if (random() % 3 == 0) places.back() = places.front();
  Options& options = run.options;
  options.values = {{"A", Data::integers(a)}, {"B", Data::integers(b)}, {"I", Data::integers(places)}};
  options.model = static_cast<Model>(random() % kModels.size());
  options.garbage = random() % 8 == 0;
  options.keep_going = random() % 4 != 0;
  options.by_line = true;
  options.seed = seed;
  options.limits.work = 20'000;
  if (has_processors) options.adversary = {Adversary::Kind::rate, 0.05};
  return run;
}

}  // namespace pram::testing
