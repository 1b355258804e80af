#include "cli/explain/lessons.hpp"

#include <sstream>

#include "programs/embedded.hpp"

namespace pram {
std::span<const EmbeddedFile> lesson_files();
}

namespace pram::cli {
namespace {

Passage passage_from(const std::string& first_line) {
  const std::string command = first_line.substr(first_line.find(' ') + 1);
  if (first_line.starts_with("wrong: ")) return {Passage::Kind::wrong, command};
  if (first_line.starts_with("right: ")) return {Passage::Kind::right, command};
  return {.lines = {first_line}};
}

Lesson read_lesson(const EmbeddedFile& file) {
  constexpr std::size_t kProgramIndent = 4;
  std::istringstream text{std::string(file.text)};
  Lesson lesson{std::string(file.name.substr(0, file.name.find('.')))};
  std::getline(text, lesson.title);
  for (std::string line; std::getline(text >> std::ws, line);) {
    Passage& passage = lesson.passages.emplace_back(passage_from(line));
    while (std::getline(text, line) && !line.empty()) {
      passage.lines.push_back(passage.kind == Passage::Kind::prose ? line : line.substr(kProgramIndent));
    }
  }
  return lesson;
}

}  // namespace

std::vector<Lesson> lessons() {
  std::vector<Lesson> all;
  for (const EmbeddedFile& file : lesson_files()) all.push_back(read_lesson(file));
  return all;
}

}  // namespace pram::cli
