#include "simulator/language/compiler/refusal.hpp"

#include "simulator/language/syntax/suggest.hpp"

namespace pram::compiler {

std::string suggestion(const std::string& name, const std::vector<std::string>& candidates,
                       std::string otherwise) {
  const std::optional<std::string> closest = closest_name(name, candidates);
  return closest ? "did you mean `" + *closest + "`?" : std::move(otherwise);
}

}  // namespace pram::compiler
