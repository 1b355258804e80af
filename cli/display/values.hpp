#pragma once

#include <string>

#include "pram/simulator.hpp"

namespace pram::cli {

// A run's inputs, and its outputs under them. Long arrays are shortened.
std::string values_text(const Header& header, const Options& options, const std::vector<Output>& outputs);

}  // namespace pram::cli
