// Inputs for a run that gives only a size and a seed. docs/library.md lists the kinds.
#pragma once

#include "pram/simulator.hpp"

namespace pram {

// Adds to `options.values` each input that it lacks, shaped by `options.size` and filled as the program's
// `#: generate` notes say. An input's cells depend only on its name, shape and kind and on the seed, on every
// platform.
//
// Unless the result's status is `ok`, its errors say what was wrong and `options` is unchanged: `invalid` for
// a wrong program or note, or a size that nothing decides, and `limit` for more cells than Limits::cells.
Result generate_inputs(const Program& program, Options& options);

}  // namespace pram
