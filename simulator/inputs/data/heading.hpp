// Finds where a table's values start, without ever taking a damaged value for a heading.
#pragma once

#include <optional>
#include <string>

#include "simulator/inputs/data/number.hpp"
#include "simulator/inputs/data/rows.hpp"
#include "simulator/inputs/read.hpp"

namespace pram::inputs {

struct TableStart {
  std::optional<Row> heading;
  std::optional<std::size_t> column;  // the one that the user picked
  Row first;                          // of the values
  std::string remark;
};

// Leaves `rows` after the first row of values.
TableStart find_start(std::string_view text, RowReader& rows, const FileHints& hints);

std::optional<Number> parse_field(std::string_view field, const FileHints& hints);

// Refuses a table of several columns, for an input that takes one.
[[noreturn]] void refuse_columns(std::string_view text, const Row& row, const std::optional<Row>& heading);

}  // namespace pram::inputs
