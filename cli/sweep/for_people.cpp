#include <fmt/format.h>

#include "cli/framework/terminal.hpp"
#include "cli/sweep/charts.hpp"
#include "cli/sweep/columns.hpp"
#include "cli/sweep/findings.hpp"
#include "cli/sweep/formats.hpp"
#include "cli/sweep/plot.hpp"

namespace pram::cli {
namespace {

std::string prefix(const Study& study, const Series& series) {
  return study.series.size() > 1 ? series.name + ": " : "";
}

std::string table_text(const Study& study) {
  Grid grid = display_grid(study, true);
  const std::size_t heading_rows = study.series.size() > 1 ? 2 : 1;
  if (grid.size() == heading_rows) return "";
  Table table(std::string(grid.front().size(), 'r'));
  for (std::size_t k = 0; k < grid.size(); ++k) {
    for (std::string& cell : grid[k]) cell = paint(k < heading_rows ? Style::bold : Style::plain, cell);
    table.add(grid[k]);
  }
  return table.text(2);
}

std::string findings_text(const Study& study) {
  Table table("lll");
  for (const Series& series : study.series) {
    for (const Finding& finding : findings(study, series)) {
      const Style style = finding.verdict == "undecided" ? Style::yellow : Style::bold;
      table.add({prefix(study, series) + finding.subject, paint(style, finding.verdict), finding.detail});
    }
  }
  return table.text(2);
}

std::string remarks_text(const Study& study) {
  std::string text;
  for (const Series& series : study.series) {
    for (const std::string& remark : remarks(study, series)) text += prefix(study, series) + remark + '\n';
  }
  return text;
}

}  // namespace

std::string terminal_text(const Study& study) {
  std::vector<viz::Chart> drawn = charts(study);
  drawn.resize(2);
  std::string text = paint(Style::bold, title(study)) + '\n';
  for (const std::string& part :
       {table_text(study), plot(drawn, terminal_width()), findings_text(study), remarks_text(study)}) {
    if (!part.empty()) text += '\n' + part;
  }
  return text;
}

std::string html_text(const Study& study) {
  viz::SweepPage page{title(study), {}, charts(study), display_grid(study, false)};
  for (const Series& series : study.series) {
    for (const Finding& each : findings(study, series)) {
      page.findings.push_back(
          fmt::format("{}{}: {} ({}).", prefix(study, series), each.subject, each.verdict, each.detail));
    }
    for (const std::string& remark : remarks(study, series))
      page.findings.push_back(prefix(study, series) + remark);
  }
  return viz::sweep_page(page);
}

}  // namespace pram::cli
