// Programs for the tests: from text, or from the library.
#pragma once

#include <string>

#include "programs/library.hpp"

namespace pram {

inline Program from_text(const std::string& text) { return Program({"test.pram", text}, library_loader()); }

inline Program from_library(const std::string& name) {
  return Program(library_source(name).value_or(Source{name, "no such program"}), library_loader());
}

}  // namespace pram
