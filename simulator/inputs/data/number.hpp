// One number, from its text.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "pram/value.hpp"

namespace pram::inputs {

// What the user has said that a file's decimal mark is. The other mark may then group thousands.
enum class Decimal : std::uint8_t { unsaid, point, comma };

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
std::optional<Number> parse_number(std::string_view text, Decimal decimal);

// Whether the text is a whole number with this mark between its thousands, as 12.000 is and 0.125 is not.
bool groups_thousands(std::string_view text, char mark);

// Whether the text is a value, or a damaged or missing one such as 3x, $5 or n/a.
bool resembles_value(std::string_view field);

// The cause, for a message, where parse_number() gave nothing.
std::string why_not_a_number(std::string_view text);

}  // namespace pram::inputs
