// The kinds of input that `#: generate NAME KIND ...` can ask for.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pram/value.hpp"

namespace pram {

struct GenerateRequest {
  std::size_t cells = 0;
  std::size_t row_length = 1;
  std::int64_t first_index = 0;
  int operand_width = 1;
  std::string op;
  std::vector<std::int64_t> numbers;  // the note's arguments
  std::string letters;                // or the rest of its line, for a kind that takes letters
  std::uint64_t run_seed = 0;         // shared by all inputs, for two that describe one structure
  std::uint64_t seed = 0;             // this input's own
};

struct GenerateKind {
  std::string_view name;
  std::string_view usage;  // its arguments, as the manual writes them
  std::size_t fewest_numbers, most_numbers;
  bool takes_letters;
  // Leaves the bounds to the caller. Throws std::invalid_argument, with a message for the user, for
  // arguments that allow no value.
  Data (*make)(const GenerateRequest&);
};

std::span<const GenerateKind> generate_kinds();

}  // namespace pram
