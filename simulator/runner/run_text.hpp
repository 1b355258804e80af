// Puts a run's violations and limits into words.
#pragma once

#include "pram/simulator.hpp"
#include "simulator/machine/faults.hpp"

namespace pram {

Violation explain_violation(const machine::RawViolation& found, Model model, const machine::Code& code);
void explain_race(const machine::RawViolation& found, const machine::Code& code, Violation& violation);

Diagnostic explain_limit(const machine::LimitPassed& passed, const Limits& limits, const machine::Code& code);

}  // namespace pram
