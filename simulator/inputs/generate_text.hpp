// Arrays that people type and read as text, which a program marks with `#: text NAME` or `#: digits NAME`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pram/simulator.hpp"

namespace pram {

// The cells of `typed`, or nothing if `name` is an ordinary input. Text has a cell for each byte. Digits have
// a cell from 0 to 9 for each digit, and may be separated by commas or spaces or stand in brackets; for any
// other character this throws std::invalid_argument, with a message for the user.
std::optional<Data> parse_text_input(const Header& header, const std::string& name, std::string_view typed);

// The reverse, for display. It is nothing for an ordinary array, or one with a cell that is no printable
// ASCII character (no digit, for digits).
std::optional<std::string> show_as_text(const Header& header, const std::string& name, const Data& data);

}  // namespace pram
