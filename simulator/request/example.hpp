// A program's `#: example OPTIONS` note, which lets it run with no options at all.
#pragma once

#include "simulator/request/request.hpp"

namespace pram::request {

// Fills in from the example whatever the user has left open. Once the user gives an array or a size, the
// example plays no part. Throws Refusal for a wrong note.
void complete_from_example(const Program& program, Request& request);

}  // namespace pram::request
