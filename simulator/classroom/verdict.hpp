// What the checker says about an answer, and the forms in which it is shown.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pram/options.hpp"
#include "simulator/classroom/exercise.hpp"

namespace pram::classroom {

// A run that shows a failure.
struct Example {
  std::int64_t number = 0;  // of its case, for Checker::case_options()
  std::int64_t size = 0;
  std::string description;  // "n = 2, A = [3, 1], ⊕ = max"
  Options options;          // they repeat the run
};

// A criterion is not judged if the exercise does not ask for it, or if the output is wrong.
enum class Outcome : std::uint8_t { passed, failed, not_judged };

struct Finding {
  Outcome outcome = Outcome::not_judged;
  std::string summary;  // one line
  std::string details;  // plain text for a fixed-width font
  std::optional<Example> example;
};

struct Verdict {
  std::string exercise, file;  // as a command line names them
  std::uint64_t seed = 1;
  bool passed = false;
  bool is_program = true;  // false if it could not be run at all
  double score = 0, max_score = 0;
  std::array<Finding, 4> findings;              // by Criterion
  std::array<double, 4> earned{}, available{};  // likewise
  std::int64_t runs = 0;
};

// The shell command that opens the example in the viewer.
std::string view_command(const Verdict& verdict, const Example& example);

// One finding's details, input and command, and the whole verdict, as plain text.
std::string explain(const Verdict& verdict, const Finding& finding);
std::string to_text(const Verdict& verdict, bool colour = false);

// {"exercise", "file", "passed", "score", "max_score", "runs", "verdicts": {"output": V, "model": V, "work":
// V,
//  "span": V}}, where V is {"passed", "status": "passed" | "failed" | "not judged", "points", "max_points",
//  "summary", "details"} and, for a failure that a run shows, "example": {"size", "description", "command",
//  "options": {"set": {NAME: text}, "model", "memory", "op", "identity", "seed", "P", "present", "fail"}}.
// The options are texts, as `pram run` takes them; "fail" is a list, and the last six may be missing.
std::string to_json(const Verdict& verdict);

// The results.json of each service.
std::string to_gradescope(const Verdict& verdict);
std::string to_prairielearn(const Verdict& verdict);

}  // namespace pram::classroom
