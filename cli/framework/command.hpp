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

struct Parameter {
  enum class Kind : std::uint8_t { flag, option, argument, arguments };
  Kind kind;
  std::string names;        // "-o,--output", or "PROGRAM" for an argument
  std::string placeholder;  // "FILE"
  std::string help;
  std::string group;
  Setter set;
  bool required = false;
};

struct Command {
  std::string name, about;
  std::string examples;           // lines that end its --help
  std::function<int()> action;    // returns the exit code; a command without one needs a subcommand
  std::string group = "Options";  // the heading, in --help, of the options that are added next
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

  std::vector<std::shared_ptr<void>> states;
};

}  // namespace pram::cli
