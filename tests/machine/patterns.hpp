// The pieces from which random_program.cpp puts its programs together.
#pragma once

#include <string>
#include <vector>

namespace pram::testing {

// In a pattern, a capital after $ stands for: I an index, E an expression, C a condition, K a known number,
// A an array, V a variable, R a range, X the innermost loop index, F a real expression, and S an assignment.
using Patterns = std::vector<std::string>;

// No two processors of a parfor meet at one of these.
inline const Patterns kExclusiveIndices{"$X", "$X", "$X", "n - 1 - $X", "($X + 1) mod n"};
inline const Patterns kIndices{"$X",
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
inline const Patterns kLeaves{"$X", "$X", "$V", "$V", "$K", "$A[$I]", "$A[$I]", "$A[$X]", "n"};
inline const Patterns kExpressions{"($E + $E)",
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
                                   "M[$I, $X mod 3]",
                                   "min(D[$I], $E)",
                                   "(I[$X] mod 7)",
                                   "floor(min(abs($F), 9))"};
// Z holds -0.0 and, at times, inf.
inline const Patterns kReals{"Z[$I]",       "Z[$X]",       "Z[$X]",         "($X / 4)",
                             "($F + $F)",   "($F * 0.5)",  "(0.1 * $E)",    "-Z[$I]",
                             "min($F, $F)", "max($F, $E)", "sqrt(abs($F))", "(if $C then $F else $E)"};
inline const Patterns kRisks{
    "($X * 2^61)", "(9223372036854775800 + $X)", "(7 div ($X - 3))", "$A[$X + 1]", "$A[$X - 1]",
    "$A[$X / 2]",  "($E * 4611686018427387904)", "($X << 60)"};
inline const Patterns kConditions{"$X >= $K",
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
                                  "$X mod 4 < 2",
                                  "$F <= $F",
                                  "Z[$X] == 0",
                                  "D[$I] == inf",
                                  "D[$I] + 1 > $E",
                                  "T[$I] < ($E, $E)",
                                  "random(0, 1) == 1"};
inline const Patterns kRanges{
    "0 .. n - 1",      "0 .. n - 1",          "0 .. n - 1", "n - 1 downto 0",
    "1 .. n - 1 by 2", "0 .. min($K, n - 1)", "0 .. $X",    "$X .. min($X + 2, n - 1)",
    "$X .. $X"};
inline const Patterns kSimple{"$A[$I] := $E",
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
                              "put($A, $I, $E)",
                              "print $X, $E",
                              "assert $X >= 0"};
// Two arms of one assignment each can be one masked step.
inline const Patterns kAssignments{"$A[$X] := $E",
                                   "A[$X] := $E",
                                   "A[$I] := $E",
                                   "A[$X] := min(A[$X], A[min($X xor 1, n - 1)])",
                                   "A[$X] := max(A[$X], A[min($X xor 1, n - 1)])",
                                   "$V := $E",
                                   "$A[$X], $V := $V, $E",
                                   "$V, B[$I] := $E, $E",
                                   "Z[$I] := $F",
                                   "Z[$X] := $E",
                                   "D[$I] := if $C then inf else $E",
                                   "D[$X] := min(D[$X], D[$I] + $K)",
                                   "T[$X] := max(T[$I], ($E, $X))"};
// Each arm would fail for the processors that take the other.
inline const Patterns kGuardedArms{
    "if $X > 0: $A[$X] := $A[$X - 1]\nelse: $A[$X] := $A[n - 1 - 2 * $X]",
    "if B[$X] != 0: A[$X] := 100 div B[$X]\nelse: A[$X] := 7 div (B[$X] + 1)",
    "if $X mod 2 == 0: $V := A[$X / 2]\nelse: $V := A[($X - 1) / 2]",
    "if $X < 2: $A[$X] := $X * 2^62 mod 9\nelse: $A[$X] := 2^($X mod 5) div ($X - 1)"};
inline const Patterns kStarting{"$A[1 .. n - 1] := $A[0 .. n - 2] + $E",
                                "$A[:] := $A[n - 1 .. 0 by -1]",
                                "spawn put($A, $I, $E)",
                                "$A[0 .. 2 * (n div 2) - 1 by 2] := $A[0 .. n div 2 - 1]",
                                "$A[I[:]] := $A[:]",
                                "$V := total($A[0 .. $X])",
                                "$A[$I] := spawn down(2, $E)",
                                "M[:, 1] := $A[:]",
                                "sums($A[0 .. $X])",
                                "Z[:] := Z[:] / 2 + $A[:]"};

// Ways for `proc @(A[n], B[n], Z[n], given)` to call itself. < and > stand for the arguments that are the
// cells below `h` and the rest.
inline const Patterns kForks{
    "spawn @(<, $E)\n@(>, $E)\nsync",
    "spawn @(<, $K)\nspawn @(>, $E)\nsync",
    "low := spawn @(<, $E)\nhigh := @(>, $E)\nsync\n$V := low + high",
    "low := spawn @(<, $E)\nhigh := spawn @(>, $K)\nsync\nA[0] := max(low, high)",
    "B[0] := spawn @(<, $E)\n@(>, $E)\nA[n - 1] := A[n - 1] + 1\nsync",
    "if A[0] mod 2 == 0: spawn @(<, $E)\n@(>, $E)\nsync",
    "spawn @(<, $E)\n@(>, $E)\nreturn given",
    "parfor side in 0 .. 1:\n  if side == 0: @(<, $K)\n  else: @(>, $K)",
    "parfor side in 0 .. 1:\n  if side == 0: spawn @(<, $K)\n  else: B[n - 1] := @(>, side)",
    ("parfor side in 0 .. 1:\n  B[side] := @(A[side .. n - 1 by 2], B[side .. n - 1 by 2], Z[side .. n - 1 "
     "by "
     "2], side)"),
    ("for part in 0 .. min(n, 3) - 1:\n  spawn @(A[part .. n - 1 by 3], B[part .. n - 1 by 3], Z[part .. n - "
     "1 by 3], part)\nsync"),
    ("array Own[h]\nOwn[:] := A[0 .. h - 1]\nspawn @(Own, B[0 .. h - 1], Z[0 .. h - 1], $E)\n@(>, "
     "$E)\nsync\nA[0] := Own[0]"),
    "phase \"halves\":\n  spawn @(<, $E)\n  @(>, $E)\nsync"};
// In these the calls share a written cell, on the clock or in a race.
inline const Patterns kMeddlingForks{
    "spawn @(<, $E)\n@(>, $E)",
    "spawn @(<, $E)\n@(>, A[0])\nsync",
    "spawn @(<, $E)\nif n == 5: A[h - 1] := 1\n@(>, $E)\nsync",
    "spawn @(<, $E)\n@(>, $E)\nsync\nM[0, 0] := 1",
    "parfor side in 0 .. 1:\n  if side == 0: @(<, A[n - 1])\n  else: @(>, A[0])",
    "parfor side in 0 .. 1:\n  if side == 0: @(<, $K)\n  else: @(>, $K)\nM[0, 1] := M[0, 1] + 1"};
// Ways for the top level to begin the recursion.
inline const Patterns kBeginnings{
    "u := @(A, B, Z, v)",
    "u := @(A, B, Z, v)",
    "@(B, A, Z, u)",
    "spawn @(A, B, Z, u)\nD[:] := I[:]\nsync",
    ("parfor k in 0 .. min(n, 4) - 1:\n  D[k] := @(A[k .. n - 1 by 4], B[k .. n "
     "- 1 by 4], Z[k .. n - 1 by 4], k)"),
    "for k in 0 .. 1: v := @(A, B, Z, k)"};

// Here @ and ~ stand for the two indices of a rectangular parfor, the first from 0 to 2.
inline const Patterns kRectangular{"M[~, @] := $A[~] + 10 * @",
                                   "M[~, @] := M[n - 1 - ~, 2 - @] - ~",
                                   "if @ > 0: M[~, @] := M[~, @ - 1] + @ * ~",
                                   "if ~ + @ < n: $A[~ + @] := @ - ~",
                                   "$A[(@ * n + ~) mod n] := M[~, @]",
                                   "M[~, 2 - @] := @ * 2^61 + ~ * 2^60",
                                   "if @ * n + ~ > 3: M[~, @] := $A[n - 1 - ~]",
                                   "M[~, @], $A[~] := $A[~ - @ + 1], ~ - @"};

inline constexpr const char* kHead = R"(use sums
param P = 6
input A[n], B[n], I[n], Z[n]
output A, B, Z, D[n], M[n, 3], T[n], u, v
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
D[:] := if A[:] > 6 then inf else B[:]
u, v, i0 := A[0], 2, 0
)";

// One step in the scan cost model.
inline constexpr const char* kLibrary = R"(#: primitive sums
proc sums(X[m]):
  for d in 0 .. ceil(lg m) - 1:
    parfor i in 2^d .. m - 1:
      X[i] := (X[i - 2^d] + X[i]) mod 100
)";

}  // namespace pram::testing
