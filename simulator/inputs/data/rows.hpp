// Splits delimited text into rows of fields.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/inputs/data/cells.hpp"
#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {

struct Row {
  std::vector<std::string_view> fields;  // without their quotes and spaces, and without empty ones at the end
  std::size_t places = 0;                // the fields, with those empty ones
  std::string_view text;
  bool is_comment = false;   // then the fields are what follows the mark
  bool follows_gap = false;  // an empty row comes before it

  std::string_view field(std::size_t column) const { return column < fields.size() ? fields[column] : ""; }
  std::size_t margin() const;  // the empty fields at its start
};

class RowReader {
 public:
  // Finds the separator from the first lines.
  RowReader(std::string_view text, Decimal decimal);

  // Both pass over empty rows, and are false at the end.
  bool next(Row& row);
  bool next_or_comment(Row& row);

  char separator() const { return separator_; }  // ' ' for any run of spaces and tabs
  std::string_view text_from(const Row& row) const { return text_.substr(row.text.data() - text_.data()); }
  std::int64_t line_of(const Row& row) const { return inputs::line_of(text_, row.text.data()); }
  [[noreturn]] void refuse(const Row& row, const std::string& message) const {
    refuse_at(text_, row.text.data(), message);
  }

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
