#include "simulator/inputs/data/rows.hpp"

#include <algorithm>

#include "simulator/inputs/data/plain.hpp"
#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

std::vector<std::string_view> sample_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (text = text.substr(0, 1 << 16); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    const std::string_view line = trim(text.substr(0, end + 1));
    if (std::any_of(line.begin(), line.end(), is_digit) && !starts_comment(line)) lines.push_back(line);
    text.remove_prefix(end + 1);
  }
  return lines;
}

bool separates(char separator, std::string_view line) {
  bool in_quotes = false;
  char previous = 0;
  for (const char c : line) {
    const bool is_padding = c == '\t' && (previous == ',' || previous == ';');
    if (c == separator && !in_quotes && !is_padding) return true;
    in_quotes ^= c == '"';
    previous = c;
  }
  return false;
}

// The comma comes last, since a file with another separator may use it in numbers. A title's own
// punctuation is outvoted, and the last line breaks a tie.
char find_separator(std::string_view text, bool decimal_comma) {
  const std::vector<std::string_view> lines = sample_lines(text);
  if (lines.empty()) return ' ';
  for (const char candidate : std::string_view(decimal_comma ? "\t;" : "\t;,")) {
    const auto holds = [&](std::string_view line) { return separates(candidate, line); };
    const std::size_t votes = 2 * std::count_if(lines.begin(), lines.end(), holds);
    const bool continues = lines.front().ends_with(candidate);
    if (votes > lines.size() || (votes == lines.size() && (holds(lines.back()) || continues)))
      return candidate;
  }
  return ' ';
}

}  // namespace

RowReader::RowReader(std::string_view text, bool decimal_comma) : text_(text) {
  const bool tells_excel = text.starts_with("sep=") && text.size() > 5 && is_line_end(text[5]);
  separator_ = tells_excel ? text[4] : find_separator(text, decimal_comma);
  at_ = tells_excel ? 5 : 0;
}

bool RowReader::next(Row& row) {
  while (at_ < text_.size()) {
    read_row(row);
    if (!row.fields.empty()) return true;
  }
  return false;
}

void RowReader::add_plain_rows(Cells& cells) {
  if (at_ >= text_.size()) return;
  const bool in_crlf = text_[at_ - 1] == '\r' && text_[at_] == '\n';
  at_ += in_crlf;
  at_ += add_plain_numbers(text_.substr(at_), in_crlf ? "\r\n" : "\n", cells);
}

inline bool RowReader::at_row_end() const { return at_ >= text_.size() || is_line_end(text_[at_]); }

inline bool RowReader::at_field_end() const {
  return at_row_end() || text_[at_] == separator_ || (separator_ == ' ' && text_[at_] == '\t');
}

inline void RowReader::skip_spaces() {
  while (at_ < text_.size() && (text_[at_] == ' ' || (text_[at_] == '\t' && separator_ != '\t'))) ++at_;
}

inline std::string_view RowReader::field() {
  if (at_ < text_.size() && text_[at_] == '"') return quoted_field();
  const std::size_t start = at_;
  while (!at_field_end()) ++at_;
  const std::string_view text(text_.data() + start, at_ - start);
  if (!text.empty() && is_digit(text.front()) && is_digit(text.back())) return text;
  const std::string_view bare = trim(text);
  const bool in_apostrophes = bare.size() > 2 && bare.front() == '\'' && bare.back() == '\'';
  return in_apostrophes ? bare.substr(1, bare.size() - 2) : bare;
}

std::string_view RowReader::quoted_field() {
  const std::size_t start = at_;
  do {  // a doubled quote stands for itself
    at_ = text_.find('"', at_ + 1);
    if (at_++ == std::string_view::npos) refuse_at(text_, text_.data() + start, "a quote is never closed");
  } while (at_ < text_.size() && text_[at_] == '"');
  const std::size_t closed = at_;
  while (!at_field_end()) ++at_;
  if (!trim(text_.substr(closed, at_ - closed)).empty()) return text_.substr(start, at_ - start);
  return trim(text_.substr(start + 1, closed - start - 2));
}

void RowReader::read_row(Row& row) {
  row.fields.clear();
  skip_spaces();
  const std::size_t start = at_;
  row.is_comment = !at_row_end() && !is_digit(text_[at_]) && starts_comment(text_.substr(at_));
  if (row.is_comment) at_ = std::min(text_.find_first_not_of("#/` ", at_), text_.size());
  for (bool more = !at_row_end(); more;) {
    row.fields.push_back(field());
    if (separator_ == ' ') skip_spaces();
    more = !at_row_end();
    if (more && separator_ != ' ') ++at_;
    skip_spaces();
  }
  row.text = {text_.data() + start, at_ - start};
  if (row.text == "\"\"") row.fields = {row.text};  // no empty row, but how pandas writes a missing value
  row.ends_in_separator = !row.fields.empty() && row.fields.back().empty();
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  ++at_;
}

}  // namespace pram::inputs
