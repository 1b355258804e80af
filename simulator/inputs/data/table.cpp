#include <fmt/format.h>

#include <algorithm>

#include "simulator/inputs/data/formats.hpp"
#include "simulator/inputs/data/heading.hpp"
#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

// Whether the row could be one number with its thousands grouped, as 1,234,567 is.
bool may_be_grouped(const Row& row) {
  return std::all_of(row.fields.begin() + 1, row.fields.end(),
                     [](std::string_view field) { return field.substr(0, field.find('.')).size() == 3; });
}

// The empty columns to the left of a table that does not start in a sheet's first column.
std::size_t margin_of(const Row& row) {
  std::size_t margin = 0;
  while (row.fields[margin].empty()) ++margin;
  return margin;
}

bool is_summary_label(std::string_view field) {
  if (field.ends_with(':')) field.remove_suffix(1);
  const auto labels = {"total", "totals", "grand total", "sum", "average", "mean"};
  return std::any_of(labels.begin(), labels.end(),
                     [&](const char* label) { return same_letters(field, label); });
}

class TableReader {
 public:
  TableReader(std::string_view text, const Expected& expected, const FileHints& hints)
      : text_(text),
        expected_(expected),
        hints_(hints),
        rows_(text, hints.decimal_comma),
        start_(find_start(text, rows_, hints)) {}

  Cells read(std::string& remark) && {
    cells_.reserve(count_of('\n', text_) + 1);
    if (start_.column) {
      read_column(*start_.column);
    } else if (expected_.rank == 2 || is_table_of_tuples()) {
      read_grid();
    } else {
      read_sequence();
    }
    if (expected_.rank == 0 && cells_.count() > 1) {
      throw std::invalid_argument(fmt::format("it holds {} values, and one is needed", cells_.count()));
    }
    if (cells_.bounds.size() != static_cast<std::size_t>(expected_.rank)) set_one_column();
    remark = start_.remark;
    return std::move(cells_);
  }

 private:
  void set_one_column() {
    if (expected_.rank > 2) throw std::invalid_argument("a table has two dimensions; write nested lists");
    cells_.bounds.assign(expected_.rank, {0, 1});
    cells_.bounds[0].length = static_cast<std::int64_t>(cells_.count());
  }

  [[noreturn]] void refuse(const Row& row, const std::string& message) const {
    refuse_at(text_, row.text.data(), message);
  }

  void add(const Row& row, std::size_t column) {
    const std::string_view field = column < row.fields.size() ? row.fields[column] : "";
    const std::optional<Number> number = parse_field(field, hints_);
    if (!number) refuse(row, why_not_a_number(field));
    cells_.add(*number);
  }

  void add_row(const Row& row) {
    for (std::size_t column = margin_; column < row.fields.size(); ++column) add(row, column);
  }

  template <class Visit>
  void each_row(Visit visit) {
    visit(start_.first);
    for (Row row; rows_.next(row);) {
      if (!row.is_comment) visit(row);
    }
  }

  std::size_t width(const Row& row) const {
    if (margin_ > 0 && margin_of(row) != margin_) {
      refuse(margin_of(row) < margin_ ? start_.first : row, why_not_a_number(""));
    }
    return row.fields.size() - margin_;
  }

  bool is_table_of_tuples() const {
    return expected_.rank == 1 && expected_.width > 1 && hints_.column.empty() &&
           width(start_.first) == static_cast<std::size_t>(expected_.width);
  }

  void read_column(std::size_t column) {
    const std::size_t columns = (start_.heading ? *start_.heading : start_.first).fields.size();
    const bool by_spaces = rows_.separator() == ' ';
    const bool must_fit = by_spaces ? !is_digit(hints_.column[0]) : start_.heading && column < columns;
    each_row([&](const Row& row) {
      if (must_fit && (row.fields.size() > columns || (by_spaces && row.fields.size() < columns))) {
        refuse(row, fmt::format("there are {} fields under {} headings{}", row.fields.size(), columns,
                                rows_.separator() == ',' ? "; a comma may be decimal" : ""));
      }
      if (!row.fields[0].empty() && !is_digit(row.fields[0][0]) && is_summary_label(row.fields[0])) {
        refuse(row, fmt::format("the row {} seems to sum up the others; remove or rename it",
                                quoted(row.fields[0])));
      }
      add(row, column);
    });
  }

  void read_grid() {
    const std::size_t columns = width(start_.first);
    std::int64_t rows = 0;
    each_row([&](const Row& row) {
      add_row(row);
      if (width(row) != columns)
        refuse(row, fmt::format("this row has {} values, but the first has {}", width(row), columns));
      ++rows;
    });
    cells_.bounds = {{0, rows}, {0, static_cast<std::int64_t>(columns)}};
    if (expected_.rank == 2) return;
    cells_.bounds.pop_back();
    cells_.shape = flat_shape(columns);
  }

  // What the rows of a one-dimensional input look like, taken together.
  struct Outline {
    std::size_t rows = 0, open_rows = 0;  // the open ones end in a separator
    bool ends_open = false, is_ragged = false, has_long_row = false;
    std::optional<Row> wide;  // the first with several values, unless that is the first of all
  };

  void read_sequence() {
    Outline outline;
    const std::size_t first_width = width(start_.first);
    const bool is_plain_column =
        start_.first.fields.size() == 1 && !start_.first.ends_in_separator && !hints_.decimal_comma;
    each_row([&](const Row& row) {
      add_row(row);
      ++outline.rows;
      outline.open_rows += outline.ends_open = row.ends_in_separator;
      outline.is_ragged |= width(row) != first_width;
      outline.has_long_row |= width(row) > 2 && !may_be_grouped(row);
      if (first_width == 1 && width(row) > 1 && !outline.wide) outline.wide = row;
      if (is_plain_column && !outline.wide) rows_.add_plain_rows(cells_);
    });
    if (hints_.column == "all" || (first_width == 1 && !outline.wide)) return;
    check_is_one_list(outline, outline.wide ? *outline.wide : start_.first);
  }

  void check_is_one_list(const Outline& outline, const Row& wide) {
    const bool has_headings = start_.heading && start_.heading->fields.size() == wide.fields.size();
    const bool is_continued = outline.rows > 1 && !outline.ends_open && outline.open_rows == outline.rows - 1;
    if (has_headings) refuse_columns(text_, wide, start_.heading);
    if (outline.rows == 1) return check_single_row(wide);
    if (is_continued) return;
    if (!outline.is_ragged || !outline.has_long_row) refuse_columns(text_, wide, start_.heading);
    start_.remark = "its rows differ in length, so they were read as one list";
  }

  void check_single_row(const Row& row) const {
    const bool by_commas = rows_.separator() == ',' && row.text.find(' ') == std::string_view::npos;
    if (!by_commas && rows_.separator() != ' ') return;
    const auto is_padded = [](std::string_view field) {
      return field.starts_with('0') && field.size() > 1 && is_digit(field[1]);
    };
    const bool is_grouped =
        may_be_grouped(row) && std::any_of(row.fields.begin() + 1, row.fields.end(), is_padded);
    if (is_grouped || (by_commas && start_.heading && row.fields.size() == 2))
      refuse(row, why_not_a_number(row.text));
  }

  std::string_view text_;
  const Expected& expected_;
  const FileHints& hints_;
  RowReader rows_;
  TableStart start_;
  std::size_t margin_ = margin_of(start_.first);
  Cells cells_;
};

}  // namespace

Cells read_table(std::string_view text, const Expected& expected, const FileHints& hints,
                 std::string& remark) {
  return TableReader(text, expected, hints).read(remark);
}

}  // namespace pram::inputs
