// The options that decide a run, each declared once: to read the command line, a program's example and the
// playground's fields, and to write the command that repeats a run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/request/request.hpp"

namespace pram::request {

struct OptionEntry {
  enum class Group : std::uint8_t { size, input, machine, limit };
  Group group;
  std::string_view name;
  std::string_view placeholder;  // empty for a flag
  std::string_view help;
  void (*set)(Request& request, const std::string& text);  // throws std::invalid_argument
  // The texts with which `set` gives this request: none if the option is absent, and "" for a flag.
  std::vector<std::string> (*get)(const Request& request);
  std::vector<std::string> (*names)() = nullptr;  // the values that have names
};

std::span<const OptionEntry> option_table();

// Applies one option, such as "--set" and "A=3,1,7". Throws Refusal.
void set_option(Request& request, const std::string& name, const std::string& text);

// Applies a line such as `--set 'Text=a b' -P 4`, which is split into words as a shell would. Throws Refusal.
void set_options(Request& request, const std::string& line);

struct GivenOption {
  const OptionEntry* entry;
  std::string text;
};

// The options that make this request out of a fresh one, in the table's order.
std::vector<GivenOption> given_options(const Request& request);

// The same for a shell, each after a space: ` -P 4 --set 'Text=a b' --keep-going`.
std::string command_words(const Request& request);

}  // namespace pram::request
