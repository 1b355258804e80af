// Values as JSON text. These build no tree, so an array of any size costs only its text.
#pragma once

#include <iosfwd>
#include <string>

#include "pram/value.hpp"

namespace pram {

// Garbage is null, infinity "inf" or "-inf", a tuple a list, and a symbol a string such as "a0..a3".
void append_json(std::string& text, const Value& value);

// A scalar, a list, or a list of rows.
void write_json(std::ostream& out, const Data& data);

}  // namespace pram
