// How a subcommand gives up. main() prints the reason, as JSON under --json, and exits with its code.
#pragma once

#include <vector>

#include "simulator/request/refusal.hpp"

namespace pram::cli {

using request::past_limit;
using request::Refusal;

int exit_code(Status status);

// Prints a result's errors and violations on standard error.
void print_faults(const Result& result, const std::vector<Source>& sources);

// Prints the refusal, and returns its exit code.
int report(const Refusal& refusal, bool json);

}  // namespace pram::cli
