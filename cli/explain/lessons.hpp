// The lesson for each diagnostic code, from lessons/CODE.txt.
//
// A lesson's first line is its title, and blank lines part its passages. A passage that starts with `wrong: `
// or `right: ` is an example: a command, and below it, indented, the example.pram that the command runs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pram::cli {

struct Passage {
  enum class Kind : std::uint8_t { prose, wrong, right };
  Kind kind = Kind::prose;
  std::string command;
  std::vector<std::string> lines;  // of the prose, or of the program
};

struct Lesson {
  std::string code, title;
  std::vector<Passage> passages;
};

// In the order of their codes.
std::vector<Lesson> lessons();

}  // namespace pram::cli
