#include "cli/display/strips.hpp"

#include <algorithm>

#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

using StripColumn = std::vector<std::string>;  // a cell for each strip

std::size_t width_of(const StripColumn& column) {
  std::size_t width = 0;
  for (const std::string& cell : column) width = std::max(width, display_width(cell));
  return width;
}

std::size_t even_width(const std::vector<StripColumn>& columns) {
  std::size_t width = 2;
  for (const StripColumn& column : columns) width = std::max(width, width_of(column));
  return width;
}

StripColumn column_at(const std::vector<Strip>& strips, std::size_t position) {
  StripColumn column;
  for (const Strip& strip : strips) column.push_back(strip.cell(position));
  return column;
}

std::vector<StripColumn> columns_of(const std::vector<Strip>& strips, const Selection& selection) {
  StripColumn gap;
  for (const Strip& strip : strips) gap.push_back(strip.gap);
  std::vector<StripColumn> columns;
  std::size_t next = 0;
  for (const std::size_t position : selection.positions) {
    if (position > next) columns.push_back(gap);
    columns.push_back(column_at(strips, position));
    next = position + 1;
  }
  if (next < selection.length) columns.push_back(gap);
  return columns;
}

std::string stacked(const StripColumn& lines) {
  std::string text;
  for (const std::string& line : lines) {
    const std::size_t last = line.find_last_not_of(' ');
    if (last != std::string::npos) text += line.substr(0, last + 1) + '\n';
  }
  return text;
}

}  // namespace

Selection select_ends(std::size_t length, std::size_t most) {
  constexpr std::size_t kFirst = 8, kLast = 2;
  Selection selection{length};
  for (std::size_t k = 0; k < length; ++k) {
    if (length > most && k == kFirst) k = length - kLast;
    selection.positions.push_back(k);
  }
  return selection;
}

Shape shape_of(const Data& data) {
  Shape shape;
  for (const Bounds& bounds : data.bounds) {
    shape.rows *= shape.columns;
    shape.columns = bounds.length;
  }
  return shape;
}

std::string strips_text(const std::vector<Strip>& strips, const Selection& selection, Spacing spacing) {
  const std::vector<StripColumn> columns = columns_of(strips, selection);
  const std::size_t least = spacing == Spacing::even ? even_width(columns) : 0;
  StripColumn lines;
  for (const Strip& strip : strips) lines.push_back(strip.label);
  const std::size_t margin = width_of(lines) + 1, room = terminal_width();
  for (std::string& line : lines) line.append(margin - display_width(line), ' ');
  std::string text;
  std::size_t used = margin;
  for (const StripColumn& column : columns) {
    const std::size_t width =
        std::max(column.front() == strips.front().gap ? 0 : least, width_of(column)) + 1;
    if (used > margin && used + width > room) {
      text += stacked(lines);
      lines.assign(lines.size(), std::string(margin, ' '));
      used = margin;
    }
    for (std::size_t k = 0; k < lines.size(); ++k) {
      lines[k].append(width - display_width(column[k]), ' ').append(column[k]);
    }
    used += width;
  }
  return text + stacked(lines);
}

}  // namespace pram::cli
