#include <fmt/format.h>

#include <algorithm>

#include "simulator/inputs/data/doubts.hpp"
#include "simulator/inputs/data/formats.hpp"
#include "simulator/text/words.hpp"

namespace pram::inputs {
namespace {

class TableReader {
 public:
  TableReader(std::string_view text, const Expected& expected, const FileHints& hints)
      : expected_(expected), hints_(hints), rows_(text, hints.decimal), start_(find_start(rows_, hints)) {
    cells_.reserve(std::count(text.begin(), text.end(), '\n') + 1);
  }

  Cells read(std::string& remark) && {
    if (expected_.rank > 2) throw std::invalid_argument("a table has two dimensions; write nested lists");
    const auto columns = static_cast<std::int64_t>(start_.column ? 1 : width(start_.first));
    const bool holds_tuples =
        expected_.rank == 1 && hints_.column.empty() && columns > 1 && columns == expected_.width;
    const RowReader after_first = rows_;
    if (start_.column) {
      read_column(*start_.column);
    } else if (expected_.rank == 2 || holds_tuples) {
      read_grid();
    } else {
      read_sequence();
    }
    if (hints_.decimal == Decimal::unsaid) check_points(after_first, start_);
    const auto count = static_cast<std::int64_t>(cells_.count());
    if (expected_.rank == 0 && count > 1)
      throw std::invalid_argument(fmt::format("it holds {} values, and one is needed", count));
    cells_.bounds = {{0, expected_.rank == 2 || holds_tuples ? count / columns : count}, {0, columns}};
    cells_.bounds.resize(expected_.rank);
    if (holds_tuples) cells_.shape = flat_shape(columns);
    if (start_.heading && !start_.is_named) {
      remark = fmt::format("line {}, {}, was taken as a heading", rows_.line_of(*start_.heading),
                           in_backticks(start_.heading->text));
    }
    return std::move(cells_);
  }

 private:
  void add(const Row& row, std::string_view field) {
    const std::optional<Number> number = parse_number(field, hints_.decimal);
    if (!number) rows_.refuse(row, why_not_a_number(field));
    cells_.add(*number);
  }

  void add_row(const Row& row) {
    if (row.margin() < margin_) rows_.refuse(start_.first, why_not_a_number(""));
    for (std::size_t column = margin_; column < row.fields.size(); ++column) add(row, row.fields[column]);
  }

  std::size_t width(const Row& row) const { return row.fields.size() - std::min(margin_, row.margin()); }

  // The line above the values may be a title instead: one field, or any words where spaces separate.
  bool has_column_names() const {
    if (!start_.heading) return false;
    if (rows_.separator() == ' ') return start_.is_named || start_.heading->places == start_.first.places;
    return start_.is_named || start_.heading->fields.size() > 1;
  }

  // A row that is longer or shorter than the rest may have the picked value in another place.
  void read_column(std::size_t column) {
    const Row& model = has_column_names() ? *start_.heading : start_.first;
    const std::size_t least = model.fields.size(), most = has_column_names() ? least : model.places;
    Labels labels(rows_, start_);
    Row row = start_.first, last;
    do {
      if (row.fields.size() > most || row.places < least) {
        const bool may_be_decimal = row.places > most && rows_.separator() == ',';
        rows_.refuse(row, fmt::format("this row has {}, but line {} has {}{}", counted(row.places, "field"),
                                      rows_.line_of(model), least,
                                      may_be_decimal ? "; a comma may be decimal, or group thousands" : ""));
      }
      labels.see(row);
      add(row, row.field(column));
      std::swap(row, last);
    } while (rows_.next(row));
    labels.check_end(start_.first);
    labels.check_end(last);
  }

  void read_grid() {
    Row row = start_.first;
    do {
      add_row(row);
      if (width(row) == width(start_.first)) continue;
      rows_.refuse(row, fmt::format("this row has {}, but the first has {}", counted(width(row), "value"),
                                    width(start_.first)));
    } while (rows_.next(row));
    require_every_heading();
  }

  // pandas and R number the rows in a first column, and give it no heading.
  void require_every_heading() const {
    if (!start_.heading || start_.heading->fields.size() < 2) return;
    const Row& heading = *start_.heading;
    const bool is_one_short = heading.places + 1 == start_.first.places && !start_.first.follows_gap;
    if (!is_one_short && heading.margin() != margin_ + 1) return;
    rows_.refuse(heading,
                 "one column has no heading, so it may only number the rows; save the table without "
                 "row numbers, or put a # before this line");
  }

  // One column, one row, or a list whose every line but the last ends in a separator.
  void read_sequence() {
    Row row = start_.first, last;
    const bool is_table = has_column_names() || !resembles_value(row.field(margin_));
    std::optional<Row> wide;
    std::size_t rows = 0, closed_rows = 0;
    do {
      if (width(row) > 1 && !wide) wide = row;
      if (wide && hints_.column.empty() && (is_table || closed_rows > 0)) refuse_columns(*wide);
      add_row(row);
      ++rows;
      closed_rows += row.places == row.fields.size();
      if (row.places == 1 && hints_.decimal != Decimal::comma) rows_.add_plain_rows(cells_);
      std::swap(row, last);
    } while (rows_.next(row));
    if (!hints_.column.empty()) return require_every_heading();
    if (wide && rows == 1) check_only_row(rows_, *wide);
    if (wide && rows > 1 && (closed_rows == 0 || last.places == start_.first.places)) refuse_columns(*wide);
  }

  [[noreturn]] void refuse_columns(const Row& row) const {
    const bool has_names = has_column_names();
    rows_.refuse(row, fmt::format("there are {} columns{} and none is picked; pick one, as in @FILE:{}, or "
                                  "read row after row with @FILE:all{}",
                                  width(row), has_names ? " (" + list_fields(*start_.heading) + ")" : "",
                                  has_names ? "HEADING" : "2",
                                  !has_names && rows_.separator() == ','
                                      ? "; if a comma is decimal, give --decimal-comma"
                                      : ""));
  }

  const Expected& expected_;
  const FileHints& hints_;
  RowReader rows_;
  TableStart start_;
  std::size_t margin_ = start_.first.margin();
  Cells cells_;
};

}  // namespace

Cells read_table(std::string_view text, const Expected& expected, const FileHints& hints,
                 std::string& remark) {
  return TableReader(text, expected, hints).read(remark);
}

}  // namespace pram::inputs
