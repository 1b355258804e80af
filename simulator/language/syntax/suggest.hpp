#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pram {

// The candidate that `name` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_name(std::string_view name, const std::vector<std::string>& candidates);

// "did you mean `x`?", or `otherwise` if no candidate is close.
std::string suggestion(const std::string& name, const std::vector<std::string>& candidates,
                       std::string otherwise = {});

}  // namespace pram
