#include "cli/framework/run_options.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "cli/framework/load.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/request/option_table.hpp"

namespace pram::cli {
namespace {

// Puts the options that are added during its life under a heading of --help.
class Heading {
 public:
  Heading(Command& command, std::string title)
      : command_(command), outer_(std::exchange(command.group, std::move(title))) {}
  ~Heading() { command_.group = outer_; }

 private:
  Command& command_;
  std::string outer_;
};

using Group = request::OptionEntry::Group;

void add_group(Command& command, RunArguments& arguments, Group group) {
  const Heading heading(command, group == Group::machine ? "Machine" : "Input");
  for (const request::OptionEntry& entry : request::option_table()) {
    if (entry.group != group) continue;
    command.parameters.push_back({entry.placeholder.empty() ? Parameter::Kind::flag : Parameter::Kind::option,
                                  std::string(entry.name), std::string(entry.placeholder),
                                  std::string(entry.help), command.group,
                                  [&](const std::string& text) { entry.set(arguments, text); }});
    command.suggest(entry.names);
  }
}

}  // namespace

void add_run_options(Command& command, RunArguments& arguments) {
  add_size_options(command, arguments);
  add_input_options(command, arguments);
  add_machine_options(command, arguments);
  add_limit_options(command, arguments.options.limits);
}

void add_size_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::size);
}

void add_input_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::input);
  const Heading heading(command, "Input");
  command.flag("--decimal-comma", "Data files write 1,5 for 1.5", arguments.files.decimal_comma);
  command.count("--max-file-size", fmt::format("MiB in a data file ({})", grouped(arguments.files.mebibytes)),
                arguments.files.mebibytes, 1);
}

void add_machine_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::machine);
}

void add_limit_options(Command& command, Limits& limits) {
  const Heading heading(command, "Limits");
  const auto add = [&](const char* name, const char* what, std::int64_t& limit) {
    command.count(name, fmt::format("{} ({})", what, grouped(limit)), limit, 1);
  };
  add("--max-cells", "Cells of memory in use at once", limits.cells);
  add("--max-processors", "Processors at once", limits.processors);
  add("--max-work", "Work in the whole run", limits.work);
  add("--max-loop-turns", "Loop turns in the whole run", limits.loop_turns);
  add("--max-call-depth", "Calls inside one another", limits.call_depth);
  add("--max-live-calls", "Calls that run side by side", limits.live_calls);
}

Options read_options(const Program& program, const RunArguments& arguments) {
  return request::read_options(program, arguments, data_file_reader(arguments.files));
}

Options prepare_run(const Program& program, const RunArguments& arguments) {
  return request::prepare_run(program, arguments, file_loader(), data_file_reader(arguments.files));
}

void protect_inputs(const std::string& output, const Program& program, const RunArguments& arguments) {
  const auto protect = [&](const std::string& input) {
    std::error_code unknown;
    if (!std::filesystem::equivalent(output, input, unknown)) return;
    refuse("file", {}, fmt::format("writing {} would replace a file that this run reads", output),
           "give another name");
  };
  for (const Source& source : program.sources()) protect(source.name);
  for (const auto& [name, text] : arguments.settings) {
    if (request::names_file(text)) protect(parse_reference(text.substr(1)).path);
  }
}

}  // namespace pram::cli
