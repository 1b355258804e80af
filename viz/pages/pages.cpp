#include "viz/pages/pages.hpp"

#include <nlohmann/json.hpp>

#include "programs/embedded.hpp"

namespace pram {
std::span<const EmbeddedFile> page_templates();
}

namespace pram::viz {
namespace {

using nlohmann::json;

// Where viz/build.mjs leaves room for the data. It comes before the script, which could hold the same text.
constexpr std::string_view kSlot = "@DATA@";

std::string_view find_template(std::string_view name) {
  for (const EmbeddedFile& file : page_templates()) {
    if (file.name == name) return file.text;
  }
  throw std::runtime_error(
      "this pram cannot write HTML, because it was built without Node.js or its packages. Install Node.js "
      "and "
      "npm (on Debian: `sudo apt install nodejs npm`), then run `cmake -B build && cmake --build build` "
      "again");
}

// JSON has `<` only inside strings, where its escape means the same and can never end the script element.
void append_as_script(std::string& page, std::string_view data) {
  for (std::size_t bracket = 0; (bracket = data.find('<')) != std::string_view::npos;) {
    page.append(data.substr(0, bracket)).append("\\u003c");
    data.remove_prefix(bracket + 1);
  }
  page.append(data);
}

std::string fill(std::string_view name, std::string_view data) {
  const std::string_view text = find_template(name);
  const std::size_t slot = text.find(kSlot);
  std::string page(text.substr(0, slot));
  page.reserve(text.size() + data.size());
  append_as_script(page, data);
  page.append(text.substr(slot + kSlot.size()));
  return page;
}

json curve_json(const Curve& curve) {
  json points = json::array();
  for (const Curve::Point& point : curve.points) {
    if (point.x > 0 && point.y > 0) points.push_back({{"x", point.x}, {"y", point.y}});
  }
  return {{"name", curve.name}, {"points", points}, {"isBound", curve.is_bound}};
}

json chart_json(const Chart& chart) {
  json object{{"title", chart.title}, {"xLabel", chart.x_label}, {"yLabel", chart.y_label}};
  object["curves"] = json::array();
  for (const Curve& curve : chart.curves) object["curves"].push_back(curve_json(curve));
  if (chart.mark) object["mark"] = {{"x", chart.mark->x}, {"label", chart.mark->label}};
  return object;
}

}  // namespace

void require_pages() { find_template("viewer.html"); }

bool is_page(std::string_view start) {
  return start.find(R"(<meta name="generator" content="pram">)") != std::string_view::npos;
}

std::string viewer_page(std::string_view trace) { return fill("viewer.html", trace); }

std::string sweep_page(const SweepPage& page) {
  json object{{"title", page.title}, {"findings", page.findings}, {"table", page.table}};
  object["charts"] = json::array();
  for (const Chart& chart : page.charts) object["charts"].push_back(chart_json(chart));
  return fill("sweep.html", object.dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace pram::viz
