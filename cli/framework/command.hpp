// What a subcommand accepts and does, as plain data. Only parser.cpp knows CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/inputs/option_text.hpp"

namespace pram::cli {

using inputs::parse_choice;
using inputs::parse_count;
using inputs::split;

// Receives an option's text. To refuse it, throw std::invalid_argument; the option's name is added for you.
using Setter = std::function<void(const std::string&)>;

// Lists the words that the shell offers for a value.
using Suggester = std::function<std::vector<std::string>()>;

template <class Items, class Member>
std::vector<std::string> names_of(const Items& items, Member name) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.*name);
  return names;
}

struct Parameter {
  enum class Kind : std::uint8_t { flag, option, argument, arguments };
  Kind kind;
  std::string names;        // "-o,--output", or "PROGRAM" for an argument
  std::string placeholder;  // "FILE"
  std::string help;
  std::string group;
  Setter set;
  bool required = false;
  Suggester suggest;

  bool is_argument() const { return kind == Kind::argument || kind == Kind::arguments; }
};

struct Command {
  std::string name, about;
  std::string examples;           // lines that end its --help
  std::function<int()> action;    // returns the exit code; a command without one needs a subcommand
  std::string group = "Options";  // the heading, in --help, of the options that are added next
  bool hidden = false;            // it serves other programs, so --help and the manual leave it out
  std::vector<Parameter> parameters;
  std::list<Command> subcommands;

  Command& subcommand(std::string name, std::string about);

  // A place for the parsed options, which lives as long as the command.
  template <class T>
  T& state() {
    auto held = std::make_shared<T>();
    states.push_back(held);
    return *held;
  }

  void argument(std::string name, std::string help, std::string& target, bool required = true);
  void arguments(std::string name, std::string help, std::vector<std::string>& target, bool required = true);
  void flag(std::string names, std::string help, bool& target);
  void json_flag(bool& target);

  // Any option may repeat: `set` is called for each value, so the last one wins unless `set` collects them.
  void option(std::string names, std::string placeholder, std::string help, Setter set);
  void option(std::string names, std::string placeholder, std::string help, std::string& target);
  void count(std::string names, std::string help, std::int64_t& target, std::int64_t least = 0);
  void count(std::string names, std::string help, std::optional<std::int64_t>& target,
             std::int64_t least = 0);

  // For the argument or option that was added last. A placeholder such as "zero|garbage" needs none.
  void suggest(Suggester words) { parameters.back().suggest = std::move(words); }

  std::vector<std::shared_ptr<void>> states;
};

}  // namespace pram::cli
