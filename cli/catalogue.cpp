// pram list and pram show: the library's programs.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/display/listing.hpp"
#include "cli/framework/load.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "programs/library.hpp"
#include "simulator/inputs/notation.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

struct CatalogueArguments {
  std::string name;
  bool json = false, costs = false;
};

struct CatalogueEntry {
  std::string name;
  Header header;

  std::string note(std::string_view key) const { return note_text(header, key); }
};

Json entry_json(const CatalogueEntry& entry) {
  Json json{{"name", entry.name}, {"model", to_string(entry.header.model)}};
  for (const char* key : {"about", "topic", "work", "span", "kernel", "example"}) {
    if (const std::string text = entry.note(key); !text.empty()) json[key] = text;
  }
  return json;
}

bool mentions(const CatalogueEntry& entry, const std::string& word) {
  const std::string text = fmt::format("{} {} {} {}", entry.name, entry.note("about"), entry.note("topic"),
                                       to_string(entry.header.model));
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return std::search(text.begin(), text.end(), word.begin(), word.end(), same) != text.end();
}

// In the order of a course.
std::vector<CatalogueEntry> find_entries(const std::string& word) {
  std::vector<CatalogueEntry> entries;
  for (const std::string& name : library_names()) {
    CatalogueEntry entry{name, Program(library_source(name).value_or(Source{}), library_loader()).header()};
    if (mentions(entry, word)) entries.push_back(std::move(entry));
  }
  const std::vector<std::string> topics = library_topics();
  const auto place = [&](const CatalogueEntry& entry) {
    return std::find(topics.begin(), topics.end(), entry.note("topic"));
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const auto& a, const auto& b) { return place(a) < place(b); });
  return entries;
}

std::string entries_text(const std::vector<CatalogueEntry>& entries, bool costs) {
  Table table = costs ? Table("llll", {"", "model", "work", "span"}) : Table("ll");
  std::string topic;
  for (const CatalogueEntry& entry : entries) {
    if (entry.note("topic") != topic) {
      if (!topic.empty()) table.add({});
      topic = entry.note("topic");
      table.add({paint(Style::bold, topic)});
    }
    const std::string name = "  " + paint(Style::cyan, entry.name), model(to_string(entry.header.model));
    table.add(costs ? std::vector{name, model, entry.note("work"), entry.note("span")}
                    : std::vector{name, entry.note("about")});
  }
  return table.text();
}

int list(const CatalogueArguments& arguments) {
  const std::vector<CatalogueEntry> entries = find_entries(arguments.name);
  if (arguments.json) {
    Json programs = Json::array();
    for (const CatalogueEntry& entry : entries) programs.push_back(entry_json(entry));
    fmt::print("{}\n", dump({{"status", "ok"}, {"programs", programs}}));
  } else if (entries.empty()) {
    print_note(fmt::format("no program mentions `{}`; `pram list` shows them all", arguments.name));
  } else {
    fmt::print("{}\n`pram show NAME` prints a program, and `pram run NAME` runs its example.\n",
               entries_text(entries, arguments.costs));
  }
  return 0;
}

void print_with_colour(const std::string& text) {
  for (const std::string& line : source_lines(text)) {
    const bool is_comment = line.find_first_not_of(' ') == line.find('#');
    fmt::print("{}\n", paint(is_comment ? Style::green : Style::plain, line));
  }
}

int show(const CatalogueArguments& arguments) {
  // The library comes first, or `pram show scan > scan` would print the file that the shell has just emptied.
  const std::optional<Source> found = library_source(arguments.name);
  const Source source = found ? *found : load_source(arguments.name);
  if (arguments.json) {
    Json json{{"status", "ok"}};
    json.update(entry_json({arguments.name, Program(source, file_loader()).header()}));
    json["source"] = source.text;
    fmt::print("{}\n", dump(json));
  } else if (is_terminal(stdout)) {
    print_with_colour(source.text);
  } else {
    fmt::print("{}", source.text);
  }
  return 0;
}

}  // namespace

void add_list(Command& pram) {
  Command& command = pram.subcommand("list", "List the library's programs");
  auto& arguments = command.state<CatalogueArguments>();
  command.argument("WORD", "Only those whose name, description or model holds it", arguments.name, false);
  command.flag("--costs", "Show each program's model, work and span", arguments.costs);
  command.json_flag(arguments.json);
  command.examples = "  pram list\n  pram list sort --costs\n";
  command.action = [&arguments] { return list(arguments); };
}

void add_show(Command& pram) {
  Command& command = pram.subcommand("show", "Print a library program");
  auto& arguments = command.state<CatalogueArguments>();
  command.argument("NAME", "A name from `pram list`", arguments.name);
  command.suggest(library_names);
  command.json_flag(arguments.json);
  command.examples = "  pram show scan\n  pram show scan > mine.pram    a copy to change\n";
  command.action = [&arguments] { return show(arguments); };
}

}  // namespace pram::cli
