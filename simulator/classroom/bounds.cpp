#include "simulator/classroom/bounds.hpp"

#include <algorithm>

namespace pram::classroom {

// An exponential answer could not be run at the sizes that a check needs.
std::optional<Growth> parse_bound(std::string text, const std::string& size) {
  if (size != "n" && text.find('n') != std::string::npos) return std::nullopt;
  std::replace(text.begin(), text.end(), size.front(), 'n');
  const std::optional<Growth> bound = parse_growth(text);
  return bound == kExponential ? std::nullopt : bound;
}

std::string bound_text(const Growth& growth, const std::string& size) {
  if (growth == kExponential) return "an exponential";
  std::string text = to_string(growth);
  std::replace(text.begin(), text.end(), 'n', size.front());
  return text;
}

}  // namespace pram::classroom
