// What can be said about an answer from its text alone.
#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "pram/simulator.hpp"
#include "simulator/classroom/exercise.hpp"
#include "simulator/classroom/outputs.hpp"

namespace pram::classroom {

// Its `use` lines find the library programs that the exercise allows, and nothing else.
Program parse_answer(const Exercise& exercise, const Source& answer);

// Syntax errors, or inputs and outputs other than the starter's.
std::optional<Fault> admission_fault(const Program& answer, const Header& asked);

struct Outline {
  std::int64_t statements = 0;
  std::set<std::int64_t> numbers;  // a program's behaviour is likeliest to change at these sizes
};

Outline outline_of(const Program& answer);

}  // namespace pram::classroom
