// An exercise's bounds are in terms of its own size, as in "P log P".
#pragma once

#include <optional>
#include <string>

#include "simulator/analysis/growth.hpp"

namespace pram::classroom {

std::optional<Growth> parse_bound(std::string text, const std::string& size);
std::string bound_text(const Growth& growth, const std::string& size);

}  // namespace pram::classroom
