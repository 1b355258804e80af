// The self-contained HTML pages that the command writes.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pram::viz {

// Node builds the pages, so a build without it has none. Throws std::runtime_error, saying what to install.
// The functions below do the same; call this first to refuse before a long run.
void require_pages();

// Whether a file that starts with this text is one of these pages.
bool is_page(std::string_view start);

// `trace` is JSON, from a recorder or from check_trace().
std::string viewer_page(std::string_view trace);

struct Curve {
  struct Point {
    double x = 0, y = 0;
  };
  std::string name;
  std::vector<Point> points;
  bool is_bound = false;  // drawn dashed, as a guide for the measured curves
};

// Both axes are logarithmic, so points that are not positive are left out.
struct Chart {
  struct Mark {
    double x = 0;
    std::string label;
  };
  std::string title, x_label, y_label;
  std::vector<Curve> curves;
  std::optional<Mark> mark;  // a vertical line
};

struct SweepPage {
  std::string title;
  std::vector<std::string> findings;  // sentences, shown above the charts
  std::vector<Chart> charts;
  std::vector<std::vector<std::string>> table;  // the first row is the heading
};

std::string sweep_page(const SweepPage& page);

}  // namespace pram::viz
