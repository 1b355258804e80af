// Proves a scan or a reduction right for every associative operator, one size at a time.
//
// A program that only copies its data and applies ⊕ takes the same steps whatever the operator and the data
// are. So one run on symbols shows which expression each cell ends with, and if that is a0 ⊕ ... ⊕ ai in any
// grouping, the cell is right for them all. The idea is the interval monoid of Chong, Donaldson and Ketema.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/analysis/specification.hpp"

namespace pram {

struct ProofPlan {
  Specification specification;
  // Without a bound, the proof goes from n = 1 to 1,024, or as far beyond 64 as a fixed budget allows.
  std::optional<std::int64_t> largest;
  // Parameters to try at every value from 1 to n + 1, and at 2n, as well as at their defaults. Nothing means
  // P, if the program takes it and the options leave it open.
  std::optional<std::vector<std::string>> varied;
  std::int64_t largest_varied = 32;                // at greater sizes, only a few of those values are tried
  std::function<void(std::int64_t size)> on_size;  // called as each size begins
};

struct Counterexample {
  std::int64_t size = 0;
  std::uint64_t seed = 1;
  std::string varied;  // the parameter that had to leave its default, if any
  std::int64_t value = 0;
  std::optional<WrongCell> cell;  // nothing if the run itself failed, or the output has the wrong shape
};

struct Proof {
  enum class Verdict : std::uint8_t { proved, refuted, undecided };
  Verdict verdict = Verdict::undecided;
  std::int64_t largest = 0;         // no run failed at any size from 1 to this
  std::vector<std::int64_t> sizes;  // those among them that the program's own assertions allow
  std::int64_t runs = 0;
  std::string output;               // the one that was judged
  std::vector<std::string> varied;  // as the plan's
  std::vector<std::string> fixed;   // the other parameters, and inputs: the proof holds at their values only
  std::int64_t refused = 0;         // values of `varied` that the program's own assertions rule out
  std::optional<Counterexample> counterexample;
  Result fault;  // unless it is proved, its status, errors and violations say why
};

// The operands are the cells of the first input array, and `options.op` is ignored.
Proof prove(const Program& program, const Options& options, const ProofPlan& plan);

}  // namespace pram
