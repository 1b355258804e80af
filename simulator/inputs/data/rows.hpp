// Splits delimited text into rows of fields.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/inputs/data/cells.hpp"

namespace pram::inputs {

struct Row {
  std::vector<std::string_view> fields;  // without their quotes and spaces, and without empty ones at the end
  std::string_view text;
  bool is_comment = false;  // then the fields are what follows the mark
  bool ends_in_separator = false;
};

class RowReader {
 public:
  // Finds the separator from the first lines. With `decimal_comma` it is never a comma.
  RowReader(std::string_view text, bool decimal_comma);

  bool next(Row& row);                           // passes over empty rows; false at the end
  char separator() const { return separator_; }  // ' ' for any run of spaces and tabs

  // Takes the rows ahead that hold one plain number each, as next() would, but several times as fast.
  void add_plain_rows(Cells& cells);

 private:
  void read_row(Row& row);
  std::string_view field();
  std::string_view quoted_field();
  void skip_spaces();
  bool at_row_end() const;
  bool at_field_end() const;

  std::string_view text_;
  std::size_t at_ = 0;
  char separator_;
};

}  // namespace pram::inputs
