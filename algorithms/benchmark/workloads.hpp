// What `pram bench` and the comparison with other libraries time: each kernel on seeded 32-bit elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pram/kernels.hpp"

namespace pram::benchmark {

// A workload's arrays. All have the same length, and start at a cache line.
struct Arrays {
  std::span<std::uint32_t> in, second_in, out, second_out;
  std::span<std::uint8_t> flags;
  Execution execution;
};

template <class T>
std::span<T> as(std::span<std::uint32_t> words) {
  return {reinterpret_cast<T*>(words.data()), words.size()};
}

using Call = void (*)(const Arrays&);

struct Contender {
  std::string_view name;
  Call run;
  // For a contender that keeps its data in another layout. Neither is timed.
  Call pack = nullptr, unpack = nullptr;
};

struct Workload {
  std::string_view name;
  Call generate, kernel, serial;
  bool sorts = false;                                   // in place, on a fresh copy of the input
  bool rounds = false;                                  // so the output is compared as floats
  std::size_t (*output_size)(const Arrays&) = nullptr;  // if it is not the input's
};

std::span<const Workload> workloads();

struct Time {
  double seconds = 0;   // of one call
  bool correct = true;  // its output is the serial loop's
};

struct Measurement {
  Time kernel, serial;
  double copy_seconds = 0;  // memcpy of as many elements, on one thread
  std::vector<Time> peers;
  int threads = 1;  // that the kernel used
};

// Gives each contender about `seconds`.
Measurement measure(const Workload& workload, std::size_t size, Execution execution, double seconds,
                    std::span<const Contender> peers = {});

}  // namespace pram::benchmark
