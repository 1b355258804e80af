#include "cli/framework/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace pram::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb"; }

bool has_colour(std::FILE* stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
}

std::string paint(Style style, std::string_view text, std::FILE* stream) {
  static const bool on_output = has_colour(stdout), on_error = has_colour(stderr);
  const bool colour = stream == stdout ? on_output : on_error;
  constexpr std::array kCodes{"0", "1", "2", "1;31", "1;32", "1;33", "1;34", "1;35", "1;36"};
  if (!colour || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(style)], text);
}

void print_note(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{} {}\n", paint(Style::cyan, "note:", stderr), printable(text));
}

std::string duration(double seconds) {
  constexpr std::array kUnits{"ns", "µs", "ms", "s"};
  double amount = seconds * 1e9;
  std::size_t unit = 0;
  for (; amount >= 999.5 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}", amount, amount < 9.995 ? 2 : amount < 99.95 ? 1 : 0, kUnits[unit]);
}

Table::Table(std::string alignment, std::vector<std::string> heading) : alignment_(std::move(alignment)) {
  for (std::string& title : heading) title = paint(Style::bold, title);
  if (!heading.empty()) add(std::move(heading));
}

void Table::add(std::vector<std::string> row) {
  row.resize(alignment_.size());
  rows_.push_back(std::move(row));
}

std::string Table::text(std::size_t indent) const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], display_width(row[k]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line(indent, ' ');
    for (std::size_t k = 0; k < row.size(); ++k) {
      const std::string padding(widths[k] - display_width(row[k]), ' ');
      line += (alignment_[k] == 'r' ? padding + row[k] : row[k] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace pram::cli
