// Text on its way in from people's files, and out to terminals, shells and spreadsheets.
#pragma once

#include <string>
#include <string_view>

#include "pram/value.hpp"

namespace pram::classroom {

// Drops a byte-order mark, makes line ends and no-break spaces plain, and ends the last line.
// Throws ExerciseError, which names `file`, unless the text is UTF-8.
std::string plain_text(const std::string& file, std::string_view text);

// Control characters and stray bytes become U+FFFD, so that a name can neither drive a terminal nor add a
// line.
std::string printable(std::string_view text);

std::string shell_word(const std::string& word);

// A CSV field that a spreadsheet takes for neither a formula, a number nor a date.
std::string csv_text(std::string_view text);

std::string indented(std::string_view lines, std::size_t spaces);

// Every cell: 7, or [3, 1, 7], or [[1, 2], [3, 4]].
std::string whole_text(const Data& data);

// As --set takes it: 7, or 3,1,7, or [[1,2],[3,4]].
std::string typed_text(const Data& data);

// For reading: at most a line's worth of cells, among them the one at `focus`.
std::string excerpt(const Data& data, std::size_t focus = 0);

}  // namespace pram::classroom
