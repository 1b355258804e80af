// Inputs for a run that gives only a size and a seed. docs/library.md lists the kinds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pram/simulator.hpp"

namespace pram {

// What fills an input that no note describes. Digits are easy to follow by eye. But ten values are no average
// case for a sort or a search, so keys range from 0 to n - 1.
enum class Unnoted : std::uint8_t { digits, keys };

// The inputs that `options` does not set and no note describes.
std::vector<std::string> unnoted_inputs(const Program& program, const Options& options);

// Adds to `options.values` each input that it lacks, shaped by `options.size` and filled as the program's
// `#: generate` notes say. An input's cells depend only on its name, shape and kind and on the seed, on every
// platform.
//
// Unless the result's status is `ok`, its errors say what was wrong and `options` is unchanged: `invalid` for
// a wrong program or note, or a size that nothing decides, and `limit` for more cells than Limits::cells.
Result generate_inputs(const Program& program, Options& options, Unnoted unnoted = Unnoted::digits);

}  // namespace pram
