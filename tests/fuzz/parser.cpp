// Any text is parsed or refused, and each error marks a place in it and can be shown.
#include "simulator/language/syntax/parser.hpp"

#include "tests/fuzz/fuzz.hpp"

void pram::fuzz::try_input(std::string_view bytes) {
  const std::vector<Source> sources{{"fuzz.pram", std::string(bytes)}};
  std::vector<Diagnostic> errors;
  parse(bytes, 0, errors);
  for (const Diagnostic& error : errors) {
    require(!error.code.empty() && !error.message.empty() && error.line() > 0,
            "an error says what and where");
    for (const Label& label : error.labels) {
      require(label.span.begin <= label.span.end && label.span.end <= bytes.size(),
              "a mark lies in the text");
    }
    require(render(error, sources).find('\x1b') == std::string::npos,
            "a message cannot command the terminal");
  }
}
