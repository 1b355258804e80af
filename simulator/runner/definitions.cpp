// What a Program tells the tools around it about its procedures and functions.
#include <fmt/format.h>

#include <algorithm>

#include "pram/simulator.hpp"
#include "simulator/language/check/modules.hpp"

namespace pram {
namespace {

// The span of a body leaves out any brackets around it, which may close on a later line.
std::string fn_text(const ast::Fn& fn, const std::string& source) {
  std::size_t end = fn.body.span.end;
  while (true) {
    end = std::min(source.find_first_not_of(") \t\r\n", end), source.size());
    if (source.compare(end, 1, "#") != 0 && source.compare(end, 2, "//") != 0) break;
    end = source.find('\n', end);
  }
  return "fn " + source.substr(fn.span.begin, end - fn.span.begin) + "\n";
}

}  // namespace

bool Program::has_separate_calls() const {
  const auto is_recursive = [](const Definition& definition) { return definition.cycle >= 0; };
  return modules_->has_spawn ||
         std::any_of(modules_->definitions.begin(), modules_->definitions.end(), is_recursive);
}

std::optional<Span> Program::definition(const std::string& name) const {
  const Definition* found = modules_->find(0, name);
  return found ? std::optional(found->span()) : std::nullopt;
}

std::string Program::functions_text() const {
  std::string text;
  for (const ast::Use& use : modules_->main().uses) text += fmt::format("use \"{}\"\n", use.name);
  for (const ast::Fn& fn : modules_->main().fns) text += fn_text(fn, sources().front().text);
  return text;
}

}  // namespace pram
