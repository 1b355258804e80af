// How a subcommand gives up. main() prints the reason, as JSON under --json, and exits with its code.
#pragma once

#include <vector>

#include "simulator/request/failed_run.hpp"

namespace pram::cli {

using request::FailedRun;

int exit_code(Status status);

// Prints a result's errors and violations on standard error.
void print_faults(const Result& result, const std::vector<Source>& sources);

// Each prints the reason, and returns its exit code.
int report(const FailedRun& run, bool json);
int report(const Refusal& refusal, bool json);

}  // namespace pram::cli
