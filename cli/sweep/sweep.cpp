// `pram sweep`: its options, and where its output goes.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/guard.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "cli/page_file.hpp"
#include "cli/sweep/formats.hpp"
#include "programs/library.hpp"

namespace pram::cli {
namespace {

using Counts = std::vector<std::int64_t>;

constexpr double kDefaultSeconds = 1.8;
constexpr std::size_t kMostRows = 1000;
constexpr std::int64_t kMostSeeds = 10'000;

struct SweepArguments {
  StudyPlan plan;
  Counts sizes, processors;
  std::optional<bool> over_processors;
  std::optional<std::int64_t> budget;
  std::int64_t seeds = 0;
  std::string output;
  bool json = false, csv = false, html = false;
};

// `a..b` doubles from a as far as b.
Counts parse_counts(const std::string& text) {
  std::set<std::int64_t> counts;
  for (const std::string& part : split(text, ',')) {
    const std::size_t dots = part.find("..");
    const std::int64_t first = parse_count(part.substr(0, dots), 1);
    const std::int64_t last = dots == std::string::npos ? first : parse_count(part.substr(dots + 2), first);
    counts.insert(first);
    for (std::int64_t count = first; count <= last / 2; count *= 2) counts.insert(2 * count);
  }
  if (counts.size() > kMostRows)
    throw std::invalid_argument(fmt::format("a sweep has at most {} rows", kMostRows));
  return {counts.begin(), counts.end()};
}

Growth parse_class(const std::string& text) {
  if (const auto growth = parse_growth(text)) return *growth;
  throw std::invalid_argument(fmt::format("`{}` is not a class, such as n or 'n log n'", text));
}

void plan_over_processors(StudyPlan& plan, const SweepArguments& arguments) {
  if (arguments.sizes.size() > 1)
    refuse("option", {}, "a sweep varies n or P, and not both", "give -n one value");
  if (!arguments.sizes.empty()) plan.run.options.size = arguments.sizes.front();
  const Counts& counts = arguments.processors;
  plan.processors = counts.size() == 1 ? powers_of_two(1, counts.front() - 1) : Counts{};
  plan.processors.insert(plan.processors.end(), counts.begin(), counts.end());
}

void plan_over_sizes(StudyPlan& plan, const SweepArguments& arguments) {
  if (arguments.processors.size() > 1)
    refuse("option", {}, "a sweep varies n or P, and not both", "give -P one value");
  if (!arguments.processors.empty()) plan.run.options.processors = arguments.processors.front();
  const Counts& sizes = arguments.sizes;
  plan.sweep.sizes = sizes.size() == 1 && sizes.front() > 1 ? powers_of_two(2, sizes.front()) : sizes;
}

StudyPlan make_plan(const SweepArguments& arguments) {
  StudyPlan plan = arguments.plan;
  plan.over_processors = arguments.over_processors.value_or(arguments.processors.size() > 1);
  (plan.over_processors ? plan_over_processors : plan_over_sizes)(plan, arguments);
  if (arguments.seeds > kMostSeeds)
    refuse("option", {}, fmt::format("--seeds: the most is {}", grouped(kMostSeeds)));
  plan.sweep.seeds = static_cast<int>(arguments.seeds);
  const bool is_spelt_out = !arguments.sizes.empty() || arguments.seeds > 0;
  plan.sweep.budget = arguments.budget.value_or(is_spelt_out ? 0 : kDefaultBudget);
  if (!is_spelt_out && !arguments.budget) plan.sweep.seconds = kDefaultSeconds;
  return plan;
}

// `--csv FILE` and `--html FILE` are what people type, so a program named *.csv or *.html is taken as -o.
void choose_output(SweepArguments& arguments) {
  std::vector<std::string>& names = arguments.plan.programs;
  if (arguments.json + arguments.csv + arguments.html > 1)
    refuse("option", {}, "choose one of --json, --csv and --html");
  const std::string ending = arguments.csv ? ".csv" : ".html";
  const auto file =
      std::find_if(names.begin(), names.end(), [&](const auto& name) { return name.ends_with(ending); });
  if ((arguments.csv || arguments.html) && file != names.end() && names.size() > 1 &&
      arguments.output.empty()) {
    arguments.output = *file;
    names.erase(file);
  }
  if (arguments.html && arguments.output.empty()) {
    arguments.output = std::filesystem::path(names.front()).stem().string() + "-sweep.html";
  }
  if (arguments.output.empty() || arguments.json || arguments.csv || arguments.html) return;
  arguments.csv = arguments.output.ends_with(".csv");
  arguments.html = arguments.output.ends_with(".html");
  arguments.json = arguments.output.ends_with(".json");
  if (!arguments.csv && !arguments.html && !arguments.json)
    refuse("option", {}, "-o needs one of --csv, --html and --json");
}

void write_out(const Study& study, const SweepArguments& arguments) {
  const auto format = arguments.json   ? json_text
                      : arguments.csv  ? csv_text
                      : arguments.html ? html_text
                                       : terminal_text;
  if (arguments.output.empty()) {
    fmt::print("{}", format(study));
    return;
  }
  fmt::print("{}", terminal_text(study));
  if (overall_status(study) != Status::ok) return;
  write_file(arguments.output, format(study));
  fmt::print("Wrote {}\n", arguments.output);
}

int sweep(SweepArguments arguments) {
  choose_output(arguments);
  if (!arguments.output.empty()) (arguments.html ? check_page_file : check_output)(arguments.output);
  const Study study = make_study(make_plan(arguments));
  write_out(study, arguments);
  std::fflush(stdout);
  for (const Series& series : study.series) {
    const bool is_told = arguments.json && arguments.output.empty();
    if (series.sweep.failure && !is_told)
      print_faults(series.sweep.failure->result, series.program.sources());
  }
  return exit_code(overall_status(study));
}

void add_sweep_options(Command& command, SweepArguments& arguments) {
  command.group = "Sweep";
  command.option("--over", "n|P", "What grows: the size (the default), or the number of processors",
                 [&](const std::string& text) {
                   arguments.over_processors = parse_choice(text, {"n", "P"}) == 1;
                 });
  command.option("-n,--sizes", "LIST",
                 "The sizes: 100,200,400; 16..4096, which doubles; or the largest alone (2^20)",
                 [&](const std::string& text) { arguments.sizes = parse_counts(text); });
  command.option("-P", "LIST", "One number of processors for every size, or several to sweep over",
                 [&](const std::string& text) { arguments.processors = parse_counts(text); });
  command.count("--seeds", "Runs for each row; by default, several where the seed matters", arguments.seeds,
                1);
  command.count("--budget",
                fmt::format("Units of work for each program ({}); 0, for no bound, with -n or --seeds",
                            grouped(kDefaultBudget)),
                arguments.budget);
  command.option("--serial", "CLASS", "The serial bound, if the program has no `#: serial` note",
                 [&](const std::string& text) { arguments.plan.sweep.serial = parse_class(text); });
}

void add_output_options(Command& command, SweepArguments& arguments) {
  command.group = "Output";
  command.json_flag(arguments.json);
  command.flag("--csv", "Print the rows as CSV", arguments.csv);
  command.flag("--html", "Write a page of charts, to PROGRAM-sweep.html", arguments.html);
  command.option("-o,--output", "FILE", "Write the JSON, CSV or page to this file", arguments.output);
  command.flag("--no-native", "Skip the real kernel", arguments.plan.no_native);
}

}  // namespace

void add_sweep(Command& pram) {
  Command& command = pram.subcommand("sweep", "Name a program's growth classes, or chart its speed-up");
  auto& arguments = command.state<SweepArguments>();
  command.arguments("PROGRAM", "Files or library programs; several share one table", arguments.plan.programs);
  command.suggest(library_names);
  add_sweep_options(command, arguments);
  add_output_options(command, arguments);
  add_input_options(command, arguments.plan.run);
  add_machine_options(command, arguments.plan.run);
  add_limit_options(command, arguments.plan.run);
  command.examples =
      "  pram sweep scan\n"
      "  pram sweep scan doubling-scan --html\n"
      "  pram sweep three-phase --over P -n 4096\n"
      "  pram sweep list-rank --cost-model fork-join --csv\n";
  command.action = [&arguments] { return sweep(arguments); };
}

}  // namespace pram::cli
