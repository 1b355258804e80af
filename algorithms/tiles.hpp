// Any scan on threads, in three phases or by look-back. A kernel says what to do with one tile; this decides
// who does it and when.
//
// Tiles depend on the length alone, and their summaries are always combined from left to right. That is why a
// float result does not depend on the threads or their timing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "algorithms/threads.hpp"

namespace pram::inline kernels::impl {

// The bits of what a run of elements amounts to: a sum; a sum and a flag; a map's offset and factor.
struct Summary {
  std::uint64_t value = 0, extra = 0;
};

struct ScanJob {
  const void* values = nullptr;
  const void* extras = nullptr;  // flags or factors
  void* out = nullptr;
  std::size_t size = 0;
  std::uint64_t modulus = 0;
  bool exclusive = false;
  bool streaming = false;  // write past the cache; set by run_scan
};

// One operator on one element type, for one instruction set.
struct ScanKernel {
  Summary (*summarize)(const ScanJob&, Range);
  Summary (*combine)(const ScanJob&, Summary left, Summary right);
  // Writes a tile's output, given all that precedes it, while fetching the input `ahead` elements further on.
  // Returns the value of all up to the tile's end.
  std::uint64_t (*scan)(const ScanJob&, Range, Summary before, std::size_t ahead);
  std::size_t element_bytes;
  std::size_t bytes_read;  // for each element
  bool rounds;             // so the grouping of the operands shows in the result

  Summary identity(const ScanJob& job) const { return summarize(job, {}); }
};

Tiling tiling_of(const ScanKernel& kernel, const ScanJob& job);

// Both return the value of the whole array.
std::uint64_t run_reduce(const ScanKernel& kernel, const ScanJob& job, Execution execution);
std::uint64_t run_scan(const ScanKernel& kernel, ScanJob job, Summary initial, Execution execution);

}  // namespace pram::inline kernels::impl
