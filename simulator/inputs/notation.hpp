// Arrays that people type and read as text, which a program marks with `#: text NAME` or `#: digits NAME`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pram/simulator.hpp"

namespace pram {

enum class Notation : std::uint8_t { numbers, text, digits };

Notation notation_of(const Header& header, const std::string& name);

// The text that the array stands for. It is nothing for an array of numbers, or where a cell is no printable
// ASCII character (no digit, for digits).
std::optional<std::string> as_text(const Data& data, Notation notation);

// The text of the program's first `#: key` note, or "".
std::string note_text(const Header& header, std::string_view key);

}  // namespace pram
