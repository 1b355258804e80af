#include "simulator/inputs/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "simulator/inputs/data/formats.hpp"
#include "simulator/inputs/data/plain.hpp"
#include "simulator/inputs/data/text.hpp"
#include "simulator/inputs/option_text.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram {
namespace {

using namespace inputs;

[[noreturn]] void refuse_name(const Header& header, const std::string& name) {
  std::vector<std::string> names;
  names.reserve(header.inputs.size() + header.params.size());
  for (const auto& input : header.inputs) names.push_back(input.name);
  for (const auto& param : header.params) names.push_back(param.name);
  std::string message = "the program has no input or parameter " + in_backticks(name);
  if (const auto close = closest_name(name, names)) {
    message += fmt::format("; did you mean `{}`?", *close);
  } else if (!names.empty()) {
    message += fmt::format("; it has {}", fmt::join(names, ", "));
  }
  throw std::invalid_argument(message);
}

Data characters(std::string_view text) {
  std::vector<std::int64_t> cells;
  for (const unsigned char c : text) cells.push_back(c);
  return Data::integers(std::move(cells));
}

// A text file's line ends are the same on every system, and its last one is no part of the text.
Data saved_characters(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") plain += text[at];
  }
  if (plain.ends_with('\n')) plain.pop_back();
  return characters(plain);
}

bool is_digit_string(std::string_view text, const Expected& expected) {
  return expected.notation == Notation::digits && !trim(text).empty() &&
         std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c) || is_blank(c); });
}

Data digits(std::string_view text) {
  std::vector<std::int64_t> cells;
  for (const char c : text) {
    if (is_digit(c)) cells.push_back(c - '0');
  }
  return Data::integers(std::move(cells));
}

void refuse_other_formats(std::string_view text) {
  if (text.starts_with("PK\3\4") || text.starts_with("\xd0\xcf\x11\xe0")) {
    throw std::invalid_argument("this is a workbook or a zip archive; save the data as CSV, or as .npy");
  }
  if (text.substr(0, 4).find('\0') != std::string_view::npos || text.starts_with("\x1f\x8b")) {
    throw std::invalid_argument(
        "it is binary, or UTF-16 that is damaged or has no byte-order mark; save it as UTF-8 text");
  }
}

// 1,2;3,4 as [1,2],[3,4].
std::string with_bracketed_rows(std::string_view text) {
  std::string rows(text);
  std::replace(rows.begin(), rows.end(), '\n', ';');
  return fmt::format("[[{}]]", fmt::join(split(rows, ';'), "],["));
}

Cells read_cells(std::string_view text, const Expected& expected, const FileHints& hints,
                 std::string& remark) {
  if (expected.rank == 1 && expected.width == 1 && hints.column.empty() && hints.decimal != Decimal::comma) {
    if (std::optional<Cells> cells = read_plain_line(text)) return std::move(*cells);
  }
  return is_list(text) ? read_list(text, expected.rank, hints.column)
                       : read_table(text, expected, hints, remark);
}

}  // namespace

Expected expected_for(const Program& program, const Options& options, const std::string& name) {
  const Header& header = program.header();
  for (const auto& input : header.inputs) {
    if (input.name != name) continue;
    return {input.rank, input.rank == 1 ? notation_of(header, name) : Notation::numbers,
            header.uses_operator ? operand_width(program, options) : 1};
  }
  for (const auto& param : header.params) {
    if (param.name == name) return {.rank = 0};
  }
  refuse_name(header, name);
}

Data read_typed(std::string_view text, const Expected& expected) {
  if (expected.notation == Notation::text) return characters(text);
  if (is_digit_string(text, expected)) return digits(text);
  text = trim(text);
  if (text.empty())
    throw std::invalid_argument(expected.rank ? "no value is given; an empty array is []"
                                              : "no value is given");
  if (expected.rank == 2 && text.find('[') == std::string_view::npos) {
    return read_list(with_bracketed_rows(text), expected.rank, "").finish();
  }
  return read_list(text, expected.rank, "").finish();
}

SavedData read_saved(std::string_view text, const Expected& expected, const FileHints& hints) {
  if (text.starts_with("\x93NUMPY")) return {read_npy(text, expected, hints.column).finish()};
  refuse_other_formats(text);
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (expected.notation == Notation::text) return {saved_characters(text)};
  if (is_digit_string(text, expected)) return {digits(text)};
  if (trim(text).empty()) throw std::invalid_argument("it is empty; for an empty array, write []");
  SavedData saved;
  Cells cells = read_cells(text, expected, hints, saved.remark);
  // NumPy and spreadsheets write the integer 3 as 3.0 or 3.000e+00.
  cells.make_integers_if_all_whole();
  saved.data = std::move(cells).finish();
  return saved;
}

}  // namespace pram
