// The limits on a program's text. They keep the parser, and every pass that walks its tree, within the stack.
#pragma once

#include <cstddef>

namespace pram::syntax {

// The longest program in a textbook is a thousandth of this.
constexpr std::size_t kMaxSourceBytes = std::size_t{4} << 20;

// Brackets and blocks inside one another.
constexpr int kMaxNesting = 200;

// The depth of the tree. Each operator of a chain such as a + b + c, and each `elif`, adds a level too.
constexpr int kMaxTreeDepth = 1000;

// A file with more syntax errors than this is probably not a program.
constexpr std::size_t kMaxErrors = 100;

}  // namespace pram::syntax
