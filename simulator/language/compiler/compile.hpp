// From a parsed program and a run's options to machine code. Parameters, sizes and the operator are constants
// of the code, so each run compiles afresh; that takes well under a millisecond for a page of text.
#pragma once

#include <memory>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/language/compiler/modules.hpp"
#include "simulator/machine/code.hpp"

namespace pram::compiler {

enum class Goal : std::uint8_t {
  run,
  trace,   // a run whose variables an observer follows too
  check,   // inputs may be missing
  shapes,  // likewise, and only the header is read
};

struct Compilation {
  machine::Code code;
  std::vector<Diagnostic> errors;
  std::vector<Output> parameters;
  std::vector<InputShape> inputs;
  std::int64_t processors = 0;           // P, or 0 where nothing sets it
  std::unique_ptr<Data> symbolic_input;  // the code refers to it
};

Compilation compile(const Modules& modules, const Options& options, Goal goal);

}  // namespace pram::compiler
