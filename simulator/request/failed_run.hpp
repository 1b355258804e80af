#pragma once

#include <vector>

#include "pram/result.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::request {

// Thrown where a run that did not end well leaves nothing to go on with. The user sees its whole result.
struct FailedRun {
  Result result;
  std::vector<Source> sources;
};

// A refusal, as the result of a run that never began.
Result refused_result(const Refusal& refusal);

}  // namespace pram::request
