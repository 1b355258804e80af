// Each subcommand has a file that defines one of these, in this way:
//
//   void add_greet(Command& pram) {
//     Command& command = pram.subcommand("greet", "Say hello");
//     auto& arguments = command.state<Arguments>();
//     command.argument("NAME", "Whom to greet", arguments.name);
//     command.json_flag(arguments.json);
//     command.examples = "  pram greet world\n";
//     command.action = [&arguments] { return greet(arguments); };  // may throw Refusal
//   }
#pragma once

#include "cli/framework/command.hpp"

namespace pram::cli {

void add_run(Command& pram);
void add_list(Command& pram);
void add_show(Command& pram);
void add_explain(Command& pram);
void add_view(Command& pram);
void add_sweep(Command& pram);
void add_prove(Command& pram);
void add_bench(Command& pram);
void add_manual(Command& pram);
void add_complete(Command& pram);

}  // namespace pram::cli
