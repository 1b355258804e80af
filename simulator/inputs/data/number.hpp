// One number, from its text.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "pram/value.hpp"

namespace pram::inputs {

struct Number {
  Word bits = 0;
  bool is_real = false;

  static Number of_real(double real) {
    Number number{0, true};
    std::memcpy(&number.bits, &real, sizeof real);
    return number;
  }
  double real() const {
    auto real = static_cast<double>(bits);
    if (is_real) std::memcpy(&real, &bits, sizeof real);
    return real;
  }
};

// Integers, reals, inf, nil, true and false. Gives nothing for other text, or a number that would lose
// digits.
std::optional<Number> parse_number(std::string_view text);

// Whether the text is what programs write for a missing value, such as NaN or #N/A.
bool is_missing_mark(std::string_view text);

// The cause, for a message, where parse_number() gave nothing.
std::string why_not_a_number(std::string_view text);

}  // namespace pram::inputs
