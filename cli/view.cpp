// pram view: writes a run, or a stored trace, as one HTML page.
#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/framework/browser.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/load.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/run_options.hpp"
#include "cli/framework/terminal.hpp"
#include "cli/page_file.hpp"
#include "cli/trace_options.hpp"
#include "programs/library.hpp"
#include "simulator/report/result_json.hpp"
#include "simulator/trace/capture.hpp"
#include "simulator/trace/reader.hpp"
#include "viz/pages/pages.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

// Enough of a file to tell what kind it is.
constexpr std::size_t kStart = 512;

struct ViewArguments {
  std::string subject;
  std::optional<std::string> output;
  RunArguments run;
  trace::Settings trace;
  bool json = false, no_native = false;
  std::string run_option;  // the last one given that decides a run
};

// No program starts with a brace.
bool is_trace(const fs::path& path) {
  if (path.extension() == ".json") return true;
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return false;
  const std::string start = peek_file(path, kStart);
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return first != std::string::npos && start[first] == '{';
}

std::string page_path(const ViewArguments& arguments) {
  if (arguments.output) return *arguments.output;
  return (arguments.subject == "-" ? "run" : fs::path(arguments.subject).stem().string()) + ".html";
}

Json view_trace(const ViewArguments& arguments, const std::string& path) {
  if (!arguments.run_option.empty()) {
    refuse("option", {}, fmt::format("{} cannot change a run that is already recorded", arguments.run_option),
           "leave it out, or give the program in place of the trace");
  }
  const std::string text = read_file(arguments.subject, trace::kMostTraceBytes + 1);
  write_file(path, viz::viewer_page(trace::check_trace(text)));
  return {{"status", status_name(Status::ok)}};
}

trace::Capture record(const Program& program, const ViewArguments& arguments) {
  Options options = prepare_run(program, arguments.run);
  ProgressLine line;
  options.progress = [&line](const Progress& progress) {
    line.show(fmt::format("step {}, work {}", grouped(progress.step), grouped(progress.work)));
  };
  return trace::capture(program, options, arguments.trace, [&](const Result& result) {
    return arguments.no_native ? std::nullopt : kernel_timing(native::measure(program, options, result));
  });
}

Json view_program(const ViewArguments& arguments, const std::string& path) {
  const Program program = load_program(arguments.subject);
  const trace::Capture captured = record(program, arguments);
  const Result& result = captured.result;
  if (trace::was_refused(result)) throw FailedRun{result, program.sources()};
  if (captured.trace.size() > trace::kMostTraceBytes) {
    refuse("limit", {},
           fmt::format("the trace is larger than the {} MiB that the viewer opens",
                       trace::kMostTraceBytes >> 20),
           "use a smaller --trace-size, or choose a part of the run with --trace-steps");
  }
  write_file(path, viz::viewer_page(captured.trace));
  if (!arguments.json) print_faults(result, program.sources());
  if (!captured.omission.empty()) print_note(captured.omission);
  return {{"status", status_name(Status::ok)}, {"run", summary_json(result, program.sources())}};
}

Json write_page(const ViewArguments& arguments, const std::string& path) {
  try {
    return is_trace(arguments.subject) ? view_trace(arguments, path) : view_program(arguments, path);
  } catch (const trace::BadTrace& fault) {
    refuse(fault.status == Status::limit ? "limit" : "file", {},
           fmt::format("{} {}", arguments.subject, fault.what()));
  }
}

int view(const ViewArguments& arguments) {
  const std::string path = page_path(arguments);
  check_page_file(path);
  Json report = write_page(arguments, path);
  report["page"] = path;
  if (arguments.json) std::cout << dump(report) << '\n';
  if (!arguments.json) fmt::print(stderr, "wrote {}\n", printable(path));
  if (!arguments.output) open_in_browser(path);
  return 0;
}

void note_when_given(std::vector<Parameter>& parameters, std::string& name) {
  for (Parameter& parameter : parameters) {
    parameter.set = [&name, own = parameter.names, set = parameter.set](const std::string& text) {
      name = own;
      set(text);
    };
  }
}

}  // namespace

void add_view(Command& pram) {
  Command& command = pram.subcommand("view", "Show a run step by step, in one HTML page");
  auto& arguments = command.state<ViewArguments>();
  add_run_options(command, arguments.run);
  command.group = "Output";
  add_trace_options(command, arguments.trace);
  note_when_given(command.parameters, arguments.run_option);
  command.argument("PROGRAM", "A file, a name from `pram list`, or a trace from `pram run --trace`",
                   arguments.subject);
  command.suggest(library_names);
  command.option("-o,--output", "FILE", "Write the page here, and do not open it",
                 [&](const std::string& text) { arguments.output = text; });
  command.flag("--no-native", "Do not time the real kernel", arguments.no_native);
  command.json_flag(arguments.json);
  command.examples =
      "  pram view scan                              write scan.html, and open it\n"
      "  pram view list-rank -n 12 -o lecture.html   a page to keep\n"
      "  pram view bootstrap -n 4096 -P 64 --trace-steps 100..200\n"
      "  pram view run.json                          a trace from `pram run --trace run.json`\n";
  command.action = [&arguments] { return view(arguments); };
}

}  // namespace pram::cli
