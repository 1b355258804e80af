// Sharing work among oneTBB's threads. Work is claimed piece by piece and the caller takes part, so a thread
// that the operating system holds back only does less of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

// While a kernel touches no more than this, it runs in one core's own cache and waking a thread costs more
// than it saves.
constexpr std::size_t kOneCoreBytes = std::size_t{1} << 20;

struct Range {
  std::size_t begin = 0, end = 0;

  std::size_t size() const { return end - begin; }
};

// 0 .. elements-1, cut into runs of `length`. The last may be shorter.
struct Tiling {
  std::size_t elements, length;

  std::size_t count() const { return (elements + length - 1) / length; }
  Range operator[](std::size_t tile) const {
    return {tile * length, std::min(elements, (tile + 1) * length)};
  }
};

// The threads that `execution` allows, and no more than there are pieces of work.
int thread_count(Execution execution, std::size_t pieces);

// Calls `work` once for each thread, and waits. The calls may come one after another, so none may wait for
// another to start.
void on_threads(int threads, const std::function<void()>& work);

void for_each_tile(const Tiling& tiling, int threads, const std::function<void(std::size_t, Range)>& work);

}  // namespace pram::inline kernels::impl
