// Keeps a user's text as text, in a terminal, a shell or a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace pram {

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Tabs become spaces. Other control characters and stray bytes become U+FFFD, so that the text can neither
// drive a terminal nor add a line.
std::string printable(std::string_view text);

std::string shell_word(const std::string& word);

// A CSV field that a spreadsheet takes for neither a formula, a number nor a date.
std::string csv_field(std::string_view text);

}  // namespace pram
