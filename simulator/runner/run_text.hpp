// Puts a run's violations and limits into words.
#pragma once

#include "pram/simulator.hpp"
#include "simulator/machine/faults.hpp"

namespace pram {

Violation explain_breach(const machine::Breach& breach, Model model, const Header& header,
                         const machine::Code& code);

Diagnostic explain_limit(const machine::LimitPassed& passed, const Limits& limits, const machine::Code& code);

}  // namespace pram
