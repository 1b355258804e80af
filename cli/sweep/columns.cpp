#include "cli/sweep/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/framework/terminal.hpp"
#include "simulator/analysis/speedup.hpp"

namespace pram::cli {
namespace {

using Unit = Column::Unit;
using Number = std::optional<double>;

template <auto member>
Number field(const StudyRow& row) {
  return static_cast<double>(row.*member);
}

template <auto member>
Number native_field(const StudyRow& row) {
  return row.native ? Number((*row.native).*member) : std::nullopt;
}

bool any_row(const Series& series, bool (*test)(const StudyRow&)) {
  return std::any_of(series.rows.begin(), series.rows.end(), test);
}

// A comparison has room for fewer columns than one program has.
std::set<std::string> shown_keys(const Study& study, const Series& series) {
  const bool is_alone = study.series.size() == 1;
  std::set<std::string> keys;
  if (study.over_processors) keys.insert({"time", "speedup", "efficiency"});
  if (study.over_processors && is_alone) keys.insert({"brent_bound", "cost"});
  for (const CountClass& each : series.sweep.classes) keys.insert(each.name);
  if (series.program.header().uses_processors) keys.insert("live_processor_steps");
  if (is_alone && series.sweep.is_random) {
    keys.insert("runs");
  }
  if (!study.over_processors && any_row(series, [](const StudyRow& row) { return row.native.has_value(); })) {
    keys.insert("kernel_seconds");
    if (is_alone) keys.insert("serial_seconds");
  }
  return keys;
}

std::string cell_text(const Column& column, const StudyRow& row) {
  const Number value = column.value(row);
  if (!value) return "";
  switch (column.unit) {
    case Unit::count: return count_text(*value);
    case Unit::bound: return count_text(std::floor(*value));
    case Unit::ratio: return *value < 1000 ? fmt::format("{:.1f}", *value) : count_text(*value);
    case Unit::share: return fmt::format("{:.{}f}%", 100 * *value, *value < 0.0995 ? 1 : 0);
    default: return duration(*value);
  }
}

std::vector<std::string> column_cells(const Study& study, const Series& series, const Column& column,
                                      const std::set<double>& positions) {
  std::vector<std::string> cells;
  for (const double position : positions) {
    const auto row = std::find_if(series.rows.begin(), series.rows.end(),
                                  [&](const StudyRow& each) { return study.position(each) == position; });
    cells.push_back(row == series.rows.end() ? "" : cell_text(column, *row));
  }
  return cells;
}

void add_column(Grid& grid, std::vector<std::string> heading, const std::vector<std::string>& cells) {
  heading.insert(heading.end(), cells.begin(), cells.end());
  grid.resize(heading.size());
  for (std::size_t k = 0; k < heading.size(); ++k) grid[k].push_back(heading[k]);
}

}  // namespace

std::vector<Column> data_columns(const Study& study) {
  std::vector<Column> columns = {{"n", "n", Unit::count, field<&SweepRow::size>},
                                 {"processors", "P", Unit::count, field<&SweepRow::processors>},
                                 {"work", "work", Unit::count, field<&SweepRow::work>},
                                 {"span", "span", Unit::count, field<&SweepRow::span>},
                                 {"time", "time", Unit::count, field<&SweepRow::time>}};
  if (study.over_processors) {
    columns.insert(columns.end(), {{"brent_bound", "Brent's bound", Unit::bound,
                                    [](const StudyRow& row) { return Number(brent_bound(row)); }},
                                   {"speedup", "speed-up", Unit::ratio, field<&StudyRow::speedup>},
                                   {"efficiency", "efficiency", Unit::share, field<&StudyRow::efficiency>}});
  }
  columns.insert(
      columns.end(),
      {{"cost", "cost", Unit::count, field<&SweepRow::cost>},
       {"live_processor_steps", "live steps", Unit::count, field<&SweepRow::live_processor_steps>},
       {"runs", "seeds", Unit::count, field<&SweepRow::runs>},
       {"seconds", "simulated in", Unit::seconds, field<&SweepRow::seconds>},
       {"kernel_seconds", "real kernel", Unit::seconds, native_field<&native::Timing::seconds>},
       {"serial_seconds", "serial loop", Unit::seconds, native_field<&native::Timing::serial_seconds>}});
  return columns;
}

Column find_column(const Study& study, const std::string& key) {
  const std::vector<Column> columns = data_columns(study);
  return *std::find_if(columns.begin(), columns.end(),
                       [&](const Column& column) { return column.key == key; });
}

Grid display_grid(const Study& study, bool stacks_heading) {
  std::set<double> positions;
  for (const Series& series : study.series) {
    for (const StudyRow& row : series.rows) positions.insert(study.position(row));
  }
  const auto heading = [&](const std::string& program, const std::string& title) -> std::vector<std::string> {
    if (study.series.size() == 1) return {title};
    if (stacks_heading) return {program, title};
    return {program.empty() ? title : program + ": " + title};
  };
  Grid grid;
  std::vector<std::string> labels(positions.size());
  std::transform(positions.begin(), positions.end(), labels.begin(), count_text);
  add_column(grid, heading("", study.axis()), labels);
  for (const Series& series : study.series) {
    const std::set<std::string> keys = shown_keys(study, series);
    std::string name = series.name;
    for (const Column& column : data_columns(study)) {
      if (keys.count(column.key) == 0) continue;
      add_column(grid, heading(name, column.title), column_cells(study, series, column, positions));
      if (stacks_heading) name.clear();
    }
  }
  return grid;
}

std::string count_text(double count) {
  if (count != std::floor(count) && count < 999.95) return fmt::format("{:.1f}", count);
  return grouped(std::llround(std::min(count, 9e18)));
}

}  // namespace pram::cli
