// The machine's one entry point.
#pragma once

#include <functional>
#include <optional>

#include "pram/observer.hpp"
#include "pram/options.hpp"
#include "pram/result.hpp"
#include "simulator/machine/code.hpp"
#include "simulator/machine/faults.hpp"

namespace pram::machine {

struct Setting {
  const Options& options;
  Model model = Model::erew;
  std::int64_t processors = 0;  // P, or 0 where nothing sets it
  Observer* observer = nullptr;
  std::function<Violation(const RawViolation&)> explain;
};

struct Outcome {
  Result result;  // all but the status, the errors and the parameters
  std::optional<Fault> fault;
  std::optional<LimitPassed> limit;
  std::int64_t loop_turns = 0;
  bool needs_exact_run = false;  // then the rest means nothing
};

Outcome execute(const Code& code, const Setting& setting);

}  // namespace pram::machine
