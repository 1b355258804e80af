#include "cli/sweep/plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/framework/terminal.hpp"
#include "cli/sweep/columns.hpp"

namespace pram::cli {
namespace {

using Lines = std::vector<std::string>;
using Point = viz::Curve::Point;

constexpr int kHeight = 13, kMargin = 7, kGap = 2, kNarrowest = 34, kWidest = 50;

std::string marker(const viz::Curve& curve, std::size_t position) {
  constexpr std::array kShapes{"*", "o", "+", "x", "#", "@"};
  constexpr std::array kStyles{Style::blue, Style::yellow, Style::magenta, Style::cyan};
  if (curve.is_bound) return paint(Style::dim, "·");
  return paint(kStyles[position % kStyles.size()], kShapes[position % kShapes.size()]);
}

std::string short_number(double number) {
  constexpr std::array kSuffixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t unit = 0;
  for (; number >= 999.5 && unit + 1 < kSuffixes.size(); ++unit) number /= 1000;
  return fmt::format("{:.{}g}{}", number, number < 99.5 ? 2 : 3, kSuffixes[unit]);
}

// Spreads a range of positive numbers over some cells, logarithmically.
struct Scale {
  int cells = 0;
  double low = INFINITY, high = 0;

  void include(double number) {
    low = std::min(low, number);
    high = std::max(high, number);
  }
  double place(double number) const {
    return (cells - 1) * (high > low ? std::log(number / low) / std::log(high / low) : 0.5);
  }
  double number_at(int cell) const { return low * std::pow(high / low, cell / (cells - 1.0)); }
};

std::vector<Point> drawable(const viz::Curve& curve) {
  std::vector<Point> points = curve.points;
  std::erase_if(points, [](const Point& point) { return point.x <= 0 || point.y <= 0; });
  return points;
}

class Canvas {
 public:
  Canvas(const viz::Chart& chart, int width)
      : chart_(chart), x_{width - kMargin}, y_{kHeight}, cells_(kHeight, Lines(x_.cells, " ")) {
    for (const viz::Curve& curve : chart.curves) {
      for (const Point& point : curve.is_bound ? std::vector<Point>{} : drawable(curve)) {
        x_.include(point.x);
        y_.include(point.y);
      }
    }
  }

  bool has_curve() const { return x_.high > x_.low; }

  Lines draw() {
    for (int row = 0; chart_.mark && row < kHeight; ++row)
      put(x_.place(chart_.mark->x), row, paint(Style::dim, "¦"));
    for (std::size_t k = chart_.curves.size(); k-- > 0;)
      draw_curve(chart_.curves[k], marker(chart_.curves[k], k));
    Lines lines = {std::string(kMargin, ' ') + paint(Style::bold, chart_.title)};
    for (int row = kHeight - 1; row >= 0; --row)
      lines.push_back(y_label(row) + fmt::format("{}", fmt::join(cells_[row], "")));
    lines.push_back(fmt::format("{:>{}}{:─<{}}", "└", kMargin, "", x_.cells));
    lines.push_back(x_labels());
    return lines;
  }

 private:
  void put(double x, double y, const std::string& text) {
    const long column = std::lround(x), row = std::lround(y);
    if (column >= 0 && column < x_.cells && row >= 0 && row < kHeight) cells_[row][column] = text;
  }

  // A measured curve shows only its points. A bound is a line, so the columns between them are filled in.
  void draw_curve(const viz::Curve& curve, const std::string& text) {
    std::optional<Point> before;
    for (const Point& point : drawable(curve)) {
      const Point at{x_.place(point.x), y_.place(point.y)};
      for (int x = before && curve.is_bound ? static_cast<int>(before->x) + 1 : x_.cells;
           x < std::min<double>(at.x, x_.cells); ++x) {
        put(x, before->y + (at.y - before->y) * (x - before->x) / (at.x - before->x), text);
      }
      put(at.x, at.y, text);
      before = at;
    }
  }

  std::string y_label(int row) const {
    const bool is_labelled = y_.high > y_.low ? row % 4 == 0 : row == kHeight / 2;
    return fmt::format("{:>{}} {}", is_labelled ? short_number(y_.number_at(row)) : "", kMargin - 2,
                       is_labelled ? "┤" : "│");
  }

  std::string x_labels() const {
    const std::string low = count_text(x_.low), high = count_text(x_.high);
    const int between = std::max(3, x_.cells - static_cast<int>(low.size() + high.size()));
    return fmt::format("{:{}}{}{:^{}}{}", "", kMargin, low, chart_.x_label, between, high);
  }

  const viz::Chart& chart_;
  Scale x_, y_;
  std::vector<Lines> cells_;  // from the bottom up
};

std::string legend(const std::vector<viz::Chart>& charts) {
  Lines entries;
  for (const viz::Chart& chart : charts) {
    for (std::size_t k = 0; k < chart.curves.size(); ++k) {
      const std::string entry = marker(chart.curves[k], k) + " " + chart.curves[k].name;
      if (std::find(entries.begin(), entries.end(), entry) == entries.end()) entries.push_back(entry);
    }
  }
  if (const auto& mark = charts.front().mark) entries.push_back(paint(Style::dim, "¦") + " " + mark->label);
  return fmt::format("{:{}}{}   (logarithmic axes)\n", "", kMargin, fmt::join(entries, "   "));
}

void add_beside(Lines& lines, const Lines& panel, int width) {
  lines.resize(panel.size());
  for (std::size_t k = 0; k < panel.size(); ++k) {
    lines[k] +=
        panel[k] + std::string(width + kGap - std::min<std::size_t>(width, display_width(panel[k])), ' ');
  }
}

}  // namespace

std::string plot(const std::vector<viz::Chart>& charts, std::size_t width) {
  const int share = static_cast<int>(width / charts.size()) - kGap;
  const int panel_width = std::clamp(share, kNarrowest, kWidest);
  Lines lines;
  for (const viz::Chart& chart : charts) {
    Canvas canvas(chart, panel_width);
    if (!canvas.has_curve()) continue;
    const Lines panel = canvas.draw();
    if (share >= kNarrowest) {
      add_beside(lines, panel, panel_width);
    } else {
      lines.insert(lines.end(), panel.begin(), panel.end());
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text.empty() ? text : text + legend(charts);
}

}  // namespace pram::cli
