// Messages are data, so that the terminal, the JSON result and the editor show the same thing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pram {

struct Source {
  std::string name;  // as messages show it, such as "scan.pram"
  std::string text;
  bool is_library = false;  // it comes with the command, so its fns need no test
};

// The bytes [begin, end) of one source. A `line` of 0 means that there is no place to show.
struct Span {
  int file = 0;  // an index into Program::sources(); 0 is the program itself
  int line = 0;
  std::uint32_t begin = 0, end = 0;
};

struct Label {
  Span span;
  std::string text;
};

struct Diagnostic {
  std::string code;  // stable, such as "concurrent-read"; `pram explain` has a lesson for each
  std::string message;
  std::vector<Label> labels;  // the first marks the fault; the others give background
  std::string moment;         // such as "step 4, cycle 2"
  std::vector<std::string> notes;
  std::string help;
  // Ways out that an exercise may close, so they stand apart from `help` and `message`.
  std::string library;  // a library program that does what `help` advises
  std::string escape;   // one that changes the rules: "run with --model CREW", "--max-work raises it"

  // The line to report: that of the first label in the program's own file, or 0.
  int line() const {
    for (const Label& label : labels) {
      if (label.span.file == 0) return label.span.line;
    }
    return 0;
  }
};

// The message and the help as a user reads them, with the library program and the escape joined on.
std::string full_message(const Diagnostic& diagnostic);
std::string full_help(const Diagnostic& diagnostic);

// The message with its source lines marked, ending in a newline. `colour` adds ANSI codes.
std::string render(const Diagnostic& diagnostic, const std::vector<Source>& sources, bool colour = false);

}  // namespace pram
