// Tests a user's operator for the laws that scans rely on.
#pragma once

#include <optional>

#include "pram/simulator.hpp"

namespace pram {

// Looks for a counter-example to associativity (code "not-associative") and, if `options.identity` is given,
// to its being an identity ("not-identity"). The operands come from the inputs in `options.values`, so call
// this once they are generated. `loader` is the one that `program` was made with.
//
// Gives nothing, at no cost, for a built-in operator. An operator that does not compile gives nothing too:
// the run itself reports that.
std::optional<Diagnostic> check_operator(const Program& program, const Options& options,
                                         const Loader& loader);

}  // namespace pram
