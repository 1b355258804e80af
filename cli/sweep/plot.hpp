// Draws charts with characters.
#pragma once

#include <string>
#include <vector>

#include "viz/pages/pages.hpp"

namespace pram::cli {

// The charts side by side if `width` allows, over one legend. Empty if there are too few points for a curve.
std::string plot(const std::vector<viz::Chart>& charts, std::size_t width);

}  // namespace pram::cli
