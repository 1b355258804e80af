// The options that decide a run, for every subcommand that runs a program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/framework/command.hpp"
#include "pram/simulator.hpp"

namespace pram::cli {

// What the user typed. Some of it means nothing until the program is known.
struct RunArguments {
  Options options;
  std::vector<std::string> settings;  // NAME=VALUE, from --set
  std::optional<std::string> op;
  std::optional<std::uint64_t> seed;
};

void add_run_options(Command& command, RunArguments& arguments);

// The parts of add_run_options(), for a subcommand that gives -n or -P a meaning of its own.
void add_size_options(Command& command, RunArguments& arguments);     // -n, -P
void add_input_options(Command& command, RunArguments& arguments);    // --set, --seed, --op, --identity
void add_machine_options(Command& command, RunArguments& arguments);  // --model, --fail, --cost-model, ...
void add_limit_options(Command& command, Limits& limits);             // --max-work, ...

// Reads the --set values and checks the operator. Inputs that were not set stay missing. Throws Refusal.
Options read_options(const Program& program, const RunArguments& arguments);

// Options that are ready for run(): the inputs that were not set come from the program's example, or are
// generated. Throws Refusal.
Options prepare_run(const Program& program, RunArguments arguments);

}  // namespace pram::cli
