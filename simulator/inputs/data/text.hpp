// Small operations on text that the readers share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pram::inputs {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t' || is_line_end(c); }

std::string_view trim(std::string_view text);               // of no-break spaces too
bool same_letters(std::string_view a, std::string_view b);  // in any letter case

// For a message: shortened, and with control characters made visible.
std::string in_backticks(std::string_view text);

// Whether the line that starts this text is a comment or a code fence. #N/A and #tag,31 are neither.
bool starts_comment(std::string_view text);

// Throws std::invalid_argument, naming the line of `text` that holds `place`.
[[noreturn]] void refuse_at(std::string_view text, const char* place, const std::string& message);
std::int64_t line_of(std::string_view text, const char* place);

}  // namespace pram::inputs
