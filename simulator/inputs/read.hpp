// Turns the text of `--set NAME=...`, or of a data file, into a value. docs/data.md lists the forms.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "pram/simulator.hpp"
#include "simulator/inputs/data/number.hpp"
#include "simulator/inputs/notation.hpp"

namespace pram {

// What the program's header expects.
struct Expected {
  int rank = 1;  // 0 for a scalar, 2 for rows and columns
  Notation notation = Notation::numbers;
  int width = 1;  // the fields of a cell, where the operator decides that
};

// What the user has said about a file.
struct FileHints {
  std::string column;  // a heading, a JSON key, a number from 1, "all", or empty
  inputs::Decimal decimal = inputs::Decimal::unsaid;
};

struct SavedData {
  Data data;
  std::string remark;  // a guess that the user should hear of, or empty
};

// These throw std::invalid_argument, with a message for the user.
Expected expected_for(const Program& program, const Options& options, const std::string& name);
Data read_typed(std::string_view text, const Expected& expected);  // 3,1,7 or [[1,2],[3,4]] or (1,2),(3,4)
SavedData read_saved(std::string_view text, const Expected& expected, const FileHints& hints = {});

}  // namespace pram
