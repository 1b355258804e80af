// How the compiler gives up on a statement.
#pragma once

#include <string>
#include <vector>

#include "pram/diagnostic.hpp"

namespace pram::compiler {

struct Refusal {
  Diagnostic diagnostic;
};

[[noreturn]] inline void refuse(std::string code, Span span, std::string message, std::string help = {},
                                std::vector<Label> background = {}) {
  if (span.line != 0) background.insert(background.begin(), {span, ""});
  throw Refusal{{.code = std::move(code),
                 .message = std::move(message),
                 .labels = std::move(background),
                 .help = std::move(help)}};
}

// "did you mean `x`?", or `otherwise` if no candidate is close.
std::string suggestion(const std::string& name, const std::vector<std::string>& candidates,
                       std::string otherwise = {});

// "1 cell", "2 cells".
std::string counted(std::int64_t count, const std::string& noun, const std::string& plural = {});

}  // namespace pram::compiler
