#include "cli/display/listing.hpp"

#include <algorithm>

#include "cli/framework/terminal.hpp"

namespace pram::cli {

std::vector<std::string> source_lines(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(printable(text.substr(0, end)));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return lines;
}

std::string line_at(const std::vector<std::string>& lines, int number) {
  constexpr std::size_t kMostBytes = 160;
  if (number < 1 || static_cast<std::size_t>(number) > lines.size()) return "";
  const std::string& line = lines[number - 1];
  if (line.size() <= kMostBytes) return line;
  return line.substr(0, line.find_last_of(" ,", kMostBytes) + 1) + "…";
}

int enclosing_line(const std::vector<std::string>& lines, int number) {
  if (static_cast<std::size_t>(number) > lines.size()) return 0;
  const std::size_t indent = lines[number - 1].find_first_not_of(' ');
  while (--number > 0 && indent > 0) {
    const std::string& line = lines[number - 1];
    const std::size_t start = line.find_first_not_of(' ');
    if (start < indent && line[start] != '#' && line[start] != '/') return number;
  }
  return 0;
}

}  // namespace pram::cli
