// The characters of a UTF-8 text, and the room that they take on a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pram {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes; 0 past the end of the text
  bool valid = true;     // if not, it is one stray byte, and `code` is U+FFFD
};

Character character_at(std::string_view text, std::size_t at);

// The place of the first byte that is not UTF-8, or npos.
std::size_t stray_byte(std::string_view text);

// Each such byte becomes a question mark, so that every place in the text stays where it was.
std::string without_stray_bytes(std::string_view text);

// Whether a text that is cut before this byte is cut inside a character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

inline bool between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
bool is_invisible(char32_t c);  // takes no room: a byte-order mark, a soft hyphen, a mark of direction
bool is_control(char32_t c);    // a terminal would obey it rather than show it

// The columns that the text takes on a terminal, colour codes aside.
std::size_t display_width(std::string_view text);

// Where the byte at `at` stands in its line: from 1, in characters, as an editor counts.
std::size_t column_in_line(std::string_view text, std::size_t at);

}  // namespace pram
