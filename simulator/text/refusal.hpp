// How every layer gives up on what a user wrote: a statement, an option, an input or a file.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pram/result.hpp"

namespace pram {

struct Refusal {
  Diagnostic diagnostic;
};

// Where there is no place in a program to show, the span is {}. The code "limit" is for what passes a stated
// limit, and has an exit code of its own.
[[noreturn]] inline void refuse(std::string code, Span span, std::string message, std::string help = {},
                                std::vector<Label> background = {}) {
  if (span.line != 0) background.insert(background.begin(), {span, ""});
  throw Refusal{{.code = std::move(code),
                 .message = std::move(message),
                 .labels = std::move(background),
                 .help = std::move(help)}};
}

inline Status status_of(const Refusal& refusal) {
  return refusal.diagnostic.code == "limit" ? Status::limit : Status::invalid;
}

}  // namespace pram
