#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/sweep/columns.hpp"
#include "cli/sweep/formats.hpp"
#include "simulator/report/quoting.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

// A count is written without a fraction, unless it is a mean that has one.
Json number(std::optional<double> value) {
  if (!value) return nullptr;
  return *value == std::floor(*value) && std::abs(*value) < 9e18 ? Json(std::llround(*value)) : Json(*value);
}

Json row_json(const std::vector<Column>& columns, const StudyRow& row) {
  Json json;
  for (const Column& column : columns) {
    if (const auto value = column.value(row)) json[column.key] = number(value);
  }
  if (row.native) {
    json.update({{"kernel", row.native->kernel},
                 {"kernel_target", row.native->target},
                 {"kernel_threads", row.native->threads},
                 {"kernel_matches", row.native->matches}});
  }
  return json;
}

void add_classes(Json& json, const Series& series) {
  for (const CountClass& each : series.sweep.classes) {
    json[each.name + "_class"] = to_string(each.found.growth);
    Json& candidates = json[each.name + "_candidates"] = Json::array();
    for (const Growth& growth : each.found.candidates) candidates.push_back(to_string(growth));
    if (each.found.growth == kExponential) json[each.name + "_base"] = each.found.base;
    if (each.found.formula.empty()) continue;
    json[each.name + "_formula"] = {{"text", each.found.formula},
                                    {"from", each.found.formula_from},
                                    {"powers_of_two_only", each.found.formula_needs_powers}};
  }
  json["tied_sizes"] = series.sweep.tied_sizes;
  const Answer efficient = series.sweep.is_work_efficient();
  json["serial_class"] = series.sweep.serial ? Json(to_string(series.sweep.serial)) : Json();
  json["work_efficient"] = efficient == Answer::undecided ? Json() : Json(efficient == Answer::yes);
}

Json place_json(const SweepFailure& failure) {
  return {{"n", failure.size},
          {"processors", failure.processors ? Json(*failure.processors) : Json()},
          {"seed", failure.seed}};
}

Json failures_json(const std::vector<SweepFailure>& failures, const std::vector<Source>& sources) {
  Json all = Json::array();
  for (const SweepFailure& each : failures) {
    all.push_back(place_json(each));
    all.back()["error"] = diagnostic_json(each.reason(), sources);
  }
  return all;
}

void add_ending(Json& json, const Series& series) {
  const std::vector<Source>& sources = series.program.sources();
  json["depends_on_seed"] = series.sweep.is_random;
  json["out_of_budget"] = series.sweep.out_of_budget;
  if (!series.unnoted_inputs.empty()) json["generated"] = series.sweep.failure_on_keys ? "digits" : "keys";
  json["skipped"] = failures_json(series.sweep.skipped, sources);
  json["further_skipped"] = failures_json(series.sweep.further_failures, sources);
  if (!series.sweep.failure) return;
  json["failed_at"] = place_json(*series.sweep.failure);
  const Json summary = summary_json(series.sweep.failure->result, sources);
  for (const char* key : {"error", "violations"}) {
    if (summary.contains(key)) json[key] = summary[key];
  }
}

Json series_json(const Study& study, const Series& series) {
  Json json{{"status", status_name(series.status())}, {"program", series.name}, {"over", study.axis()}};
  if (study.over_processors) {
    json.update(
        {{"n", study.size}, {"knee", number(series.knee)}, {"n_over_lg_n", number(study.n_over_lg_n())}});
  } else {
    add_classes(json, series);
  }
  const std::vector<Column> columns = data_columns(study);
  Json& rows = json["rows"] = Json::array();
  for (const StudyRow& row : series.rows) rows.push_back(row_json(columns, row));
  Json& further = json["further_rows"] = Json::array();
  for (const SweepRow& row : hidden_rows(series)) further.push_back(row_json(columns, {row}));
  add_ending(json, series);
  return json;
}

std::string csv_row(const Study& study, const Series& series, const StudyRow& row) {
  std::string line = csv_field(series.name);
  for (const Column& column : data_columns(study)) {
    const auto value = column.value(row);
    line += value ? fmt::format(",{:.15g}", *value) : ",";
  }
  if (study.over_processors) return line + '\n';
  return fmt::format("{},{},{}\n", line, to_string(series.sweep.classes[0].found.growth),
                     to_string(series.sweep.classes[1].found.growth));
}

}  // namespace

Status overall_status(const Study& study) {
  for (const Series& series : study.series) {
    if (series.status() != Status::ok) return series.status();
  }
  return Status::ok;
}

std::string json_text(const Study& study) {
  if (study.series.size() == 1) return dump(series_json(study, study.series.front())) + '\n';
  Json json{{"status", status_name(overall_status(study))}, {"over", study.axis()}};
  for (const Series& series : study.series) json["programs"].push_back(series_json(study, series));
  return dump(json) + '\n';
}

std::string csv_text(const Study& study) {
  std::string text = "program";
  for (const Column& column : data_columns(study)) text += "," + column.key;
  text += study.over_processors ? "\n" : ",work_class,span_class\n";
  for (const Series& series : study.series) {
    for (const StudyRow& row : series.rows) text += csv_row(study, series, row);
  }
  return text;
}

}  // namespace pram::cli
