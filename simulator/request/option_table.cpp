#include "simulator/request/option_table.hpp"

#include <fmt/format.h>

#include <array>

#include "simulator/inputs/data/text.hpp"
#include "simulator/inputs/option_text.hpp"
#include "simulator/report/quoting.hpp"

namespace pram::request {
namespace {

using namespace inputs;
using Group = OptionEntry::Group;
using Text = const std::string&;
using Texts = std::vector<std::string>;

void add_setting(Request& request, Text assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw std::invalid_argument(in_backticks(assignment) + " is not NAME=VALUE, such as A=3,1,7 or A=@FILE");
  }
  request.settings[std::string(trim(assignment.substr(0, equals)))] = assignment.substr(equals + 1);
}

void add_failures(Request& request, Text text) {
  for (const Failure& failure : parse_failures(text)) request.options.failures.push_back(failure);
}

Texts setting_texts(const Request& request) {
  Texts texts;
  for (const auto& setting : request.settings) texts.push_back(setting.first + "=" + setting.second);
  return texts;
}

Texts text_if(bool is_given, std::string_view text = "") {
  return is_given ? Texts{std::string(text)} : Texts{};
}

template <class Count>
Texts count_text(const std::optional<Count>& count) {
  return text_if(count.has_value(), std::to_string(count.value_or(0)));
}

template <std::int64_t Limits::*kLimit>
constexpr OptionEntry limit_option(std::string_view name, std::string_view help) {
  return {Group::limit,
          name,
          "N",
          help,
          [](Request& r, Text text) { r.options.limits.*kLimit = parse_count(text, 1); },
          [](const Request& r) { return Texts{std::to_string(r.options.limits.*kLimit)}; }};
}

template <Decimal kMark>
constexpr OptionEntry decimal_option(std::string_view name, std::string_view help) {
  return {Group::input,
          name,
          "",
          help,
          [](Request& r, Text) { r.files.decimal = kMark; },
          [](const Request& r) { return text_if(r.files.decimal == kMark); }};
}

// A request that a program has made, and not a user, has its seed and operator in its `options`.
constexpr auto kOptions = std::to_array<OptionEntry>({
    {Group::size, "-n", "N", "Generate the inputs that are not set, at this size: 4096, 1e6 or 2^20",
     [](Request& r, Text text) { r.options.size = parse_count(text); },
     [](const Request& r) { return count_text(r.options.size); }},
    {Group::size, "-P", "N", "The number of processors",
     [](Request& r, Text text) { r.options.processors = parse_count(text, 1); },
     [](const Request& r) { return count_text(r.options.processors); }},

    {Group::input, "--set", "NAME=VALUE",
     "An input or parameter: k=5, A=3,1,7, M=[[1,2],[3,4]], A=@FILE, A=@FILE:COLUMN, or A=@- for standard "
     "input",
     add_setting, setting_texts},
    {Group::input, "--seed", "N", "Decides generated inputs, random(), garbage, crashes and arbitrary writes",
     [](Request& r, Text text) { r.seed = parse_count(text); },
     [](const Request& r) {
       return text_if(r.seed || r.options.seed != Options{}.seed,
                      std::to_string(r.seed.value_or(r.options.seed)));
     }},
    {Group::input, "--op", "OP",
     "What ⊕ is: add (the default), mul, min, max, and, or, xor, affine, matrix, affine-mod, matrix-mod, "
     "first, last, symbolic, the "
     "name of a fn, or the text of a fn",
     [](Request& r, Text text) { r.op = text; },
     [](const Request& r) {
       return text_if(r.op || r.options.op != Options{}.op, r.op.value_or(r.options.op));
     },
     operator_names},
    {Group::input, "--identity", "VALUE", "The identity of your own operator",
     [](Request& r, Text text) { r.options.identity = text; },
     [](const Request& r) { return text_if(!r.options.identity.empty(), r.options.identity); }},
    {Group::input, "--unchecked-op", "", "Run your own operator even if it is not associative",
     [](Request& r, Text) { r.unchecked_op = true; },
     [](const Request& r) { return text_if(r.unchecked_op); }},
    decimal_option<Decimal::comma>("--decimal-comma", "Data files write 1,5 for 1.5, and 1.200 for 1200"),
    decimal_option<Decimal::point>("--decimal-point",
                                   "Data files write 1.200 for 1.2, and \"1,200\" for 1200"),

    {Group::machine, "--model", "MODEL",
     "Overrides the program's: EREW, CREW, CRCW-common, -arbitrary, -priority, -sum, -min or -max",
     [](Request& r, Text text) { r.options.model = parse_model_name(text); },
     [](const Request& r) { return r.options.model ? text_if(true, to_string(*r.options.model)) : Texts{}; },
     model_names},
    {Group::machine, "--memory", "zero|garbage", "What a cell holds until it is written",
     [](Request& r, Text text) {
       r.options.garbage = parse_choice(text, {"zero", "garbage"}) == 1;
     },
     [](const Request& r) {
       return r.options.garbage ? Texts{*r.options.garbage ? "garbage" : "zero"} : Texts{};
     }},
    {Group::machine, "--present", "LIST", "The processors that are present, such as 3,4,5 or 0..3,7",
     [](Request& r, Text text) { r.options.present = parse_present(text); },
     [](const Request& r) { return r.options.present ? Texts{present_text(*r.options.present)} : Texts{}; }},
    {Group::machine, "--fail", "P@STEP", "Processor P takes no step from STEP on; may repeat", add_failures,
     [](const Request& r) {
       return text_if(!r.options.failures.empty(), failures_text(r.options.failures));
     }},
    {Group::machine, "--adversary", "KIND[:CHANCE]",
     "Seeded crashes, with that chance a step (0.05): rate (each processor), leaders (the lowest survivor) "
     "or half (of the survivors)",
     [](Request& r, Text text) { r.options.adversary = parse_adversary(text); },
     [](const Request& r) { return Texts{adversary_text(r.options.adversary)}; }},
    {Group::machine, "--cost-model", "NAME",
     "pram (the default), scan (a library scan is one step) or fork-join (a parfor of m adds lg m to the "
     "span)",
     [](Request& r, Text text) { r.options.cost_model = parse_cost_model(text); },
     [](const Request& r) { return Texts{cost_model_text(r.options.cost_model)}; }, cost_model_names},
    {Group::machine, "--keep-going", "", "Collect violations and run on",
     [](Request& r, Text) { r.options.keep_going = true; },
     [](const Request& r) { return text_if(r.options.keep_going); }},

    limit_option<&Limits::cells>("--max-cells", "Cells of memory in use at once"),
    limit_option<&Limits::processors>("--max-processors", "Processors at once"),
    limit_option<&Limits::work>("--max-work", "Work in the whole run"),
    limit_option<&Limits::loop_turns>("--max-loop-turns", "Loop turns in the whole run"),
    limit_option<&Limits::call_depth>("--max-call-depth", "Calls inside one another"),
    limit_option<&Limits::live_calls>("--max-live-calls", "Calls that run side by side"),
    {Group::limit, "--max-file-size", "N", "MiB in a data file",
     [](Request& r, Text text) { r.files.mebibytes = parse_count(text, 1); },
     [](const Request& r) { return Texts{std::to_string(r.files.mebibytes)}; }},
});

const OptionEntry& find_option(const std::string& name) {
  for (const OptionEntry& entry : kOptions) {
    if (entry.name == name) return entry;
  }
  refuse("option", {}, in_backticks(name) + " is not an option of a run");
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

std::vector<GivenOption> given_options(const Request& request) {
  std::vector<GivenOption> given;
  for (const OptionEntry& entry : kOptions) {
    const Texts texts = entry.get(request);
    if (texts == entry.get({})) continue;
    for (Text text : texts) given.push_back({&entry, text});
  }
  return given;
}

std::string command_words(const Request& request) {
  std::string words;
  for (const GivenOption& option : given_options(request)) {
    words.append(" ").append(option.entry->name);
    if (!option.entry->placeholder.empty()) words.append(" ").append(shell_word(option.text));
  }
  return words;
}

}  // namespace pram::request
