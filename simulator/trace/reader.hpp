// Checks a stored trace before the viewer, which trusts what it is given, replays it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "pram/result.hpp"

namespace pram::trace {

// A browser needs about ten times a trace's size in memory.
inline constexpr std::size_t kMostTraceBytes = std::size_t{128} << 20;
// A trace nests 8 deep, and then as deep as its tuples.
inline constexpr int kMostTraceNesting = 256;
// A range of a few bytes can stand for any number of processors or accesses.
inline constexpr std::int64_t kMostTraceItems = 200'000'000;

// The message is for the user, and reads on from the file's name: "is cut short ...".
struct BadTrace : std::runtime_error {
  BadTrace(Status status, const std::string& message) : std::runtime_error(message), status(status) {}
  Status status;  // `invalid` or `limit`
};

// Returns the JSON within `text`, which is all of it but a byte-order mark. Throws BadTrace.
std::string_view check_trace(std::string_view text);

}  // namespace pram::trace
