#include "simulator/inputs/data/rows.hpp"

#include <algorithm>

#include "simulator/inputs/data/plain.hpp"

namespace pram::inputs {
namespace {

// Whether it separates in at least half of the first lines that hold a digit, so that a title's own
// punctuation is outvoted.
bool separates(char separator, std::string_view text) {
  int lines = 0, votes = 0;
  for (text = text.substr(0, 1 << 16); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    const std::string_view line = trim(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
    if (std::none_of(line.begin(), line.end(), is_digit) || starts_comment(line)) continue;
    bool in_quotes = false, is_found = false;
    for (std::size_t at = 0; at < line.size() && !is_found; in_quotes ^= line[at++] == '"') {
      const bool is_padding = line[at] == '\t' && (line[at - 1] == ',' || line[at - 1] == ';');
      is_found = line[at] == separator && !in_quotes && !is_padding;
    }
    ++lines;
    votes += is_found;
  }
  return votes > 0 && 2 * votes >= lines;
}

// The comma comes last, since a file with another separator may use it in numbers.
char find_separator(std::string_view text, Decimal decimal) {
  for (const char candidate : std::string_view(decimal == Decimal::comma ? "\t;" : "\t;,")) {
    if (separates(candidate, text)) return candidate;
  }
  return ' ';
}

}  // namespace

std::size_t Row::margin() const {
  std::size_t margin = 0;
  while (fields[margin].empty()) ++margin;
  return margin;
}

RowReader::RowReader(std::string_view text, Decimal decimal) : text_(text) {
  const bool tells_excel = text.starts_with("sep=") && text.size() > 5 && is_line_end(text[5]);
  separator_ = tells_excel ? text[4] : find_separator(text, decimal);
  at_ = tells_excel ? 5 : 0;
}

bool RowReader::next(Row& row) {
  while (next_or_comment(row)) {
    if (!row.is_comment) return true;
  }
  return false;
}

bool RowReader::next_or_comment(Row& row) {
  for (row.follows_gap = false; at_ < text_.size(); row.follows_gap = true) {
    read_row(row);
    if (!row.fields.empty()) return true;
  }
  return false;
}

void RowReader::add_plain_rows(Cells& cells) {
  if (at_ >= text_.size()) return;
  at_ += add_plain_numbers(text_.substr(at_), text_.substr(0, at_).ends_with("\r\n") ? "\r\n" : "\n", cells);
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
  row.places = row.fields.size();
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  at_ += at_ + 1 < text_.size() && text_[at_] == '\r' && text_[at_ + 1] == '\n' ? 2 : 1;
}

}  // namespace pram::inputs
