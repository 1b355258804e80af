#pragma once

#include <string_view>
#include <vector>

#include "simulator/language/syntax/ast.hpp"

namespace pram {

// Appends every syntax error to `errors`; the module is then incomplete. Spans carry `file`.
// A source that is too large or too deeply nested gives one error, with the code "limit".
ast::Module parse(std::string_view text, int file, std::vector<Diagnostic>& errors);

}  // namespace pram
