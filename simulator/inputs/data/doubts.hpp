// Refuses the tables whose every value is a number, and which may still mean something else.
#pragma once

#include "simulator/inputs/data/heading.hpp"

namespace pram::inputs {

// 1.200 is 1200 in much of the world. `rows` stands after the first row of values.
void check_points(RowReader rows, const TableStart& start);

// A file's only row may be fewer numbers than it seems: 1,5 or 1,000,000 or 1 000.
void check_only_row(const RowReader& rows, const Row& row);

// A row that is no record shows in the labels beside a picked column: totals, full marks, or headings that
// are numbers.
class Labels {
 public:
  Labels(const RowReader& rows, const TableStart& start);
  void see(const Row& row);
  void check_end(const Row& row) const;  // the first row or the last, once all have been seen

 private:
  const RowReader& rows_;
  std::vector<std::pair<std::size_t, std::int64_t>>
      leads_;  // a column, and its filled rows less its empty ones
};

}  // namespace pram::inputs
