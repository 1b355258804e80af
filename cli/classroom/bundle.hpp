// The forms in which an exercise is handed on.
#pragma once

#include <string>

#include "simulator/classroom/exercise.hpp"

namespace pram::cli {

// The files with which students can check their own answers: all but the solution and the example answers.
// Throws Refusal if the solution is the only thing that says what is right.
classroom::Files student_files(const classroom::Exercise& exercise);

// A ZIP archive for Gradescope. It holds this very command and its libraries, so that the service installs
// nothing and gives the marks that this machine gives.
std::string gradescope_bundle(const classroom::Exercise& exercise);

}  // namespace pram::cli
