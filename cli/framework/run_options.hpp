// The options that decide a run, for every subcommand that runs a program.
#pragma once

#include "cli/framework/command.hpp"
#include "simulator/request/request.hpp"

namespace pram::cli {

// A type of its own, so that a call finds the functions below, which read files, before those of `request`.
struct RunArguments : request::Request {};

void add_run_options(Command& command, RunArguments& arguments);

// The parts of add_run_options(), for a subcommand that gives -n or -P a meaning of its own.
void add_size_options(Command& command, RunArguments& arguments);     // -n, -P
void add_input_options(Command& command, RunArguments& arguments);    // --set, --seed, --op, --identity
void add_machine_options(Command& command, RunArguments& arguments);  // --model, --fail, --cost-model, ...
void add_limit_options(Command& command, RunArguments& arguments);    // --max-work, ...

// Reads the --set values. Inputs that were not set stay missing. Throws Refusal.
Options read_options(const Program& program, const RunArguments& arguments);

// Options that are ready for run(): the inputs that were not set come from the program's example, or are
// generated, and a user's operator has been tested. Throws Refusal or FailedRun.
Options prepare_run(const Program& program, const RunArguments& arguments);

}  // namespace pram::cli
