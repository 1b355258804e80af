// What the checker says about an answer, and the forms in which it is shown.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pram/options.hpp"
#include "simulator/classroom/exercise.hpp"
#include "simulator/request/request.hpp"

namespace pram::classroom {

// A run that shows a failure.
struct Example {
  std::int64_t size = 0;
  std::string description;  // "n = 2, A = [3, 1], ⊕ = max"
  Options options;          // they repeat the run
};

// A criterion is not judged if the exercise does not ask for it, or if the output is wrong even on the
// plainest runs, since a program that does nothing has no conflict and no cost.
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

// What `pram run` must be given to repeat an example, its inputs aside.
request::Request request_of(const Options& options);

std::string_view outcome_name(Outcome outcome);  // "passed", "failed" or "not judged"

// The summary of the first criterion that failed, or nothing.
std::string first_fault(const Verdict& verdict);

// A line that says why a criterion that passed has earned nothing, if one has.
std::string score_note(const Verdict& verdict);

// The shell command that opens a failed criterion's example in the viewer. Inputs that are too long for a
// command line come from files, which it first has `pram check --save-inputs` write.
std::string view_command(const Verdict& verdict, Criterion criterion);
std::string saved_input_name(Criterion criterion, const std::string& input);

// One finding's details, input and command, and the whole verdict, as plain text.
std::string explain(const Verdict& verdict, Criterion criterion);
std::string to_text(const Verdict& verdict, bool colour = false);

// {"exercise", "file", "passed", "score", "max_score", "runs",
//  "verdicts": {"output": V, "model": V, "work": V, "span": V}}
// V is {"passed", "status": "passed" | "failed" | "not judged", "points", "max_points", "summary",
// "details"}. A failure that a run shows also has "example": {"size", "description", "command", "options"}.
// Its options are texts, as `pram run` takes them: {"set": {NAME: text}, "model", "memory", "seed"} and,
// where they apply, "n", "P", "op", "identity", "present", "fail" (a list) and "keep_going" (true).
std::string to_json(const Verdict& verdict);

// An object of texts, followed by values that are JSON already.
using JsonFields = std::vector<std::pair<std::string, std::string>>;
std::string json_object(const JsonFields& texts, const JsonFields& values = {});

// The results.json of each service.
std::string to_gradescope(const Verdict& verdict);
std::string to_prairielearn(const Verdict& verdict);

}  // namespace pram::classroom
