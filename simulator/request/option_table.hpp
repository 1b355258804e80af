// The options that decide a run, each declared once: for the command line, a program's example and the
// playground.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/request/request.hpp"

namespace pram::request {

struct OptionEntry {
  enum class Group : std::uint8_t { size, input, machine };
  Group group;
  std::string_view name;
  std::string_view placeholder;  // empty for a flag
  std::string_view help;
  void (*set)(Request& request, const std::string& text);  // throws std::invalid_argument
  std::vector<std::string> (*names)() = nullptr;           // the values that have names
};

std::span<const OptionEntry> option_table();

// Applies one option, such as "--set" and "A=3,1,7". Throws Refusal.
void set_option(Request& request, const std::string& name, const std::string& text);

// Applies a line such as `--set 'Text=a b' -P 4`, which is split into words as a shell would. Throws Refusal.
void set_options(Request& request, const std::string& line);

}  // namespace pram::request
