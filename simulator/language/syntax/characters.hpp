// What the characters of a UTF-8 source are to the language, with the look-alikes that pasting brings.
#pragma once

#include <string>
#include <string_view>

#include "simulator/text/characters.hpp"

namespace pram::syntax {

inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_line_break(char32_t c) { return c == '\n' || c == '\r'; }
bool is_space(char32_t c);
bool is_letter(char32_t c);
bool is_double_quote(char32_t c);
bool is_single_quote(char32_t c);

// The ASCII letters for a ligature or a mathematical italic, and otherwise nothing.
std::string plain_letters(char32_t c);

// The ASCII spelling of a sign such as ≤ or −, and otherwise nothing.
std::string_view plain_symbol(char32_t c);

std::string lower_case(std::string_view text);

}  // namespace pram::syntax
