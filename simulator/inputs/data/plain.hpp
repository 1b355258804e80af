// The quick way through the largest files, which are nearly always plain numbers. Whatever these functions
// leave, the general readers take.
#pragma once

#include <optional>
#include <string_view>

#include "simulator/inputs/data/cells.hpp"

namespace pram::inputs {

// Adds the numbers at the start of `text` that are each followed by `separator` (one byte or two), and
// returns the number of bytes that they took.
std::size_t add_plain_numbers(std::string_view text, std::string_view separator, Cells& cells);

// The cells of a text that is one long line of numbers, perhaps in square brackets, and nothing else.
std::optional<Cells> read_plain_line(std::string_view text);

}  // namespace pram::inputs
