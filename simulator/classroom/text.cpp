#include "simulator/classroom/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "simulator/classroom/exercise.hpp"
#include "simulator/text/characters.hpp"

namespace pram::classroom {
namespace {

std::string joined_cells(const Data& data, std::size_t begin, std::size_t end) {
  std::vector<std::string> cells;
  for (std::size_t cell = begin; cell < end; ++cell) cells.push_back(to_string(data.at(cell)));
  return fmt::format("{}", fmt::join(cells, ", "));
}

}  // namespace

void require_utf8(const std::string& file, std::string_view text) {
  const std::size_t at = std::min(stray_byte(text), text.find('\0'));
  if (at == std::string_view::npos) return;
  const bool is_wide = text.find('\0') != std::string_view::npos;
  throw ExerciseError(fmt::format("{}:{}: this file is {}; save it as UTF-8", file,
                                  1 + std::count(text.begin(), text.begin() + at, '\n'),
                                  is_wide ? "no text, or UTF-16 that is damaged or has no byte-order mark"
                                          : "in an encoding other than UTF-8"));
}

std::string plain_text(std::string_view text) {
  std::string plain = replaced(replaced(text, "\uFEFF", ""), "\u00A0", " ");
  plain = replaced(replaced(plain, "\r\n", "\n"), "\r", "\n");
  if (!plain.empty() && plain.back() != '\n') plain += '\n';
  return plain;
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
