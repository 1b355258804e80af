// The parser's results as text, so that a test can state them in one line.
#pragma once

#include <string>
#include <vector>

#include "pram/diagnostic.hpp"

namespace pram::testing {

// The program in its plain spelling, with every operation in brackets and every block in braces; or else its
// errors, as a terminal shows them.
std::string tree(const std::string& text);

std::vector<Diagnostic> errors_of(const std::string& text);

}  // namespace pram::testing
