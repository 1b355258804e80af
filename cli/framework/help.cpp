#include "cli/framework/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

constexpr std::size_t kNameColumns = 28;

// Breaks the text into lines of at most `width` columns.
std::string wrapped(const std::string& text, std::size_t width) {
  std::string lines, line;
  for (const std::string& word : split(text, ' ')) {
    if (!line.empty() && display_width(line) + display_width(word) > width) {
      line.back() = '\n';
      lines += std::exchange(line, "");
    }
    line += word + ' ';
  }
  line.pop_back();
  return lines + line;
}

void print_entry(const std::string& name, const std::string& meaning) {
  const std::size_t width = std::max<std::size_t>(terminal_width(), 60) - kNameColumns - 1;
  std::string left = "  " + name;
  if (left.size() >= kNameColumns) fmt::print("{}\n", std::exchange(left, ""));
  for (const std::string& line : split(wrapped(meaning, width), '\n')) {
    fmt::print("{:{}}{}\n", std::exchange(left, ""), kNameColumns, line);
  }
}

}  // namespace

std::string usage(const Command& command) {
  std::string words = command.subcommands.empty() ? "[OPTIONS]" : "[OPTIONS] [SUBCOMMAND]";
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.is_argument()) continue;
    const std::string word = parameter.names + (parameter.kind == Parameter::Kind::arguments ? "..." : "");
    words += parameter.required ? " " + word : " [" + word + "]";
  }
  return words;
}

std::vector<ParameterGroup> parameter_groups(const Command& command) {
  const Parameter help{Parameter::Kind::flag, "-h,--help", "", "Print this help message and exit"};
  std::vector<ParameterGroup> groups{{"Arguments"}, {"Options", {help}}};
  for (const Parameter& parameter : command.parameters) {
    const std::string heading = parameter.is_argument() ? "Arguments" : parameter.group;
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](const auto& each) { return each.heading == heading; });
    if (group == groups.end()) group = groups.insert(group, ParameterGroup{heading});
    group->parameters.push_back(parameter);
  }
  if (groups.front().parameters.empty()) groups.erase(groups.begin());
  return groups;
}

void print_help(const Command& command, const std::string& full_name) {
  fmt::print("{}\nUsage: {} {}\n", command.about, full_name, usage(command));
  for (const ParameterGroup& group : parameter_groups(command)) {
    fmt::print("\n{}:\n", group.heading);
    for (const Parameter& each : group.parameters) {
      print_entry(each.placeholder.empty() ? each.names : each.names + " " + each.placeholder, each.help);
    }
  }
  if (!command.subcommands.empty()) fmt::print("\nSubcommands:\n");
  for (const Command& sub : command.subcommands) {
    if (!sub.hidden) print_entry(sub.name, sub.about);
  }
  if (!command.examples.empty()) fmt::print("\nExamples:\n{}", command.examples);
}

}  // namespace pram::cli
