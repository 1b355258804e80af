#include "simulator/report/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "simulator/text/characters.hpp"

namespace pram {
namespace {

// Words are safe, and so are digits that a file name's ending keeps from being read as a number.
bool stays_text(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (std::isdigit(first)) return text.ends_with(".pram") || text.ends_with('/');
  const bool is_wide_sign = text.starts_with("\xEF\xBC");  // ＝, ＋, － and ＠, which some locales obey
  return std::isalpha(first) || first == '`' || (first >= 0x80 && !is_wide_sign);
}

}  // namespace

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    const bool is_safe = c.valid && !is_control(c.code);
    safe += c.code == '\t' ? "    " : is_safe ? text.substr(at, c.size) : "\uFFFD";
    at += c.size;
  }
  return safe;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view("_-+=,./@:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  return fmt::format("'{}'", replaced(word, "'", "'\\''"));
}

std::string csv_field(std::string_view text) {
  if (text.empty()) return "";
  const std::string shown = printable(text);
  return fmt::format("\"{}{}\"", stays_text(shown) ? "" : "'", replaced(shown, "\"", "\"\""));
}

}  // namespace pram
