// Turns the text of `--set NAME=...`, or of a data file, into a value. docs/data.md lists the forms.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "pram/simulator.hpp"

namespace pram {

// What the program's header expects.
struct Expected {
  int rank = 1;          // 0 for a scalar, 2 for rows and columns
  bool is_text = false;  // each character is a cell, holding its code
  int width = 0;         // the fields of a cell, where the operator decides that
};

// These throw std::invalid_argument, with a message for the user.
Expected expected_for(const Program& program, const Options& options, const std::string& name);
Data read_typed(std::string_view text, const Expected& expected);  // 3,1,7 or [[1,2],[3,4]] or (1,2),(3,4)
// `column` is a heading, a number from 1, or empty.
Data read_saved(std::string_view text, const Expected& expected, const std::string& column = "");

}  // namespace pram
