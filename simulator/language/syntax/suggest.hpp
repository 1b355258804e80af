#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pram {

// The candidate that `name` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_name(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace pram
