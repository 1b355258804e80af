#include "cli/framework/run_options.hpp"

#include <fmt/format.h>

#include "cli/framework/data_files.hpp"
#include "cli/framework/load.hpp"
#include "simulator/request/option_table.hpp"
#include "simulator/text/words.hpp"

namespace pram::cli {
namespace {

using Group = request::OptionEntry::Group;

void add_group(Command& command, RunArguments& arguments, Group group, const char* heading) {
  for (const request::OptionEntry& entry : request::option_table()) {
    if (entry.group != group) continue;
    std::string help(entry.help);
    if (group == Group::limit)
      help += fmt::format(" ({})", grouped(parse_count(entry.get(arguments).front())));
    command.parameters.push_back({entry.placeholder.empty() ? Parameter::Kind::flag : Parameter::Kind::option,
                                  std::string(entry.name), std::string(entry.placeholder), help, heading,
                                  [&](const std::string& text) { entry.set(arguments, text); }});
    command.suggest(entry.names);
  }
}

}  // namespace

void add_run_options(Command& command, RunArguments& arguments) {
  add_size_options(command, arguments);
  add_input_options(command, arguments);
  add_machine_options(command, arguments);
  add_limit_options(command, arguments);
}

void add_size_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::size, "Input");
}

void add_input_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::input, "Input");
}

void add_machine_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::machine, "Machine");
}

void add_limit_options(Command& command, RunArguments& arguments) {
  add_group(command, arguments, Group::limit, "Limits");
}

Options read_options(const Program& program, const RunArguments& arguments) {
  return request::read_options(program, arguments, data_file_reader(arguments.files));
}

Options prepare_run(const Program& program, const RunArguments& arguments) {
  return request::prepare_run(program, arguments, file_loader(), data_file_reader(arguments.files));
}

}  // namespace pram::cli
