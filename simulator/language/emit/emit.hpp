// From the checked program to machine code, in one pass. Parameters and sizes take a run's values here, and
// are constants of the code. It decides no rule: all that it can refuse is a value that does not fit the
// header.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/language/check/program.hpp"
#include "simulator/machine/faults.hpp"

namespace pram::emit {

enum class Goal : std::uint8_t {
  run,
  fast_run,  // with the short cuts that hold for a run that ends well
  trace,     // a run whose variables an observer follows too
  shapes,    // only the header, where inputs may be missing
  check,     // likewise, and parameters may be too
};

struct Executable {
  machine::Code code;
  std::optional<Diagnostic> refusal;
  std::optional<machine::Fault> fault;  // in working out a constant of the header
  std::vector<Output> parameters;
  std::vector<InputShape> inputs;
  std::int64_t processors = 0;           // P, or 0 where nothing sets it
  std::unique_ptr<Data> symbolic_input;  // the code refers to it
};

// The program has no errors, and was checked for these options. The code refers to their values.
Executable emit(const checked::Program& program, const Program& text, const Options& options, Goal goal);

}  // namespace pram::emit
