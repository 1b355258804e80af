// Puts a fault into words: one that a run meets, or that the header meets in folding its constants.
#pragma once

#include "simulator/language/check/modules.hpp"
#include "simulator/machine/faults.hpp"

namespace pram {

Diagnostic explain_fault(const machine::Fault& fault, const machine::Code& code, const Modules& modules);

// The place marked with `text`, then the fn that it is in and the call that led to it.
std::vector<Label> labels_of(const machine::Place& place, std::string text);

}  // namespace pram
