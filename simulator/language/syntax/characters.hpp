// What the characters of a UTF-8 source are to the language, with the look-alikes that pasting brings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pram::syntax {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes; 0 past the end of the text
  bool valid = true;     // if not, it is one stray byte, and `code` is U+FFFD
};

Character character_at(std::string_view text, std::size_t at);

inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_line_break(char32_t c) { return c == '\n' || c == '\r'; }
bool is_space(char32_t c);
bool is_invisible(char32_t c);  // takes no room: a byte-order mark, a soft hyphen, a mark of direction
bool is_control(char32_t c);    // a terminal would obey it rather than show it
bool is_letter(char32_t c);
bool is_double_quote(char32_t c);
bool is_single_quote(char32_t c);

// The ASCII letters for a ligature or a mathematical italic, and otherwise nothing.
std::string plain_letters(char32_t c);

// The ASCII spelling of a sign such as ≤ or −, and otherwise nothing.
std::string_view plain_symbol(char32_t c);

std::string lower_case(std::string_view text);

}  // namespace pram::syntax
