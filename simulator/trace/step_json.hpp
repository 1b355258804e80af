// The parts of a trace that describe memory and accesses. trace.schema.json gives their shapes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simulator/trace/json_stream.hpp"

namespace pram::trace {

// Writes at(0) ... at(count - 1). Most long lists in a trace are evenly spaced, and shrink to three numbers.
template <class At>
void write_sequence(JsonStream& out, std::size_t count, At at) {
  constexpr std::size_t kShortestRange = 17;
  bool even = count >= kShortestRange;
  const std::int64_t stride = even ? at(1) - at(0) : 0;
  for (std::size_t k = 2; even && k < count; ++k) even = at(k) - at(k - 1) == stride;
  if (even) {
    out.open('{').key("from").integer(at(0)).key("by").integer(stride);
    out.key("count").integer(static_cast<std::int64_t>(count)).close('}');
    return;
  }
  out.open('[');
  for (std::size_t k = 0; k < count; ++k) out.integer(at(k));
  out.close(']');
}

inline void write_sequence(JsonStream& out, const std::vector<std::int64_t>& numbers) {
  write_sequence(out, numbers.size(), [&](std::size_t k) { return numbers[k]; });
}

void write_span(JsonStream& out, const Span& span);
void write_cells(JsonStream& out, const std::vector<Cell>& cells);
void write_race(JsonStream& out, const Race& race);
void write_contents(JsonStream& out, const Data& data, bool with_values);
void write_store(JsonStream& out, const Store& store, bool with_values);
void write_batch(JsonStream& out, const Batch& batch);

}  // namespace pram::trace
