#include "simulator/inputs/data/heading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

constexpr std::size_t kMostRowsAbove = 200;

// Such as 3x, $5 or n/a.
bool resembles_value(std::string_view field) {
  const std::size_t digit = field.find_first_of("0123456789");
  const bool has_prefix = digit != std::string_view::npos && field.substr(0, digit).find_first_not_of(
                                                                 "+-.(~<>=$£€−' ") == std::string_view::npos;
  const bool is_full_width = field.starts_with("\xef\xbc");
  return has_prefix || is_full_width || is_missing_mark(field);
}

std::string list_fields(const Row& row) {
  std::vector<std::string> names;
  for (const std::string_view field : row.fields) {
    if (!field.empty() && names.size() < 12) names.push_back(quoted(field));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

class StartFinder {
 public:
  StartFinder(std::string_view text, RowReader& rows, const FileHints& hints)
      : text_(text), rows_(rows), hints_(hints) {}

  TableStart find() && {
    const std::string& name = hints_.column;
    if (name.empty() || (name == "all" && !has_heading(rows_))) {
      pass_rows_above();
    } else if (const auto number = parse_number(name);
               number && !number->is_real && is_position(number->bits)) {
      start_.column = number->bits - 1;
      pass_rows_above();
    } else {
      pass_named_heading();
    }
    return std::move(start_);
  }

 private:
  // A number picks by position, unless it is a heading among words, as a year may be.
  bool is_position(std::int64_t number) const { return number >= 1 && !has_heading(rows_); }

  bool has_heading(RowReader rows) const {
    Row row;
    for (std::size_t k = 0; k < kMostRowsAbove && rows.next(row); ++k) {
      if (count_numbers(row) == 0 && !names_column(row)) continue;
      const bool is_plain_position = row.fields.size() >= std::strtoull(hints_.column.c_str(), nullptr, 10);
      return names_column(row) && (hints_.column == "all" || !is_plain_position);
    }
    return false;
  }

  bool is_named(std::string_view field) const { return same_letters(field, trim(hints_.column)); }
  bool is_whole_line(const Row& row) const { return rows_.separator() == ' ' && is_named(trim(row.text)); }
  bool names_column(const Row& row) const {
    return is_whole_line(row) ||
           std::any_of(row.fields.begin(), row.fields.end(), [&](auto field) { return is_named(field); });
  }

  std::size_t count_numbers(const Row& row) const {
    return std::count_if(row.fields.begin(), row.fields.end(),
                         [&](auto field) { return parse_field(field, hints_).has_value(); });
  }

  // The fields that must be numbers.
  std::vector<std::string_view> wanted(const Row& row) const {
    if (!start_.column) return row.fields;
    return {*start_.column < row.fields.size() ? row.fields[*start_.column] : ""};
  }

  bool holds_values(const Row& row) const {
    if (row.is_comment) return false;
    if (start_.column) return parse_field(wanted(row)[0], hints_).has_value();
    return std::all_of(row.fields.begin(), row.fields.end(),
                       [&](auto field) { return field.empty() || parse_field(field, hints_); });
  }

  void pass_rows_above() {
    while (above_.size() < kMostRowsAbove && rows_.next(start_.first)) {
      if (holds_values(start_.first)) return accept_rows_above();
      if (!start_.first.is_comment) above_.push_back(std::move(start_.first));
    }
    refuse_without_values();
  }

  void accept_rows_above() {
    for (const Row& row : above_) {
      if (2 * count_numbers(row) > row.fields.size() && !start_.column) refuse_stray_word(row);
    }
    if (above_.empty()) return;
    const Row& last = above_.back();
    const std::vector<std::string_view> fields = wanted(last);
    const bool is_damaged =
        std::any_of(fields.begin(), fields.end(), resembles_value) && !is_numbered_title(last);
    if (is_damaged || (start_.column && follows_headings())) refuse_stray_word(last);
    start_.remark = fmt::format("line {}, {}, was taken as a heading", line_of(text_, last.text.data()),
                                quoted(last.text));
    start_.heading = last;
  }

  // Whether the last row above the values has a row of headings above it, and so is one of the table's own.
  bool follows_headings() const {
    const std::size_t width = start_.first.fields.size();
    return width > 1 && above_.size() > 1 && above_[above_.size() - 2].fields.size() == width;
  }

  // Such as "Quiz 3", above rows of another length.
  bool is_numbered_title(const Row& row) const {
    return rows_.separator() == ' ' && row.text[0] >= 'A' && row.text[0] <= 'Z' &&
           !is_missing_mark(row.fields[0]) && row.fields.size() != start_.first.fields.size();
  }

  [[noreturn]] void refuse_stray_word(const Row& row) const {
    const std::vector<std::string_view> fields = wanted(row);
    const auto is_word = [&](auto field) { return !field.empty() && !parse_field(field, hints_); };
    auto stray =
        std::find_if(fields.begin(), fields.end(), [&](auto f) { return is_word(f) && resembles_value(f); });
    if (stray == fields.end()) stray = std::find_if(fields.begin(), fields.end(), is_word);
    refuse_at(text_, row.text.data(), why_not_a_number(stray == fields.end() ? "" : *stray));
  }

  [[noreturn]] void refuse_without_values() const {
    const auto has_value = [&](const Row& row) {
      const std::vector<std::string_view> fields = wanted(row);
      return std::any_of(fields.begin(), fields.end(), resembles_value);
    };
    const auto last = std::find_if(above_.rbegin(), above_.rend(), has_value);
    if (last == above_.rend()) {
      throw std::invalid_argument(start_.column ? "it has no numbers in column " + hints_.column
                                                : "it holds no numbers");
    }
    auto first = last.base() - 1;
    while (first != above_.begin() && has_value(first[-1]) && first[-1].fields.size() == first->fields.size())
      --first;
    if (start_.column || first->fields.size() == 1 || above_.size() == 1) refuse_stray_word(*first);
    refuse_columns(text_, *first, first == above_.begin() ? std::nullopt : std::optional(first[-1]));
  }

  // A title may hold the column's name too, so the heading is the last such row above the values.
  void pass_named_heading() {
    Row& row = start_.first;
    std::optional<Row> stray;
    while (above_.size() < kMostRowsAbove && rows_.next(row)) {
      if (start_.column && holds_values(row) && !stray) return;
      if (start_.column && holds_values(row)) break;
      if (names_column(row)) {
        take_heading(row);
        stray.reset();
      } else if (start_.column && !stray && !row.is_comment) {
        stray = row;
      }
      above_.push_back(row);
    }
    if (stray) refuse_stray_word(*stray);
    if (start_.column) throw std::invalid_argument("it has no values under " + quoted(hints_.column));
    refuse_missing_heading();
  }

  void take_heading(Row row) {
    if (is_whole_line(row)) row.fields = {trim(row.text)};
    const auto named = [&](auto field) { return is_named(field); };
    if (std::count_if(row.fields.begin(), row.fields.end(), named) > 1) {
      refuse_at(text_, row.text.data(),
                fmt::format("two columns are called {}; pick one by its number", quoted(hints_.column)));
    }
    start_.column = std::find_if(row.fields.begin(), row.fields.end(), named) - row.fields.begin();
    start_.heading = std::move(row);
  }

  [[noreturn]] void refuse_missing_heading() const {
    const Row* widest = nullptr;
    for (const Row& row : above_) {
      if (count_numbers(row) == 0 && (!widest || row.fields.size() >= widest->fields.size())) widest = &row;
    }
    const std::string message = "it has no column " + quoted(hints_.column);
    if (!widest)
      throw std::invalid_argument(message + "; without headings, pick a column by its number, from 1");
    throw std::invalid_argument(fmt::format("{}; line {} has {}", message,
                                            line_of(text_, widest->text.data()), list_fields(*widest)));
  }

  std::string_view text_;
  RowReader& rows_;
  const FileHints& hints_;
  std::vector<Row> above_;
  TableStart start_;
};

}  // namespace

TableStart find_start(std::string_view text, RowReader& rows, const FileHints& hints) {
  return StartFinder(text, rows, hints).find();
}

std::optional<Number> parse_field(std::string_view field, const FileHints& hints) {
  if (!hints.decimal_comma) return parse_number(field);
  if (field.find('.') != std::string_view::npos) return std::nullopt;  // it would group thousands
  std::string with_point(field);
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  return parse_number(with_point);
}

void refuse_columns(std::string_view text, const Row& row, const std::optional<Row>& heading) {
  const bool has_names = heading && heading->fields.size() == row.fields.size();
  std::string message = fmt::format(
      "there are {} columns{} and none is picked; pick one, as in @FILE:{}, or read row after row with "
      "@FILE:all",
      row.fields.size(), has_names ? fmt::format(" ({})", list_fields(*heading)) : "",
      has_names ? "HEADING" : "2");
  const bool may_be_decimal =
      !has_names && row.text.find_first_not_of("-0123456789,.") == std::string_view::npos;
  if (may_be_decimal && row.fields.size() == 2) {
    message += fmt::format("; if the comma in {} is decimal, give --decimal-comma", quoted(row.text));
  }
  refuse_at(text, row.text.data(), message);
}

}  // namespace pram::inputs
