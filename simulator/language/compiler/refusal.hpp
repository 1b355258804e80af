// How the compiler gives up on a statement.
#pragma once

#include <string>
#include <vector>

#include "simulator/text/refusal.hpp"
#include "simulator/text/words.hpp"

namespace pram::compiler {

// "did you mean `x`?", or `otherwise` if no candidate is close.
std::string suggestion(const std::string& name, const std::vector<std::string>& candidates,
                       std::string otherwise = {});

}  // namespace pram::compiler
