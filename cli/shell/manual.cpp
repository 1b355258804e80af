// pram manual: prints the man page, from the same descriptions as --help.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/framework/help.hpp"

namespace pram::cli {
namespace {

constexpr std::string_view kClosingSections = R"(.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
The program broke its memory model or failed while running, or an answer, proof or check failed.
.TP
.B 2
The program's text, an input or an option is wrong, or a file could not be written.
.TP
.B 3
A limit was passed. The message names the option that raises it.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, nothing is printed in colour.
.SH SEE ALSO
The whole manual is installed in
.IR share/doc/pramlab/docs .
)";

// One line of roff. Without \& a leading dot or quote would make it a request.
std::string roff(const std::string& text) {
  std::string line = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '`': line += "\\(ga"; break;
      case '^': line += "\\(ha"; break;
      default: line += c;
    }
  }
  return line;
}

void print_group(const ParameterGroup& group) {
  fmt::print(".PP\n{}:\n.RS 2\n", roff(group.heading));
  for (const Parameter& parameter : group.parameters) {
    fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
               roff(fmt::format("{}", fmt::join(split(parameter.names, ','), ", "))),
               roff(parameter.placeholder), roff(parameter.help));
  }
  fmt::print(".RE\n");
}

void print_details(const Command& command) {
  fmt::print("{}\n", roff(command.about));
  for (const ParameterGroup& group : parameter_groups(command)) print_group(group);
  if (command.examples.empty()) return;
  fmt::print(".PP\nExamples:\n.EX\n");
  for (const std::string& line : split(command.examples, '\n')) {
    if (!line.empty()) fmt::print("{}\n", roff(line));
  }
  fmt::print(".EE\n");
}

void print_subcommands(const Command& command, const std::string& name) {
  for (const Command& sub : command.subcommands) {
    if (sub.hidden) continue;
    const std::string sub_name = name + " " + sub.name;
    fmt::print(".SS {}\n", roff(sub_name + " " + usage(sub)));
    print_details(sub);
    print_subcommands(sub, sub_name);
  }
}

int print_manual(const Command& pram) {
  fmt::print(".\\\" -*- coding: utf-8 -*-\n.TH PRAM 1 \"\" \"pramlab {}\"\n.nh\n.ad l\n", PRAM_VERSION);
  fmt::print(".SH NAME\npram \\- run parallel algorithms on a checked PRAM\n");
  fmt::print(".SH SYNOPSIS\n.B pram\n{}\n.SH DESCRIPTION\n", usage(pram));
  print_details(pram);
  fmt::print(".SH COMMANDS\n");
  print_subcommands(pram, pram.name);
  fmt::print("{}", kClosingSections);
  return 0;
}

}  // namespace

void add_manual(Command& pram) {
  Command& command = pram.subcommand("manual", "Print the man page");
  command.hidden = true;
  command.action = [&pram] { return print_manual(pram); };
}

}  // namespace pram::cli
