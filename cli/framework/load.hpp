// Finding a program: in a file, or in the library.
#pragma once

#include <string>

#include "pram/simulator.hpp"

namespace pram::cli {

// The text of a file, or else of the library program of that name. Throws Refusal if there is neither.
Source load_source(const std::string& path_or_name);

// Finds `use NAME` in a file beside its user first, and then in the library.
Loader file_loader();

// Syntax errors are left in errors().
Program parse_program(const std::string& path_or_name);

// The same, but throws FailedRun for syntax errors.
Program load_program(const std::string& path_or_name);

}  // namespace pram::cli
