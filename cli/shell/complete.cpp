// pram complete: tells the scripts beside this file what may follow a command line.
//
// The first line is "files" if the shell should offer files as well, and otherwise "words". Each further line
// is a word, and may go on with a tab and its meaning.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"

namespace pram::cli {
namespace {

struct Offer {
  std::vector<std::string> words;
  bool files = false;
};

// How far the finished words have come.
struct Place {
  const Command* command;
  std::size_t arguments = 0;
  const Parameter* open_option = nullptr;  // it still lacks its value
};

const Parameter* option_with_value(const Command& command, const std::string& word) {
  for (const Parameter& parameter : command.parameters) {
    const std::vector<std::string> names = split(parameter.names, ',');
    if (parameter.kind == Parameter::Kind::option && std::count(names.begin(), names.end(), word) != 0) {
      return &parameter;
    }
  }
  return nullptr;
}

Place after(const Place& place, const std::string& word) {
  const Command& command = *place.command;
  if (word.empty()) return place;
  if (place.open_option) return {&command, place.arguments};
  if (word.starts_with('-') && word != "-")
    return {&command, place.arguments, option_with_value(command, word)};
  for (const Command& sub : command.subcommands) {
    if (sub.name == word) return {&sub};
  }
  return {&command, place.arguments + 1};
}

Offer values_of(const Parameter& parameter) {
  if (parameter.suggest) return {parameter.suggest(), parameter.is_argument()};
  if (parameter.placeholder.find('|') != std::string::npos) return {split(parameter.placeholder, '|')};
  return {.files = parameter.placeholder != "N"};
}

Offer options_of(const Command& command) {
  Offer offer{{"--help\tSay what the command takes"}};
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_argument()) continue;
    for (const std::string& name : split(parameter.names, ','))
      offer.words.push_back(name + '\t' + parameter.help);
  }
  return offer;
}

Offer next_argument(const Place& place) {
  std::size_t position = 0;
  for (const Parameter& parameter : place.command->parameters) {
    if (!parameter.is_argument()) continue;
    if (position++ == place.arguments || parameter.kind == Parameter::Kind::arguments)
      return values_of(parameter);
  }
  Offer offer;
  for (const Command& sub : place.command->subcommands) {
    if (!sub.hidden) offer.words.push_back(sub.name + '\t' + sub.about);
  }
  return offer;
}

int print_offer(const Command& pram, const std::string& line) {
  const std::vector<std::string> words = split(line, ' ');
  const std::string& unfinished = words.back();
  Place place{&pram};
  for (std::size_t k = 1; k + 1 < words.size(); ++k) place = after(place, words[k]);
  const Offer offer = place.open_option             ? values_of(*place.open_option)
                      : unfinished.starts_with('-') ? options_of(*place.command)
                                                    : next_argument(place);
  fmt::print("{}\n", offer.files ? "files" : "words");
  for (const std::string& word : offer.words) {
    if (word.starts_with(unfinished)) fmt::print("{}\n", word);
  }
  return 0;
}

}  // namespace

void add_complete(Command& pram) {
  Command& command = pram.subcommand("complete", "List the words that may follow, for a shell");
  command.hidden = true;
  auto& line = command.state<std::string>();
  command.argument("LINE", "The command line, up to the cursor", line);
  command.action = [&pram, &line] { return print_offer(pram, line); };
}

}  // namespace pram::cli
