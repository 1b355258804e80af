#include "simulator/inputs/data/doubts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pram::inputs {
namespace {

bool has_comma_between_digits(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1])) return true;
  }
  return false;
}

// By its first or last word, as in "Total (30 rows)" and "Class average".
bool is_summary_label(std::string_view label) {
  static constexpr std::string_view kWords[] = {"total", "totals", "subtotal", "sum",   "average",
                                                "mean",  "median", "points",   "summe", "gesamt"};
  const auto is_it = [](std::string_view word) {
    const auto matches = [&](auto known) {
      return !word.empty() && (word[0] | 0x20) == known[0] && same_letters(word, known);
    };
    return std::any_of(std::begin(kWords), std::end(kWords), matches);
  };
  if (label.ends_with(':')) label.remove_suffix(1);
  const std::size_t space = label.find(' ');
  return is_it(label.substr(0, space)) || (space < label.size() && is_it(label.substr(label.rfind(' ') + 1)));
}

// As in name,2023,2024.
bool is_row_of_years(const Row& row) {
  const auto is_year = [](std::string_view field) {
    return field.size() == 4 && field >= "1900" && field <= "2100";
  };
  return row.fields.size() > 2 && !parse_number(row.fields[0]) &&
         std::all_of(row.fields.begin() + 1, row.fields.end(), is_year);
}

}  // namespace

// One value such as 1.5 or 0.125 shows that the points are decimal. So does three decimals for every value,
// as a program prints them, in a file without decimal commas or the semicolons that go with them.
void check_points(RowReader rows, const TableStart& start) {
  if (rows.text_from(start.first).find('.') == std::string_view::npos) return;
  bool may_group = rows.separator() == ';';
  std::string_view suspect;
  Row row = start.first;
  do {
    for (std::size_t k = 0; k < row.fields.size(); ++k) {
      const std::string_view field = row.fields[k];
      const bool is_value = k == start.column.value_or(k) && !field.empty();
      const bool has_point = is_value && field.find('.') != std::string_view::npos;
      if (has_point && !groups_thousands(field, '.')) return;
      if (has_point && suspect.empty()) suspect = field;
      may_group = may_group || (is_value && !has_point) || has_comma_between_digits(field);
    }
  } while (rows.next(row));
  if (!may_group || suspect.empty()) return;
  rows.refuse({.text = suspect}, fmt::format("the point in {} may group thousands, or be decimal; give "
                                             "--decimal-comma if it groups, and --decimal-point if not",
                                             in_backticks(suspect)));
}

void check_only_row(const RowReader& rows, const Row& row) {
  const auto holds = [&](std::string_view part) { return row.text.find(part) != std::string_view::npos; };
  const auto is_group = [](auto field) {
    return field.starts_with('0') && field.substr(0, field.find('.')).size() == 3;
  };
  const bool is_tight = rows.separator() == ',' && has_comma_between_digits(row.text);
  const bool has_group = std::any_of(row.fields.begin() + 1, row.fields.end(), is_group);
  if (is_tight ? has_group || holds(", ") || (row.fields.size() == 2 && !holds("."))
               : has_group && rows.separator() == ' ') {
    rows.refuse(row,
                fmt::format("the marks in {} may separate values, be decimal or group thousands; take each "
                            "value with @FILE:all, give --decimal-comma, or save the numbers unformatted",
                            in_backticks(row.text)));
  }
}

// The labels are the table's first two columns before the picked one, or else the one after it.
Labels::Labels(const RowReader& rows, const TableStart& start) : rows_(rows) {
  const std::size_t column = start.column.value_or(0), margin = start.first.margin();
  for (std::size_t k = 0; k < std::min(column, margin + 2); ++k) leads_.emplace_back(k, 0);
  if (margin >= column) leads_.emplace_back(column + 1, 0);
  if (!start.heading && is_row_of_years(start.first))
    rows.refuse(start.first, "these years may be headings or values; pick the column by its heading");
}

void Labels::see(const Row& row) {
  for (auto& [column, lead] : leads_) {
    lead += row.field(column).empty() ? -1 : 1;
    if (!is_summary_label(row.field(column))) continue;
    rows_.refuse(
        row, fmt::format("the row {} seems to sum up the others, or to give full marks; remove or rename it",
                         in_backticks(row.field(column))));
  }
}

void Labels::check_end(const Row& row) const {
  for (const auto& [column, lead] : leads_) {
    if (lead < 0 || !row.field(column).empty()) continue;
    rows_.refuse(row, fmt::format("the row {} has nothing in column {}, where others have a label, so it may "
                                  "hold headings, full marks or totals; remove it, or fill in that column",
                                  in_backticks(row.text), column + 1));
  }
}

}  // namespace pram::inputs
