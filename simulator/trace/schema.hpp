// Checks a document against trace.schema.json, so that the shape of a trace is written down once.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace pram::trace {

// Where a document is wrong, and how.
struct Flaw {
  std::string path;  // such as ".steps[3].line"
  std::string complaint;
};

// Throws a Flaw.
void check_shape(const nlohmann::json& trace);

}  // namespace pram::trace
