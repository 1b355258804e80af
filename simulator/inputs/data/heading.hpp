// Finds where a table's values start, without ever taking a damaged value for a heading.
#pragma once

#include <optional>
#include <string>

#include "simulator/inputs/data/rows.hpp"
#include "simulator/inputs/read.hpp"

namespace pram::inputs {

struct TableStart {
  std::optional<Row> heading;
  std::optional<std::size_t> column;  // the one that the user picked
  bool is_named = false;              // whether that was by its heading
  Row first;                          // of the values, some of which may prove to be no numbers
};

// Leaves `rows` after the first row of values.
TableStart find_start(RowReader& rows, const FileHints& hints);

// For a message: `name`, `score`.
std::string list_fields(const Row& row);

}  // namespace pram::inputs
