// The columns of a sweep, declared once for the terminal, the page, CSV and JSON.
#pragma once

#include <string>
#include <vector>

#include "cli/sweep/study.hpp"

namespace pram::cli {

using Grid = std::vector<std::vector<std::string>>;

struct Column {
  enum class Unit : std::uint8_t { count, bound, ratio, share, seconds };
  std::string key, title;
  Unit unit;
  std::optional<double> (*value)(const StudyRow& row);
};

// All that a row has in this kind of study.
std::vector<Column> data_columns(const Study& study);

Column find_column(const Study& study, const std::string& key);

// For people. The first row is the heading. With several programs, the second row names each column's
// program if `stacks_heading`, and else the heading does.
Grid display_grid(const Study& study, bool stacks_heading);

std::string count_text(double count);  // 1,024; a mean below 1,000 keeps one decimal

}  // namespace pram::cli
