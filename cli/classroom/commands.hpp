// The classroom's subcommands. cli/commands.hpp shows how one is written.
#pragma once

#include "cli/framework/command.hpp"

namespace pram::cli {

void add_exercise(Command& pram);
void add_check(Command& pram);
void add_grade(Command& pram);
void add_quiz(Command& pram);

}  // namespace pram::cli
