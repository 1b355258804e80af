// What a schema cannot say: that a trace's parts refer to things that exist, and agree in length.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace pram::trace {

// For a trace that has passed check_shape. Throws a Flaw, or BadTrace for too many items.
void check_consistency(const nlohmann::json& trace);

}  // namespace pram::trace
