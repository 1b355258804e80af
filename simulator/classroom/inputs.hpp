// Makes the inputs of an exercise's runs. They depend on nothing but the exercise and the key.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "pram/simulator.hpp"
#include "simulator/classroom/exercise.hpp"

namespace pram::classroom {

struct CaseKey {
  std::size_t trial = 0;
  std::int64_t size = 0;
  std::size_t op = 0;  // a position in Exercise::operators
  int repeat = 0;      // each has other random values; in the first, "any" processors means all

  bool operator<(const CaseKey& other) const {
    return std::tie(trial, size, op, repeat) < std::tie(other.trial, other.size, other.op, other.repeat);
  }
};

// How many different inputs are worth trying at one size.
int repeats(const Trial& trial, std::int64_t size);

// The starter's header says what the inputs are. Throws ExerciseError.
Options make_inputs(const Exercise& exercise, const Program& starter, const CaseKey& key);

const Header::Name* find_name(const std::vector<Header::Name>& names, const std::string& name);

// Leaves out the values that the program does not declare.
Options fitted_to(const Program& program, Options options);

// The processors that start.
std::vector<std::int64_t> present_processors(const Options& options);

// A result's first few errors, or else its first violation, as the terminal shows them.
std::string fault_text(const Result& result, const Program& program);

}  // namespace pram::classroom
