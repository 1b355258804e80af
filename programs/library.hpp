// The library of .pram programs, which is compiled in. docs/library.md lists them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pram/simulator.hpp"

namespace pram {

// In alphabetical order, such as "scan" and "three-phase".
std::vector<std::string> library_names();

// The headings that the programs' `#: topic` notes name, in the order of a course.
std::vector<std::string> library_topics();

// The source is named "<library>/scan.pram", so that it is never taken for a user's own scan.pram.
std::optional<Source> library_source(std::string_view name);
bool is_library_source(const Source& source);

// Finds `use NAME` in the library. A user's program looks in `own_files` first; a library program never does,
// so a file beside the user's cannot change what the library means.
Loader library_loader(Loader own_files = {});

}  // namespace pram
