#include "simulator/request/example.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/request/option_table.hpp"

namespace pram::request {
namespace {

constexpr std::int64_t kGeneratedSize = 8;

Request parse_example(const std::string& text) {
  Request example;
  try {
    set_options(example, text);
    // Running a program that someone sent you must neither fill your memory nor read your files.
    for (const GivenOption& option : given_options(example)) {
      if (option.entry->group == OptionEntry::Group::limit)
        refuse("option", {}, "an example cannot change a limit");
    }
    for (const auto& setting : example.settings) {
      if (names_file(setting.second)) refuse("option", {}, "an example cannot read a file");
    }
  } catch (const Refusal& refusal) {
    refuse("bad-note", {},
           fmt::format("the program's `#: example` note is wrong: {}", refusal.diagnostic.message));
  }
  return example;
}

bool sets(const Request& request, const std::string& name) { return request.settings.count(name) > 0; }

bool gives_data(const Program& program, const Request& user) {
  const auto& inputs = program.header().inputs;
  const auto is_given_array = [&](const Header::Name& input) {
    return input.rank > 0 && sets(user, input.name);
  };
  return user.options.size || sets(user, "n") || std::any_of(inputs.begin(), inputs.end(), is_given_array);
}

// These go together: the example's crashes may name processors that the user's machine lacks.
void take_processors(const Options& example, Request& user) {
  Options& options = user.options;
  if (options.processors || sets(user, "P")) return;
  options.processors = example.processors;
  if (options.present || !options.failures.empty() || options.adversary.kind != Adversary::Kind::none) return;
  options.present = example.present;
  options.failures = example.failures;
  options.adversary = example.adversary;
}

void take_rules(const Request& example, Request& user) {
  Options& options = user.options;
  if (!user.op && options.identity.empty()) options.identity = example.options.identity;
  if (!user.op) user.op = example.op;
  if (!user.seed) user.seed = example.seed;
  if (!options.model) options.model = example.options.model;
  if (!options.garbage) options.garbage = example.options.garbage;
  if (options.cost_model == CostModel::pram) options.cost_model = example.options.cost_model;
  options.keep_going |= example.options.keep_going;
}

int width_under(const Program& program, const Request& request) {
  Options options;
  options.op = request.op.value_or(options.op);
  return program.header().uses_operator ? operand_width(program, options) : 1;
}

// The example's numbers are of no use to an operator on tuples, whose operands are generated instead.
void take_data(const Program& program, Request& example, Request& user) {
  const bool suits_operator =
      user.op == example.op || width_under(program, user) == width_under(program, example);
  user.options.size = suits_operator ? example.options.size : example.options.size.value_or(kGeneratedSize);
  if (suits_operator) user.settings.merge(example.settings);
}

}  // namespace

void complete_from_example(const Program& program, Request& request) {
  const std::string text = note_text(program.header(), "example");
  if (text.empty() || gives_data(program, request)) return;
  Request example = parse_example(text);
  take_processors(example.options, request);
  take_rules(example, request);
  take_data(program, example, request);
}

}  // namespace pram::request
