// A reader for each form of data. They throw std::invalid_argument, with a message for the user.
#pragma once

#include <string>
#include <string_view>

#include "simulator/inputs/data/cells.hpp"
#include "simulator/inputs/read.hpp"

namespace pram::inputs {

// Values in brackets: JSON, what Python and NumPy print, and what people type. `key` picks from JSON objects.
bool is_list(std::string_view text);
Cells read_list(std::string_view text, int rank, const std::string& key);

// Values in rows and columns, perhaps under a title and headings.
Cells read_table(std::string_view text, const Expected& expected, const FileHints& hints,
                 std::string& remark);

// What numpy.save writes.
Cells read_npy(std::string_view bytes, const Expected& expected, const std::string& column);

}  // namespace pram::inputs
