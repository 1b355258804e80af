#include "simulator/inputs/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "simulator/text/characters.hpp"

namespace pram::inputs {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : 2);
  }
  return text;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string in_backticks(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && continues_character(text[length])) --length;
  std::string shown;
  for (const unsigned char c : text.substr(0, length)) {
    shown += c < ' ' || c == 0x7f ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return fmt::format("`{}{}`", shown, length < text.size() ? "..." : "");
}

bool starts_comment(std::string_view text) {
  if (!text.starts_with('#')) return text.starts_with("//") || text.starts_with("```");
  if (text.size() == 1 || is_blank(text[1])) return true;
  const std::size_t end = text.find_first_of(",;\t\r\n");
  return text[1] >= 'a' && text[1] <= 'z' && (end == std::string_view::npos || is_line_end(text[end]));
}

std::int64_t line_of(std::string_view text, const char* place) {
  std::int64_t line = 1;
  for (const char* at = text.data(); at < place; ++at) {
    line += *at == '\r' || (*at == '\n' && (at == text.data() || at[-1] != '\r'));
  }
  return line;
}

void refuse_at(std::string_view text, const char* place, const std::string& message) {
  throw std::invalid_argument(fmt::format("line {}: {}", line_of(text, place), message));
}

}  // namespace pram::inputs
