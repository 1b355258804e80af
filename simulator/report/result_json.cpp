#include "simulator/report/result_json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "simulator/report/data_json.hpp"
#include "simulator/text/characters.hpp"

namespace pram {
namespace {

template <class T, class Convert>
Json list(const std::vector<T>& items, Convert convert) {
  Json json = Json::array();
  for (const T& item : items) json.push_back(convert(item));
  return json;
}

void add_place(Json& json, const Diagnostic& diagnostic, const std::vector<Source>& sources) {
  const auto own = std::find_if(diagnostic.labels.begin(), diagnostic.labels.end(),
                                [](const Label& label) { return label.span.file == 0; });
  if (own == diagnostic.labels.end() || own->span.line == 0) return;
  json["line"] = own->span.line;
  if (!sources.empty()) json["column"] = column_in_line(sources.front().text, own->span.begin);
}

// The file is named only if it is not the program's own.
Json place_json(const Span& span, const std::vector<Source>& sources) {
  const Source& source = sources.at(span.file);
  Json json{{"line", span.line}, {"column", column_in_line(source.text, span.begin)}};
  if (span.file != 0) json["file"] = source.name;
  return json;
}

Json race_json(const Race& race, const std::vector<Source>& sources) {
  const auto access_json = [&](const Race::Access& access) {
    Json json{{"access", access.is_write ? "write" : "read"}, {"step", access.step}};
    json.update(place_json(access.span, sources));
    return json;
  };
  return {{"earlier", access_json(race.earlier)},
          {"later", access_json(race.later)},
          {"spawn", place_json(race.spawn, sources)}};
}

Json with_costs(Json json, const Costs& costs) {
  json["work"] = costs.work;
  json["span"] = costs.span;
  json["cycles"] = costs.cycles;
  json["time"] = costs.time;
  return json;
}

Json phase_json(const Phase& phase, std::int64_t processors) {
  Json json = with_costs({{"name", phase.name}}, phase.costs);
  json["cost"] = phase_cost(phase, processors);
  json["depth"] = phase.depth;
  return json;
}

Json parameters_json(const std::vector<Output>& parameters) {
  Json json = Json::object();
  for (const Output& parameter : parameters) {
    std::ostringstream text;
    write_json(text, parameter.data);
    json[parameter.name] = Json::parse(text.str());
  }
  return json;
}

void add_counts(Json& json, const Result& result) {
  json["model"] = to_string(result.model);
  if (result.status == Status::ok) json["weakest_model"] = to_string(result.weakest_model);
  json["cost_model"] = to_string(result.cost_model);
  json["memory"] = result.garbage ? "garbage" : "zero";
  json = with_costs(std::move(json), result.costs);
  json["peak"] = result.peak;
  json["processors"] = result.processors;
  json["cost"] = result.cost;
  json["live_processor_steps"] = result.live_processor_steps;
  json["seconds"] = result.seconds;
}

void add_details(Json& json, const Result& result, const std::vector<Source>& sources) {
  json["parameters"] = parameters_json(result.parameters);
  json["phases"] =
      list(result.phases, [&](const Phase& phase) { return phase_json(phase, result.processors); });
  json["failures"] = list(result.failures, [](const Failure& failure) {
    return Json{{"processor", failure.processor}, {"step", failure.step}};
  });
  if (!result.printed.empty()) json["printed"] = result.printed;
  if (result.lines.empty()) return;
  json["lines"] = list(result.lines, [&](const LineCosts& line) {
    return with_costs({{"file", sources.at(line.file).name}, {"line", line.line}}, line.costs);
  });
}

}  // namespace

std::string_view status_name(Status status) {
  constexpr std::array kNames{"ok", "violation", "error", "invalid", "limit"};
  return kNames[static_cast<std::size_t>(status)];
}

std::int64_t phase_cost(const Phase& phase, std::int64_t processors) {
  std::int64_t cost = 0;
  return __builtin_mul_overflow(phase.costs.time, processors, &cost) ? INT64_MAX : cost;
}

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json diagnostic_json(const Diagnostic& diagnostic, const std::vector<Source>& sources) {
  Json json{{"kind", diagnostic.code}, {"message", full_message(diagnostic)}};
  add_place(json, diagnostic, sources);
  if (!diagnostic.notes.empty()) json["notes"] = diagnostic.notes;
  if (!diagnostic.help.empty()) json["help"] = full_help(diagnostic);
  json["rendered"] = render(diagnostic, sources);
  return json;
}

Json violation_json(const Violation& violation, const std::vector<Source>& sources) {
  Json json = diagnostic_json(violation.diagnostic, sources);
  json["step"] = violation.step;
  json["cycle"] = violation.cycle;
  json["cell"] = violation.cell;
  json["processors"] = violation.processors;
  json["labels"] = violation.labels;
  json["processor_count"] = violation.processor_count;
  json["repeats"] = violation.repeats;
  if (violation.race) json["race"] = race_json(*violation.race, sources);
  return json;
}

Json summary_json(const Result& result, const std::vector<Source>& sources) {
  Json json{{"status", status_name(result.status)}};
  // A refusal from before the program was read has no machine to describe.
  if (result.status != Status::invalid && !sources.empty()) {
    add_counts(json, result);
    add_details(json, result, sources);
  }
  json["violations"] =
      list(result.violations, [&](const auto& each) { return violation_json(each, sources); });
  if (result.errors.empty()) return json;
  json["error"] = diagnostic_json(result.errors.front(), sources);
  json["errors"] = list(result.errors, [&](const auto& each) { return diagnostic_json(each, sources); });
  return json;
}

void write_result(std::ostream& out, const Json& summary, const std::vector<Output>* outputs) {
  std::string head = dump(summary);
  head.pop_back();  // the closing brace
  out << head;
  if (outputs) {
    out << ",\"outputs\":{";
    for (const Output& output : *outputs) {
      out << (&output == outputs->data() ? "" : ",") << dump(output.name) << ':';
      write_json(out, output.data);
    }
    out << '}';
  }
  out << "}\n";
}

void write_result(std::ostream& out, const Result& result, const std::vector<Source>& sources) {
  write_result(out, summary_json(result, sources), has_outputs(result) ? &result.outputs : nullptr);
}

bool has_outputs(const Result& result) { return result.status == Status::ok || !result.outputs.empty(); }

}  // namespace pram
