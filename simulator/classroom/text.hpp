// Text on its way in from an exercise's files, and data on its way out to a student.
#pragma once

#include <string>
#include <string_view>

#include "pram/value.hpp"
#include "simulator/report/quoting.hpp"

namespace pram::classroom {

// Throws ExerciseError, which names `file`, unless the text is UTF-8.
void require_utf8(const std::string& file, std::string_view text);

// Drops a byte-order mark, makes line ends and no-break spaces plain, and ends the last line.
std::string plain_text(std::string_view text);

std::string indented(std::string_view lines, std::size_t spaces);

// Every cell: 7, or [3, 1, 7], or [[1, 2], [3, 4]].
std::string whole_text(const Data& data);

// As --set takes it: 7, or 3,1,7, or [[1,2],[3,4]].
std::string typed_text(const Data& data);

// For reading: at most a line's worth of cells, among them the one at `focus`.
std::string excerpt(const Data& data, std::size_t focus = 0);

}  // namespace pram::classroom
