// Where the simulator meets the real kernels: a program's `#: kernel NAME` note says which kernel does the
// same job, and measure() runs it on the run's own input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pram/simulator.hpp"

namespace pram::native {

struct Timing {
  std::string kernel;  // as the note names it
  std::string target;  // the instruction set: "AVX3", "AVX2", ...
  int threads = 1;
  std::int64_t elements = 0;
  double seconds = 0;         // one call of the kernel
  double serial_seconds = 0;  // one call of the plain loop
  bool matches = false;       // the kernel's output is the simulator's
  double tolerance = 0;       // for reals, the largest rounding difference that was allowed; else 0
  std::string mismatch;       // unless it matches, the first difference, as a sentence with no full stop
  std::string caveat;         // how the real run differs from the simulated one, as a clause; often empty
};

struct Report {
  std::optional<Timing> timing;
  // Without a timing, why this run has no real counterpart, as a clause: "real threads do not crash". Empty
  // too if there is nothing to say: the program names no kernel, or the run did not end well.
  std::string reason;
};

// Whether measure() will look at the run's outputs. If so, run with Options::keep_outputs.
bool names_kernel(const Program& program);

// `options` holds every input, as it did for the run. Takes about 1 ms on a small input.
Report measure(const Program& program, const Options& options, const Result& result);

}  // namespace pram::native
