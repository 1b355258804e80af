#include "cli/display/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "cli/display/listing.hpp"
#include "cli/framework/terminal.hpp"
#include "programs/library.hpp"
#include "simulator/inputs/notation.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

template <class T, class Describe>
std::string first_few(const std::vector<T>& items, Describe describe) {
  constexpr std::size_t kMost = 6;
  std::vector<std::string> texts;
  for (std::size_t k = 0; k < std::min(items.size(), kMost); ++k) texts.push_back(describe(items[k]));
  const std::string text = fmt::format("{}", fmt::join(texts, ", "));
  return items.size() <= kMost ? text : fmt::format("{} and {} more", text, grouped(items.size() - kMost));
}

std::string parameter_text(const Output& parameter) {
  const Value value = parameter.data.at(0);
  const auto* integer = value.get_if<std::int64_t>();
  return fmt::format("{} = {}", parameter.name, integer ? grouped(*integer) : to_string(value));
}

std::string machine_text(const Header& header, const Options& options, const Result& result) {
  std::vector<std::string> parts{fmt::format("{} machine", to_string(result.model))};
  if (result.garbage) parts.emplace_back("garbage memory");
  for (const Output& parameter : result.parameters) parts.push_back(parameter_text(parameter));
  if (header.uses_operator) parts.push_back("⊕ = " + printable(options.op));
  if (result.cost_model != CostModel::pram)
    parts.push_back(fmt::format("{} cost model", to_string(result.cost_model)));
  return fmt::format("{}\n", fmt::join(parts, " · "));
}

std::vector<std::string> costs_row(std::string name, const Costs& costs, std::int64_t cost) {
  return {std::move(name),       grouped(costs.work), grouped(costs.span),
          grouped(costs.cycles), grouped(costs.time), grouped(cost)};
}

// Steps may lie outside every phase. Side-by-side phases share steps, so only work is sure to add up.
std::int64_t work_outside_phases(const Result& result) {
  std::int64_t work = result.costs.work;
  for (const Phase& phase : result.phases) work -= phase.depth == 0 ? phase.costs.work : 0;
  return work;
}

void add_phases(Table& table, const Result& result) {
  constexpr std::size_t kMostPhases = 40;
  for (std::size_t k = 0; k < std::min(result.phases.size(), kMostPhases); ++k) {
    const Phase& phase = result.phases[k];
    const std::string indent(2 * std::min(phase.depth, 8), ' ');
    table.add(costs_row(indent + printable(phase.name), phase.costs, phase_cost(phase, result.processors)));
  }
  if (result.phases.size() > kMostPhases) {
    table.add({paint(Style::dim, fmt::format("({} more)", grouped(result.phases.size() - kMostPhases)))});
  }
  if (const std::int64_t rest = work_outside_phases(result); rest > 0 && !result.phases.empty()) {
    table.add({paint(Style::dim, "(in no phase)"), grouped(rest)});
  }
}

std::string model_text(const Result& result) {
  std::string weakest = paint(Style::bold, to_string(result.weakest_model));
  if (result.weakest_model == result.model) return weakest;
  return fmt::format("{}: this run did not need {}", weakest, to_string(result.model));
}

std::int64_t count_violations(const Result& result) {
  std::int64_t count = 0;
  for (const Violation& violation : result.violations) count += 1 + violation.repeats;
  return count;
}

std::string agreement_text(const native::Timing& timing) {
  if (!timing.matches)
    return paint(Style::red, "its output differs from the simulator's: " + timing.mismatch);
  const std::string same = paint(Style::green, "its output matches the simulator's");
  return timing.tolerance > 0 ? fmt::format("{}, within {:.1e} for rounding", same, timing.tolerance) : same;
}

void add_native(Table& table, const native::Report& native) {
  if (!native.reason.empty()) table.add({"real kernel", "none for this run: " + native.reason});
  if (!native.timing) return;
  const native::Timing& timing = *native.timing;
  table.add({"real kernel", fmt::format("{} ({}, {}, {}): ready-made C++, and not this program",
                                        paint(Style::bold, duration(timing.seconds)), timing.kernel,
                                        timing.target, counted(timing.threads, "thread"))});
  table.add({"", agreement_text(timing)});
  if (!timing.caveat.empty()) table.add({"", timing.caveat});
  table.add({"serial loop", fmt::format("{}, {:.2f} × the kernel's time", duration(timing.serial_seconds),
                                        timing.serial_seconds / timing.seconds)});
  constexpr std::int64_t kTooFewForVectors = 1000;
  if (timing.elements < kTooFewForVectors && timing.serial_seconds < timing.seconds) {
    table.add(
        {"", paint(Style::dim, "on so few cells the kernel's time is mostly its start; try -n 100000")});
  }
}

void add_processors(Table& table, const Options& options, const Result& result) {
  if (options.present) {
    table.add({"present", first_few(*options.present, [](std::int64_t p) { return std::to_string(p); })});
  }
  if (!result.failures.empty()) {
    table.add({"crashed", first_few(result.failures, [](const Failure& failure) {
                 return fmt::format("{} at step {}", failure.processor, failure.step);
               })});
  }
  table.add({"live-processor steps", grouped(result.live_processor_steps)});
}

// The lines that took steps, under the loops and procedures that hold them.
std::string file_text(const Source& source, const std::map<int, Costs>& costs) {
  const std::vector<std::string> lines = source_lines(source.text);
  std::set<int> shown;
  for (const auto& entry : costs) {
    int line = entry.first;
    while (line > 0 && shown.insert(line).second) line = enclosing_line(lines, line);
  }
  Table table("rrrl", {"work", "span", "line", printable(source.name)});
  for (const int line : shown) {
    const auto found = costs.find(line);
    const bool has_costs = found != costs.end();
    table.add({has_costs ? grouped(found->second.work) : "", has_costs ? grouped(found->second.span) : "",
               paint(Style::dim, std::to_string(line)), line_at(lines, line)});
  }
  return table.text();
}

}  // namespace

std::string title_text(const Program& program, const Options& options, const Result& result) {
  const Source& source = program.sources().front();
  const std::string name =
      is_library_source(source) ? std::filesystem::path(source.name).stem().string() : source.name;
  const std::string about = note_text(program.header(), "about");
  return fmt::format("{}{}{}\n{}", paint(Style::bold, printable(name)), about.empty() ? "" : ": ",
                     printable(about), machine_text(program.header(), options, result));
}

std::string costs_text(const Result& result) {
  Table table("lrrrrr", {result.phases.empty() ? "" : "phase", "work", "span", "cycles", "time", "cost"});
  add_phases(table, result);
  std::vector<std::string> total = costs_row("total", result.costs, result.cost);
  for (std::string& cell : total) cell = paint(Style::bold, cell);
  table.add(std::move(total));
  const std::string note = fmt::format("time is on P = {}; cost is P × time; at most {} active at once",
                                       counted(result.processors, "processor"), grouped(result.peak));
  return table.text() + paint(Style::dim, note) + '\n';
}

std::string lines_text(const Program& program, const Result& result) {
  std::map<int, std::map<int, Costs>> files;
  for (const LineCosts& line : result.lines) files[line.file][line.line] = line.costs;
  std::vector<std::string> tables;
  tables.reserve(files.size());
  for (const auto& [file, costs] : files) tables.push_back(file_text(program.sources()[file], costs));
  return fmt::format("{}", fmt::join(tables, "\n"));
}

std::string facts_text(const Program& program, const Options& options, const Result& result,
                       const native::Report& native) {
  Table table("ll");
  if (program.header().uses_processors) add_processors(table, options, result);
  if (result.status == Status::ok) table.add({"weakest model", model_text(result)});
  if (!result.violations.empty())
    table.add({"violations", paint(Style::red, grouped(count_violations(result)))});
  table.add({"simulation", duration(result.seconds)});
  add_native(table, native);
  return table.text();
}

}  // namespace pram::cli
