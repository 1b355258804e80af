// What --help and the man page say of a command. CLI11's own layout changes from one release to the next.
#pragma once

#include <string>
#include <vector>

#include "cli/framework/command.hpp"

namespace pram::cli {

struct ParameterGroup {
  std::string heading;
  std::vector<Parameter> parameters;
};

std::string usage(const Command& command);  // what follows its name, such as "[OPTIONS] PROGRAM"

// The arguments, and then the options under each heading.
std::vector<ParameterGroup> parameter_groups(const Command& command);

void print_help(const Command& command, const std::string& full_name);

}  // namespace pram::cli
