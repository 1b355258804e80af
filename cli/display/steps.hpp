#pragma once

#include <cstdio>

#include "pram/simulator.hpp"
#include "simulator/trace/recorder.hpp"

namespace pram::cli {

// Runs the program as far as the window's end, printing the arrays after each step in the window with the
// touched cells marked. Returns whether the run went on past the window.
bool print_steps(const Program& program, const Options& options, trace::Window window, std::FILE* stream);

}  // namespace pram::cli
