#include "simulator/classroom/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "simulator/classroom/exercise.hpp"
#include "simulator/language/syntax/characters.hpp"

namespace pram::classroom {
namespace {

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

void require_utf8(const std::string& file, std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const syntax::Character character = syntax::character_at(text, at);
    if (!character.valid || character.code == 0) {
      const bool is_wide = text.find('\0') != std::string_view::npos;
      throw ExerciseError(
          fmt::format("{}:{}: this file is {}; save it as UTF-8", file,
                      1 + std::count(text.begin(), text.begin() + at, '\n'),
                      is_wide ? "UTF-16, or is not text" : "in an encoding other than UTF-8"));
    }
    at += character.size;
  }
}

// Words are safe, and so are digits that a file name's ending keeps from being read as a number.
bool stays_text(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (std::isdigit(first)) return text.ends_with(".pram") || text.ends_with('/');
  const bool is_wide_sign = text.starts_with("\xEF\xBC");  // ＝, ＋, － and ＠, which some locales obey
  return std::isalpha(first) || first == '`' || (first >= 0x80 && !is_wide_sign);
}

std::string joined_cells(const Data& data, std::size_t begin, std::size_t end) {
  std::vector<std::string> cells;
  for (std::size_t cell = begin; cell < end; ++cell) cells.push_back(to_string(data.at(cell)));
  return fmt::format("{}", fmt::join(cells, ", "));
}

}  // namespace

std::string plain_text(const std::string& file, std::string_view text) {
  require_utf8(file, text);
  std::string plain = replaced(replaced(text, "\uFEFF", ""), "\u00A0", " ");
  plain = replaced(replaced(plain, "\r\n", "\n"), "\r", "\n");
  if (!plain.empty() && plain.back() != '\n') plain += '\n';
  return plain;
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const syntax::Character character = syntax::character_at(text, at);
    result +=
        character.valid && !syntax::is_control(character.code) ? text.substr(at, character.size) : "\uFFFD";
    at += character.size;
  }
  return result;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view("_-+=,./@:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  return "'" + replaced(word, "'", "'\\''") + "'";
}

std::string csv_text(std::string_view text) {
  if (text.empty()) return "";
  const std::string shown = printable(text);
  return fmt::format("\"{}{}\"", stays_text(shown) ? "" : "'", replaced(shown, "\"", "\"\""));
}

std::string indented(std::string_view lines, std::size_t spaces) {
  std::string result;
  for (const char c : lines) {
    if (c != '\n' && (result.empty() || result.back() == '\n')) result.append(spaces, ' ');
    result += c;
  }
  return result;
}

std::string whole_text(const Data& data) {
  if (data.bounds.empty()) return to_string(data.at(0));
  if (data.bounds.size() == 1) return "[" + joined_cells(data, 0, data.size()) + "]";
  const auto length = static_cast<std::size_t>(data.bounds.back().length);
  std::vector<std::string> rows;
  for (std::size_t at = 0; at < data.size(); at += length)
    rows.push_back("[" + joined_cells(data, at, at + length) + "]");
  return fmt::format("[{}]", fmt::join(rows, ", "));
}

std::string typed_text(const Data& data) {
  const std::string text = replaced(whole_text(data), " ", "");
  const bool is_plain_list = data.bounds.size() == 1 && data.size() > 0 && !data.type.is_tuple();
  return is_plain_list ? text.substr(1, text.size() - 2) : text;
}

std::string excerpt(const Data& data, std::size_t focus) {
  constexpr std::size_t kMost = 16;
  if (data.size() <= kMost) return whole_text(data);
  const std::size_t end = std::min(data.size(), std::max(kMost, focus + kMost / 2));
  const std::size_t begin = end - std::min(end, kMost);
  return fmt::format("[{}{}{}]", begin > 0 ? "..., " : "", joined_cells(data, begin, end),
                     end < data.size() ? ", ..." : "");
}

}  // namespace pram::classroom
