#pragma once

#include <iosfwd>

#include "cli/native/native.hpp"
#include "pram/simulator.hpp"

namespace pram::cli {

// The result of `pram run --json`. `native` is null if the real kernel was not asked for.
void write_run_json(std::ostream& out, const Program& program, const Result& result,
                    const native::Report* native, bool with_outputs);

}  // namespace pram::cli
