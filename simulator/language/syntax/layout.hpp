// How lines make up statements and blocks.
#pragma once

#include <vector>

#include "simulator/language/syntax/lexer.hpp"

namespace pram::syntax {

// Removes the line breaks inside brackets, and those between an operator and a line that is indented further.
// A bracket that is never closed leaves its line alone, so that one slip does not swallow the rest of the
// file.
void join_continued_lines(std::vector<Token>& tokens);

// For each line, its first token and the number of blocks around it.
struct LineDepth {
  Span start;
  std::size_t depth = 0;
};
std::vector<LineDepth> line_depths(const std::vector<Token>& tokens);

}  // namespace pram::syntax
