// A run's result as JSON, the same for the command, the trace and the playground.
// Include <nlohmann/json.hpp> as well to use the functions that return Json.
#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "pram/result.hpp"

namespace pram {

using Json = nlohmann::ordered_json;

std::string_view status_name(Status status);  // "ok", "violation", ...

bool has_outputs(const Result& result);  // whether the program ran to its end

std::int64_t phase_cost(const Phase& phase, std::int64_t processors);  // P × time

// On one line. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
std::string dump(const Json& json);

// kind, message, and where it has them line, column, notes and help. `rendered` is the terminal's text.
Json diagnostic_json(const Diagnostic& diagnostic, const std::vector<Source>& sources);

// The same keys, with step, cycle, cell, processors and labels, and for a race its accesses and spawn.
Json violation_json(const Violation& violation, const std::vector<Source>& sources);

// Every key of the result but `outputs`, which may be too large for a tree.
Json summary_json(const Result& result, const std::vector<Source>& sources);

// Writes the keys of the object `summary`, then `outputs` where there are any, and a newline.
void write_result(std::ostream& out, const Json& summary, const std::vector<Output>* outputs);

// The whole result.
void write_result(std::ostream& out, const Result& result, const std::vector<Source>& sources);

}  // namespace pram
