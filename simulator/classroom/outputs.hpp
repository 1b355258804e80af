// Judges the outputs of one run: against the right ones, or by an exercise's check.pram.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pram/simulator.hpp"

namespace pram::classroom {

struct Fault {
  std::string summary, details;
};

// Where an array starts is the answer's own choice. A cell that the reference never wrote may hold anything.
std::optional<Fault> compare_outputs(const std::vector<Output>& expected, const std::vector<Output>& actual);

// Throws ExerciseError if the judge asks for an input that it will not be given.
void require_judge_fits(const Program& judge, const Header& asked);

// `asked` is the starter's header, and `options` are those of the run that gave `result`.
std::optional<Fault> ask_judge(const Program& judge, const Header& asked, const Options& options,
                               const Result& result);

}  // namespace pram::classroom
