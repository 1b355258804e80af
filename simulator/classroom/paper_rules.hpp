// The rules at the head of a question paper. A student has nothing else, so they must settle every answer.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "pram/simulator.hpp"

namespace pram::classroom {

// A paper leaves out those that none of its questions needs.
enum class Rule : std::uint8_t { calls, separate_calls, swap, processors, garbage, winners };

// `names_model` says that the question tells the student the run's model.
std::set<Rule> rules_for(const Program& program, bool names_model);

// In Markdown: the rules that every program needs, and then `further`.
std::string rules_text(const std::set<Rule>& further);

}  // namespace pram::classroom
