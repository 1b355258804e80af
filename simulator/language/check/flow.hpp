// The third pass: what is known and what is data at each line, and what a spawned call may still assign
// there. One walk turns each routine into a graph of facts (flow_graph.hpp), which is then solved for each
// combination of known and data arguments that the program calls it with.
#pragma once

#include "simulator/language/check/errors.hpp"
#include "simulator/language/check/program.hpp"

namespace pram::checked {

void analyse_flow(Program& program, Errors& errors);

}  // namespace pram::checked
