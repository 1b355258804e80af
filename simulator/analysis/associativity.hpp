// Tests a user's operator for the laws that scans rely on.
#pragma once

#include <optional>

#include "pram/simulator.hpp"

namespace pram {

// Looks for a counter-example to associativity (code "not-associative"), in a fn that `options.op` gives and
// in each that the program hands to a scan; and to `options.identity` being an identity ("not-identity"). The
// operands come from the inputs in `options.values`, so call this once they are generated. `loader` is the
// one that `program` was made with.
//
// Gives nothing, at no cost, where there is nothing of the user's to test. An operator that does not compile
// gives nothing too: the run itself reports that.
std::optional<Diagnostic> check_operator(const Program& program, const Options& options,
                                         const Loader& loader);

}  // namespace pram
