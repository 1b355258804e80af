// pram explain: the lesson behind a message's code.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/explain/lessons.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/suggest.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

struct ExplainArguments {
  std::string code;
  bool json = false;
};

std::string joined(const std::vector<std::string>& lines, std::string_view indent = "") {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}{}\n", indent, line);
  return text;
}

std::string passage_text(const Passage& passage) {
  if (passage.kind == Passage::Kind::prose) return joined(passage.lines);
  const std::string heading = passage.kind == Passage::Kind::wrong ? paint(Style::red, "This goes wrong:")
                                                                   : paint(Style::green, "This works:");
  return fmt::format("{}\n{}    {}\n", heading, joined(passage.lines, "    "),
                     paint(Style::dim, fmt::format("$ {}", passage.command)));
}

Json passage_json(const Passage& passage) {
  if (passage.kind == Passage::Kind::prose) return {{"kind", "prose"}, {"text", joined(passage.lines)}};
  return {{"kind", passage.kind == Passage::Kind::wrong ? "wrong" : "right"},
          {"command", passage.command},
          {"program", joined(passage.lines)}};
}

void print_lesson(const Lesson& lesson, bool as_json) {
  std::string text = paint(Style::bold, fmt::format("{}: {}", lesson.code, lesson.title)) + "\n";
  Json json{{"status", "ok"}, {"code", lesson.code}, {"title", lesson.title}};
  for (const Passage& passage : lesson.passages) {
    text += fmt::format("\n{}", passage_text(passage));
    json["passages"].push_back(passage_json(passage));
  }
  fmt::print("{}", as_json ? dump(json) + "\n" : text);
}

void print_codes(bool as_json) {
  Table table("ll");
  Json json{{"status", "ok"}};
  for (const Lesson& lesson : lessons()) {
    table.add({paint(Style::cyan, lesson.code), lesson.title});
    json["lessons"].push_back({{"code", lesson.code}, {"title", lesson.title}});
  }
  fmt::print("{}\n", as_json ? dump(json) : table.text() + "\n`pram explain CODE` gives the lesson.");
}

// The code may be pasted with what surrounds it in a message: error[overflow]:
std::string bare_code(const std::string& written) {
  const std::string rest = written.substr(written.find('[') + 1);
  return syntax::lower_case(rest.substr(0, rest.find(']')));
}

Lesson find_lesson(const std::string& code) {
  std::vector<std::string> codes;
  for (Lesson& lesson : lessons()) {
    if (lesson.code == code) return std::move(lesson);
    codes.push_back(lesson.code);
  }
  const std::optional<std::string> closest = closest_name(code, codes);
  refuse("option", {}, fmt::format("no message has the code `{}`", code),
         closest ? fmt::format("did you mean `{}`?", *closest) : "`pram explain` lists the codes");
}

int explain(const ExplainArguments& arguments) {
  if (arguments.code.empty()) {
    print_codes(arguments.json);
  } else {
    print_lesson(find_lesson(bare_code(arguments.code)), arguments.json);
  }
  return 0;
}

}  // namespace

void add_explain(Command& pram) {
  Command& command = pram.subcommand("explain", "Give the lesson behind a message");
  auto& arguments = command.state<ExplainArguments>();
  command.argument("CODE", "The word in error[...]; without one, all are listed", arguments.code, false);
  command.suggest([] { return names_of(lessons(), &Lesson::code); });
  command.json_flag(arguments.json);
  command.examples = "  pram explain concurrent-read\n  pram explain\n";
  command.action = [&arguments] { return explain(arguments); };
}

}  // namespace pram::cli
