#include "cli/framework/command.hpp"

namespace pram::cli {

Command& Command::subcommand(std::string name, std::string about) {
  return subcommands.emplace_back(Command{std::move(name), std::move(about)});
}

void Command::argument(std::string name, std::string help, std::string& target, bool required) {
  parameters.push_back({Parameter::Kind::argument, std::move(name), "", std::move(help), group,
                        [&target](const std::string& text) { target = text; }, required});
}

void Command::arguments(std::string name, std::string help, std::vector<std::string>& target, bool required) {
  parameters.push_back({Parameter::Kind::arguments, std::move(name), "", std::move(help), group,
                        [&target](const std::string& text) { target.push_back(text); }, required});
}

void Command::flag(std::string names, std::string help, bool& target) {
  parameters.push_back({Parameter::Kind::flag, std::move(names), "", std::move(help), group,
                        [&target](const std::string&) { target = true; }});
}

void Command::json_flag(bool& target) { flag("--json", "Print the result as one JSON object", target); }

void Command::option(std::string names, std::string placeholder, std::string help, Setter set) {
  parameters.push_back({Parameter::Kind::option, std::move(names), std::move(placeholder), std::move(help),
                        group, std::move(set)});
}

void Command::option(std::string names, std::string placeholder, std::string help, std::string& target) {
  option(std::move(names), std::move(placeholder), std::move(help),
         [&target](const std::string& text) { target = text; });
}

void Command::count(std::string names, std::string help, std::int64_t& target, std::int64_t least) {
  option(std::move(names), "N", std::move(help),
         [&target, least](const std::string& text) { target = parse_count(text, least); });
}

void Command::count(std::string names, std::string help, std::optional<std::int64_t>& target,
                    std::int64_t least) {
  option(std::move(names), "N", std::move(help),
         [&target, least](const std::string& text) { target = parse_count(text, least); });
}

}  // namespace pram::cli
