#pragma once

#include <string>

#include "simulator/trace/capture.hpp"

namespace pram::trace {

// lg n steps, of nearly n processors each.
inline constexpr const char* kDoublingScan = R"(input A[n]
output A
phase "scan":
  for d in 0 .. ceil(lg n) - 1:
    parfor i in 2^d .. n - 1:
      A[i] := A[i - 2^d] + A[i]
)";

inline Capture record(const std::string& text, std::vector<std::int64_t> cells,
                      const Settings& settings = {}) {
  Options options;
  options.values["A"] = Data::integers(std::move(cells));
  return capture(Program({"test.pram", text}), options, settings);
}

}  // namespace pram::trace
