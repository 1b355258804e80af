// A sweep's curves, which the terminal and the page both draw.
#pragma once

#include <vector>

#include "cli/sweep/study.hpp"
#include "viz/pages/pages.hpp"

namespace pram::cli {

// The two that matter most come first.
std::vector<viz::Chart> charts(const Study& study);

}  // namespace pram::cli
