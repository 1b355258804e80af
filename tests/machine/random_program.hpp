// Seeded random programs that lean on the machine's short cuts: indices that are lines or only look one to
// one, lanes that part and meet, overflow at one end of a range, and calls side by side.
#pragma once

#include <cstdint>
#include <string>

#include "pram/simulator.hpp"

namespace pram::testing {

struct RandomRun {
  std::string text;
  Options options;
};

RandomRun random_run(std::uint64_t seed);

// Parses the text, with the file that it uses.
Program random_program(const RandomRun& run);

}  // namespace pram::testing
