#pragma once

#include <string>
#include <vector>

#include "cli/framework/command.hpp"

namespace pram::cli {

// Calls the setters for `words`, and returns the subcommand that they name. Returns null if they asked for
// help, which is then printed. Throws Refusal.
const Command* parse(const Command& root, std::vector<std::string> words);

}  // namespace pram::cli
