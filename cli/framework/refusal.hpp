// How a subcommand gives up. main() prints the reason, as JSON under --json, and exits with its code.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "pram/result.hpp"

namespace pram::cli {

struct Refusal : std::runtime_error {
  // A wrong option, input or file: the status is `invalid`.
  explicit Refusal(const std::string& message, std::string help = "", std::string code = "option");
  // A result that is not `ok`.
  Refusal(Result result, std::vector<Source> sources);

  Result result;
  std::vector<Source> sources;
};

// The refusal for something that is past a stated limit.
Refusal past_limit(const std::string& message, std::string help = "");

int exit_code(Status status);

// Prints a result's errors and violations on standard error.
void print_faults(const Result& result, const std::vector<Source>& sources);

// Prints the refusal, and returns its exit code.
int report(const Refusal& refusal, bool json);

}  // namespace pram::cli
