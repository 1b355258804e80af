// The parts of what `pram run` prints. Each ends in a newline, or is empty.
#pragma once

#include <string>

#include "cli/native/native.hpp"
#include "pram/simulator.hpp"

namespace pram::cli {

std::string title_text(const Program& program, const Options& options, const Result& result);
std::string costs_text(const Result& result);  // by phase
std::string lines_text(const Program& program, const Result& result);
std::string facts_text(const Program& program, const Options& options, const Result& result,
                       const native::Report& native);

}  // namespace pram::cli
