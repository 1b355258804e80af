#include "cli/sweep/charts.hpp"

#include <algorithm>
#include <cmath>

#include "cli/sweep/columns.hpp"

namespace pram::cli {
namespace {

viz::Curve curve(const Study& study, const Series& series, const Column& column) {
  viz::Curve curve{series.name};
  for (const StudyRow& row : series.rows) {
    if (const auto value = column.value(row)) curve.points.push_back({study.position(row), *value});
  }
  return curve;
}

viz::Chart chart(const Study& study, const std::string& key) {
  const Column column = find_column(study, key);
  viz::Chart chart{column.title, study.axis(),
                   column.unit == Column::Unit::seconds ? "seconds" : column.title};
  for (const Series& series : study.series) chart.curves.push_back(curve(study, series, column));
  return chart;
}

// Adds another column as a guide. With several programs, it would only crowd the chart.
viz::Chart with_guide(viz::Chart chart, const Study& study, const std::string& key, const std::string& name) {
  if (study.series.size() > 1) return chart;
  chart.curves.push_back({name, curve(study, study.series.front(), find_column(study, key)).points, true});
  return chart;
}

std::vector<viz::Chart> speedup_charts(const Study& study) {
  std::vector<viz::Chart> all = {with_guide(chart(study, "time"), study, "brent_bound", "Brent's bound"),
                                 with_guide(chart(study, "speedup"), study, "processors", "perfect speed-up"),
                                 chart(study, "efficiency"), chart(study, "cost")};
  const std::optional<double>& knee = study.series.front().knee;
  viz::Chart::Mark mark{study.n_over_lg_n(), "n / lg n"};
  if (knee && study.series.size() == 1) mark = {*knee, "knee"};
  for (viz::Chart& each : all) each.mark = mark;
  return all;
}

std::vector<viz::Chart> growth_charts(const Study& study) {
  std::vector<viz::Chart> all;
  for (const CountClass& each : study.series.front().sweep.classes) all.push_back(chart(study, each.name));
  all.front().curves.push_back(
      {"n", curve(study, study.series.front(), find_column(study, "n")).points, true});
  return all;
}

}  // namespace

std::vector<viz::Chart> charts(const Study& study) {
  if (study.over_processors) return speedup_charts(study);
  std::vector<viz::Chart> all = growth_charts(study);
  const viz::Chart kernels =
      with_guide(chart(study, "kernel_seconds"), study, "serial_seconds", "serial loop");
  const auto has_points = [](const viz::Curve& each) { return !each.points.empty(); };
  if (std::any_of(kernels.curves.begin(), kernels.curves.end(), has_points)) all.push_back(kernels);
  return all;
}

}  // namespace pram::cli
