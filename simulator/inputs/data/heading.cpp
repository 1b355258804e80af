#include "simulator/inputs/data/heading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "simulator/text/characters.hpp"

namespace pram::inputs {
namespace {

constexpr std::size_t kMostRowsAbove = 200;

bool any_resembles_value(const Row& row) {
  return std::any_of(row.fields.begin(), row.fields.end(), resembles_value);
}

// The column that the user's word counts to, or 0 for a word that is no count.
std::size_t position_of(const std::string& word) {
  const std::optional<Number> number = parse_number(word);
  return number && !number->is_real && is_digit(word[0]) ? std::min<Word>(number->bits, INT32_MAX) : 0;
}

// Makes `row` the heading if it has the name. A number is a name only where it is too large for a position,
// as a year is.
bool take_heading(const RowReader& rows, Row row, const std::string& name, TableStart& start) {
  const auto is_it = [&](std::string_view field) { return same_letters(field, trim(name)); };
  if (rows.separator() == ' ' && is_it(trim(row.text))) row.fields = {trim(row.text)};
  const auto found = std::find_if(row.fields.begin(), row.fields.end(), is_it);
  const std::size_t position = position_of(name);
  if (found == row.fields.end() || (position > 0 && position <= row.fields.size())) return false;
  if (std::any_of(found + 1, row.fields.end(), is_it))
    rows.refuse(row, fmt::format("two columns are called {}; pick one by its number", in_backticks(name)));
  start = {row, found - row.fields.begin(), true};
  return true;
}

// A title may hold the column's name too, so the heading is the last such row above the values.
TableStart under_named_heading(RowReader& rows, const FileHints& hints, bool may_be_no_name) {
  TableStart start;
  RowReader ahead = rows;
  Row row;
  for (std::size_t k = 0; k < kMostRowsAbove && ahead.next_or_comment(row); ++k) {
    if (start.column && !row.is_comment && parse_number(row.field(*start.column), hints.decimal)) break;
    if (take_heading(ahead, row, hints.column, start)) {
      rows = ahead;
    } else if (may_be_no_name && !row.is_comment && any_resembles_value(row)) {
      break;
    }
  }
  if (start.column && !rows.next(start.first))
    throw std::invalid_argument("it has no values under " + in_backticks(hints.column));
  return start;
}

[[noreturn]] void refuse_missing_heading(RowReader rows, const std::string& name) {
  std::string cause = "without headings, pick a column by its number, from 1";
  std::size_t widest = 0;
  Row row;
  for (std::size_t k = 0; k < kMostRowsAbove && rows.next_or_comment(row); ++k) {
    if (any_resembles_value(row) || row.fields.size() <= widest) continue;
    widest = row.fields.size();
    cause = fmt::format("line {} has {}", rows.line_of(row), list_fields(row));
    if (stray_byte(row.text) != std::string_view::npos) cause += ", and is not UTF-8: save the file as UTF-8";
  }
  throw std::invalid_argument(fmt::format("it has no column {}; {}", in_backticks(name), cause));
}

bool holds_numbers(const Row& row, const std::optional<std::size_t>& column, Decimal decimal) {
  if (column) return parse_number(row.field(*column), decimal).has_value();
  return std::all_of(row.fields.begin(), row.fields.end(),
                     [&](auto field) { return field.empty() || parse_number(field, decimal); });
}

// A title such as "Quiz 3" holds a number too, but neither starts with it nor fits the table.
bool is_damaged_row(const Row& row, const Row& below, const std::optional<std::size_t>& column) {
  const bool fits = row.places == below.places;
  if (column && row.field(*column).empty()) return fits;
  if (column) return resembles_value(row.field(*column));
  return resembles_value(row.fields[row.margin()]) || (fits && any_resembles_value(row));
}

// The values start with the first row of numbers, or with the damaged rows just above it.
TableStart under_any_heading(RowReader& rows, const FileHints& hints) {
  TableStart start;
  if (const std::size_t position = position_of(hints.column)) start.column = position - 1;
  std::vector<std::pair<Row, RowReader>> top;  // each row, and the reader that goes on from it
  for (Row row; top.size() < kMostRowsAbove && rows.next(row);) {
    top.emplace_back(row, rows);
    if (holds_numbers(row, start.column, hints.decimal)) break;
  }
  while (!top.empty() && !(start.column ? resembles_value(top.back().first.field(*start.column))
                                        : any_resembles_value(top.back().first))) {
    top.pop_back();
  }
  if (top.empty())
    throw std::invalid_argument(start.column ? "it has no numbers in column " + hints.column
                                             : "it holds no numbers");
  std::size_t first = top.size() - 1;
  while (first > 0 && is_damaged_row(top[first - 1].first, top[first].first, start.column)) --first;
  start.first = top[first].first;
  rows = top[first].second;
  if (first == 0) return start;
  start.heading = top[first - 1].first;
  const std::size_t width = start.first.fields.size();
  if (first > 1 && top[first - 2].first.fields.size() == width && top[first - 2].first.text != "\"\"" &&
      !(width == 1 && start.heading->follows_gap)) {
    rows.refuse(
        *start.heading,
        fmt::format("{} may be the heading, or a value that is not a number under the heading above "
                    "it; name the heading, as in @FILE:HEADING, or put a # before a title",
                    in_backticks(start.column ? start.heading->field(*start.column) : start.heading->text)));
  }
  return start;
}

}  // namespace

TableStart find_start(RowReader& rows, const FileHints& hints) {
  if (!hints.column.empty()) {
    const bool may_be_no_name = hints.column == "all" || position_of(hints.column) > 0;
    if (TableStart start = under_named_heading(rows, hints, may_be_no_name); start.column) return start;
    if (!may_be_no_name) refuse_missing_heading(rows, hints.column);
  }
  return under_any_heading(rows, hints);
}

std::string list_fields(const Row& row) {
  std::vector<std::string> names;
  for (const std::string_view field : row.fields) {
    if (!field.empty() && names.size() < 12) names.push_back(in_backticks(field));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace pram::inputs
