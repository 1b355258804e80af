#include "cli/framework/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <utility>

#include "cli/framework/help.hpp"
#include "cli/framework/refusal.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::cli {
namespace {

void set_all(const Parameter& parameter, const std::vector<std::string>& values) {
  try {
    for (const std::string& value : values) parameter.set(value);
  } catch (const std::invalid_argument& fault) {
    refuse("option", {}, fmt::format("{}: {}", split(parameter.names, ',').back(), fault.what()));
  }
}

void declare(CLI::App& app, const Parameter& parameter) {
  using Kind = Parameter::Kind;
  if (parameter.kind == Kind::flag) {
    const auto set = [&parameter] { parameter.set(""); };
    app.add_flag_callback(parameter.names, set);
    return;
  }
  const auto set = [&parameter](const CLI::results_t& values) {
    set_all(parameter, values);
    return true;
  };
  CLI::Option* option = app.add_option(parameter.names, set);
  option->required(parameter.required);
  if (parameter.kind == Kind::option) option->take_all();
  if (parameter.kind == Kind::arguments) option->expected(1, -1)->allow_extra_args();
}

void declare(CLI::App& app, const Command& command) {
  app.allow_extras();  // refuse_extras() has better messages
  for (const Parameter& parameter : command.parameters) declare(app, parameter);
  for (const Command& sub : command.subcommands) declare(*app.add_subcommand(sub.name, sub.about), sub);
  if (!command.subcommands.empty()) app.require_subcommand(0, 1);
}

std::string full_name(const CLI::App& app) {
  return (app.get_parent() ? full_name(*app.get_parent()) + " " : "") + app.get_name();
}

std::vector<std::string> known_words(const Command& command) {
  std::vector<std::string> words;
  for (const Command& sub : command.subcommands) {
    if (!sub.hidden) words.push_back(sub.name);
  }
  for (const Parameter& parameter : command.parameters) {
    if (parameter.names.starts_with('-')) words.push_back(split(parameter.names, ',').back());
  }
  return words;
}

void refuse_extras(const CLI::App& app, const Command& command) {
  std::vector<std::string> extras = app.remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  const std::string& word = extras.front();
  const std::string name = full_name(app);
  std::string help = fmt::format("`{} --help` lists what it takes", name);
  if (!word.starts_with('-') && command.subcommands.empty()) {
    refuse("option", {}, fmt::format("`{}` did not expect `{}`", name, word),
           word.find('=') == std::string::npos ? "put a value that holds spaces in quotes; " + help
                                               : "each NAME=VALUE needs a --set before it");
  }
  if (word.ends_with(".pram")) help = fmt::format("to run it, write `pram run {}`", word);
  if (const auto close = closest_name(split(word, '=').front(), known_words(command))) {
    help = fmt::format("did you mean `{}`?", *close);
  }
  refuse("option", {},
         fmt::format("`{}` has no {} `{}`", name, word.starts_with('-') ? "option" : "command", word), help);
}

const Command& chosen(const CLI::App& app, const Command& command) {
  refuse_extras(app, command);
  for (const Command& sub : command.subcommands) {
    if (app.got_subcommand(sub.name)) return chosen(*app.get_subcommand(sub.name), sub);
  }
  if (command.action || command.subcommands.empty()) return command;
  refuse("option", {},
         fmt::format("`{}` needs a command: {}", full_name(app), fmt::join(known_words(command), ", ")));
}

const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands().front());
}

// CLI11 words a missing value as "--model: 1 required  missing".
std::string plain_message(const CLI::ParseError& fault) {
  const std::string message = fault.what();
  return message.ends_with(" missing") ? message.substr(0, message.find(':')) + " needs a value" : message;
}

// A subcommand without examples shows its parent's.
Command innermost(const CLI::App& app, const Command& command) {
  for (Command sub : command.subcommands) {
    if (sub.examples.empty()) sub.examples = command.examples;
    if (app.got_subcommand(sub.name)) return innermost(*app.get_subcommand(sub.name), sub);
  }
  return command;
}

}  // namespace

const Command* parse(const Command& root, std::vector<std::string> words) {
  CLI::App app(root.about, root.name);
  declare(app, root);
  std::reverse(words.begin(), words.end());  // as CLI11 wants them
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print_help(innermost(app, root), full_name(innermost(app)));
    return nullptr;
  } catch (const CLI::ParseError& fault) {
    refuse("option", {}, plain_message(fault),
           fmt::format("`{} --help` lists what it takes", full_name(innermost(app))));
  }
  return &chosen(app, root);
}

}  // namespace pram::cli
