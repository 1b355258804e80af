// pram run: runs a program on the checked machine, and reports its result and its costs.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/display/steps.hpp"
#include "cli/display/summary.hpp"
#include "cli/display/values.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/load.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/run_options.hpp"
#include "cli/framework/terminal.hpp"
#include "cli/run_json.hpp"
#include "cli/trace_options.hpp"
#include "programs/library.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

constexpr trace::Window kUsualSteps{1, 500};

struct RunCommandLine {
  std::string program;
  RunArguments run;
  bool json = false, no_outputs = false, no_native = false, steps = false;
  std::optional<trace::Window> step_range;
  std::optional<std::string> trace_path;
  trace::Settings trace;
};

struct Outcome {
  Result result;
  native::Report native;
};

void note_idle_options(const Header& header, const RunArguments& typed) {
  if (typed.op && !header.uses_operator) print_note("--op changes nothing, since the program does not use ⊕");
  const auto is_open = [&](const Header::Name& input) { return typed.settings.count(input.name) == 0; };
  const auto is_size = [](const Header::Name& param) { return param.name == "n"; };
  if (typed.options.size && std::none_of(header.inputs.begin(), header.inputs.end(), is_open) &&
      std::none_of(header.params.begin(), header.params.end(), is_size)) {
    print_note("-n changes nothing, since there is no input to generate and no `param n`");
  }
}

void show_steps(const Program& program, const Options& options, const RunCommandLine& arguments) {
  // Under --json, standard output holds the result alone.
  std::FILE* stream = arguments.json ? stderr : stdout;
  if (print_steps(program, options, arguments.step_range.value_or(kUsualSteps), stream) &&
      !arguments.step_range) {
    print_note(fmt::format("only the first {} steps are shown; --step-range picks others", kUsualSteps.last));
  }
}

Result run_with_progress(const Program& program, Options& options, Observer* observer) {
  ProgressLine line;
  options.progress = [&line](const Progress& progress) {
    line.show(fmt::format("step {}, work {}", grouped(progress.step), grouped(progress.work)));
  };
  Result result = run(program, options, observer);
  options.progress = nullptr;
  return result;
}

Outcome simulate(const Program& program, Options& options, const RunCommandLine& arguments,
                 Observer* observer) {
  const bool times_kernel = !arguments.no_native && native::names_kernel(program);
  options.keep_outputs = !arguments.no_outputs || times_kernel;
  Outcome outcome{run_with_progress(program, options, observer)};
  if (times_kernel) outcome.native = native::measure(program, options, outcome.result);
  return outcome;
}

// A run that is refused has no steps to record, so it leaves an earlier trace in place.
Outcome simulate_with_trace(const Program& program, Options& options, const RunCommandLine& arguments,
                            const std::string& path) {
  OutputFile file(path);
  const auto recorder =
      trace::make_recorder(program, options, arguments.trace, [&file](std::string_view text) {
        file.stream() << text;
        file.check();
      });
  Outcome outcome = simulate(program, options, arguments, recorder.get());
  if (outcome.result.status == Status::invalid && outcome.result.costs.span == 0) return outcome;
  recorder->finish(outcome.result, kernel_timing(outcome.native));
  file.commit();
  if (const std::string omission = recorder->omission(); !omission.empty()) print_note(omission);
  return outcome;
}

void print_sections(const std::vector<std::string>& sections) {
  const char* gap = "";
  for (const std::string& section : sections) {
    if (!section.empty()) fmt::print("{}{}", std::exchange(gap, "\n"), section);
  }
}

void print_for_people(const Program& program, const Options& options, const Outcome& outcome, bool values) {
  const Result& result = outcome.result;
  std::string printed;
  for (const std::string& line : result.printed) printed += printable(line) + '\n';
  if (has_outputs(result)) {
    print_sections({title_text(program, options, result), printed,
                    values ? values_text(program.header(), options, result.outputs) : "", costs_text(result),
                    lines_text(program, result), facts_text(program, options, result, outcome.native)});
  } else {
    print_sections({printed, result.status == Status::limit ? lines_text(program, result) : ""});
  }
  if (has_outputs(result) && result.status != Status::ok) fmt::print("\n");
  print_faults(result, program.sources());
  if (!result.violations.empty()) {
    print_note(fmt::format("`pram explain {}` gives the lesson", result.violations.front().diagnostic.code));
  }
}

int run_command(const RunCommandLine& arguments) {
  const Program program = load_program(arguments.program);
  Options options = prepare_run(program, arguments.run);
  if (arguments.steps || arguments.step_range) show_steps(program, options, arguments);
  const Outcome outcome = arguments.trace_path
                              ? simulate_with_trace(program, options, arguments, *arguments.trace_path)
                              : simulate(program, options, arguments, nullptr);
  if (outcome.result.status == Status::ok) note_idle_options(program.header(), arguments.run);
  if (arguments.json) {
    write_run_json(std::cout, program, outcome.result, arguments.no_native ? nullptr : &outcome.native,
                   !arguments.no_outputs);
  } else {
    print_for_people(program, options, outcome, !arguments.no_outputs);
  }
  return exit_code(outcome.result.status);
}

void add_output_options(Command& command, RunCommandLine& arguments) {
  command.group = "Output";
  command.json_flag(arguments.json);
  command.flag("--steps", "Print the arrays after each step, with the touched cells marked", arguments.steps);
  command.option("--step-range", "A..B", "Likewise, for these steps: 10..20, 10.. or all",
                 [&](const std::string& text) { arguments.step_range = trace::parse_window(text); });
  command.flag("--by-line", "Give the work and span of each line", arguments.run.options.by_line);
  command.flag("--no-outputs", "Leave out the outputs", arguments.no_outputs);
  command.flag("--no-native", "Do not time the real kernel", arguments.no_native);
  command.option("--trace", "FILE", "Write every step's reads and writes to FILE",
                 [&](const std::string& text) { arguments.trace_path = text; });
  command.option(
      "--trace-format", "json|perfetto", "For `pram view` (the default), or as Chrome trace events",
      [&](const std::string& text) {
        arguments.trace.format = static_cast<trace::Format>(parse_choice(text, {"json", "perfetto"}));
      });
  add_trace_options(command, arguments.trace);
}

}  // namespace

void add_run(Command& pram) {
  Command& command = pram.subcommand("run", "Run a program, and count its work and span");
  auto& arguments = command.state<RunCommandLine>();
  command.argument("PROGRAM", "A file, a name from `pram list`, or - for standard input", arguments.program);
  command.suggest(library_names);
  add_size_options(command, arguments.run);
  add_input_options(command, arguments.run);
  add_machine_options(command, arguments.run);
  add_output_options(command, arguments);
  add_limit_options(command, arguments.run);
  command.examples =
      "  pram run scan                                   a small example\n"
      "  pram run scan --set A=3,1,7,0,4,1,6,3 --steps   your numbers, step by step\n"
      "  pram run three-phase --set A=@numbers.txt -P 4  a file of numbers, on 4 processors\n"
      "  pram run scan --set A=@marks.csv:score --op max one column, under another operator\n"
      "  pram run zero-before-use -P 8 --present 3,4,5   with most processors absent\n"
      "  pram run mine.pram -n 2^20 --by-line            a million generated cells\n";
  command.action = [&arguments] { return run_command(arguments); };
}

}  // namespace pram::cli
