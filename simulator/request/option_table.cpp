#include "simulator/request/option_table.hpp"

#include <fmt/format.h>

#include <array>

#include "simulator/inputs/data/text.hpp"
#include "simulator/inputs/option_text.hpp"

namespace pram::request {
namespace {

using namespace inputs;
using Group = OptionEntry::Group;
using Text = const std::string&;

void add_setting(Request& request, Text assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw std::invalid_argument(quoted(assignment) + " is not NAME=VALUE, such as A=3,1,7 or A=@FILE");
  }
  request.settings[std::string(trim(assignment.substr(0, equals)))] = assignment.substr(equals + 1);
}

void add_failures(Request& request, Text text) {
  for (const Failure& failure : parse_failures(text)) request.options.failures.push_back(failure);
}

constexpr auto kOptions = std::to_array<OptionEntry>({
    {Group::size, "-n", "N", "Generate the inputs that are not set, at this size: 4096, 1e6 or 2^20",
     [](Request& r, Text text) { r.options.size = parse_count(text); }},
    {Group::size, "-P", "N", "The number of processors",
     [](Request& r, Text text) { r.options.processors = parse_count(text, 1); }},

    {Group::input, "--set", "NAME=VALUE",
     "An input or parameter: k=5, A=3,1,7, M=[[1,2],[3,4]], A=@FILE, A=@FILE:COLUMN, or A=@- for standard "
     "input",
     add_setting},
    {Group::input, "--seed", "N", "Decides generated inputs, random(), garbage, crashes and arbitrary writes",
     [](Request& r, Text text) { r.seed = parse_count(text); }},
    {Group::input, "--op", "OP",
     "What ⊕ is: add (the default), mul, min, max, and, or, xor, affine, matrix, first, last, symbolic, the "
     "name of a fn, or the text of a fn",
     [](Request& r, Text text) { r.op = text; }, operator_names},
    {Group::input, "--identity", "VALUE", "The identity of your own operator",
     [](Request& r, Text text) { r.options.identity = text; }},
    {Group::input, "--unchecked-op", "", "Run your own operator even if it is not associative",
     [](Request& r, Text) { r.unchecked_op = true; }},

    {Group::machine, "--model", "MODEL",
     "Overrides the program's: EREW, CREW, CRCW-common, -arbitrary, -priority, -sum, -min or -max",
     [](Request& r, Text text) { r.options.model = parse_model_name(text); }, model_names},
    {Group::machine, "--memory", "zero|garbage", "What a cell holds until it is written",
     [](Request& r, Text text) {
       r.options.garbage = parse_choice(text, {"zero", "garbage"}) == 1;
     }},
    {Group::machine, "--present", "LIST", "The processors that are present, such as 3,4,5 or 0..3,7",
     [](Request& r, Text text) { r.options.present = parse_present(text); }},
    {Group::machine, "--fail", "P@STEP", "Processor P takes no step from STEP on; may repeat", add_failures},
    {Group::machine, "--adversary", "KIND[:CHANCE]",
     "Seeded crashes, with that chance a step (0.05): rate (each processor), leaders (the lowest survivor) "
     "or "
     "half (of the survivors)",
     [](Request& r, Text text) { r.options.adversary = parse_adversary(text); }},
    {Group::machine, "--cost-model", "NAME",
     "pram (the default), scan (a library scan is one step) or fork-join (a parfor of m adds lg m to the "
     "span)",
     [](Request& r, Text text) { r.options.cost_model = parse_cost_model(text); }, cost_model_names},
    {Group::machine, "--keep-going", "", "Collect violations and run on",
     [](Request& r, Text) { r.options.keep_going = true; }},
});

const OptionEntry& find_option(const std::string& name) {
  for (const OptionEntry& entry : kOptions) {
    if (entry.name == name) return entry;
  }
  refuse("option", {}, quoted(name) + " is not an option of a run");
}

std::vector<std::string> shell_words(const std::string& line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : line) {
    const bool is_gap = !quote && is_blank(c);
    if (!is_gap && !in_word) words.emplace_back();
    in_word = !is_gap;
    if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
    } else if (in_word) {
      words.back() += c;
    }
  }
  if (quote) refuse("option", {}, "a quote is never closed");
  return words;
}

}  // namespace

std::span<const OptionEntry> option_table() { return kOptions; }

void set_option(Request& request, const std::string& name, const std::string& text) {
  try {
    find_option(name).set(request, text);
  } catch (const std::invalid_argument& fault) {
    refuse("option", {}, fmt::format("{}: {}", name, fault.what()));
  }
}

void set_options(Request& request, const std::string& line) {
  const std::vector<std::string> words = shell_words(line);
  for (std::size_t k = 0; k < words.size(); ++k) {
    const std::size_t equals = words[k].find('=');
    const std::string name = words[k].substr(0, equals);
    if (find_option(name).placeholder.empty() || equals != std::string::npos) {
      set_option(request, name, words[k].substr(equals + 1));
    } else if (++k < words.size()) {
      set_option(request, name, words[k]);
    } else {
      refuse("option", {}, name + " needs a value");
    }
  }
}

}  // namespace pram::request
