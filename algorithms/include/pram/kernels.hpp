// Scans and their relatives on real hardware. Each call picks the instruction set and the threads itself.
//
// An array is any contiguous range (span, vector, array) of 32- or 64-bit integers or floats, of any length
// and alignment. Integers wrap. On one instruction set, a float result has the same bits on every run, at
// every address and for any number of threads. Arrays that are too short, or that overlap where they may not,
// throw std::invalid_argument. Any number of threads may call the kernels at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace pram {
inline namespace kernels {

// `min` and `max` pass over a NaN. The bitwise operators are for integers.
enum class ScanOp : std::uint8_t { add, min, max, mul, bit_and, bit_or, bit_xor };

template <class T>
constexpr T identity_of(ScanOp op) {
  using Limits = std::numeric_limits<T>;
  if (op == ScanOp::min) return Limits::has_infinity ? Limits::infinity() : Limits::max();
  if (op == ScanOp::max) return Limits::has_infinity ? -Limits::infinity() : Limits::min();
  if (op == ScanOp::bit_and) return static_cast<T>(-1);
  return op == ScanOp::mul ? 1 : 0;
}

enum class ScanMethod : std::uint8_t {
  automatic,    // one thread while the data fits its cache, and look-back beyond
  three_phase,  // sum the tiles, scan the sums, scan the tiles: the input is read twice
  look_back,    // one pass, in which a tile takes its carry from what earlier tiles have published
};

struct Execution {
  int threads = 0;  // at most this many; 0 allows all that the calling oneTBB arena has
  ScanMethod method = ScanMethod::automatic;
};

}  // namespace kernels
}  // namespace pram

#include "pram/kernels_impl.hpp"

namespace pram {
inline namespace kernels {

using Flags = std::span<const std::uint8_t>;  // a flag is set if it is not 0

// in[0] ⊕ ... ⊕ in[n-1], or the operator's identity if there are none.
template <NumberArray In>
ElementOf<In> reduce(const In& in, ScanOp op = ScanOp::add, Execution execution = {}) {
  ElementOf<In> total{};
  impl::reduce(impl::input(in), &total, op, execution);
  return total;
}

// out[i] = in[0] ⊕ ... ⊕ in[i]. Here and in the next two, `out` may be `in` itself.
template <NumberArray In, ArrayLike<In> Out>
void inclusive_scan(const In& in, Out&& out, ScanOp op = ScanOp::add, Execution execution = {}) {
  impl::scan(impl::input(in), impl::output(out), op, false, execution);
}

// out[i] = in[0] ⊕ ... ⊕ in[i-1], and out[0] is the identity.
template <NumberArray In, ArrayLike<In> Out>
void exclusive_scan(const In& in, Out&& out, ScanOp op = ScanOp::add, Execution execution = {}) {
  impl::scan(impl::input(in), impl::output(out), op, true, execution);
}

// An inclusive scan that starts afresh at each set flag.
template <NumberArray In, ArrayLike<In> Out>
void segmented_scan(const In& in, Flags starts, Out&& out, ScanOp op = ScanOp::add,
                    Execution execution = {}) {
  impl::segmented_scan(impl::input(in), starts, impl::output(out), op, execution);
}

// out[i] = a[i] * out[i-1] + b[i], with `initial` before out[0].
template <NumberArray A, ArrayLike<A> B, ArrayLike<A> Out>
void linear_recurrence(const A& a, const B& b, Out&& out, ElementOf<A> initial = {},
                       Execution execution = {}) {
  impl::linear_recurrence(impl::input(a), impl::input(b), impl::output(out), &initial, execution);
}

// The same modulo an odd number below 2^63.
void modular_recurrence(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                        std::span<std::uint64_t> out, std::uint64_t modulus, std::uint64_t initial = 0,
                        Execution execution = {});

// Numbers the set flags from 1 and gives the others 0. Returns how many are set.
std::size_t enumerate(Flags present, std::span<std::uint32_t> ranks, Execution execution = {});

// Copies the flagged elements in order, and returns their number. `out` needs room only for them.
template <NumberArray In, ArrayLike<In> Out>
std::size_t compact(const In& in, Flags keep, Out&& out, Execution execution = {}) {
  return impl::compact(impl::input(in), keep, impl::output(out), execution);
}

// Copies the elements without a flag and then those with one, each in order. Returns where the latter start.
template <NumberArray In, ArrayLike<In> Out>
std::size_t stable_split(const In& in, Flags flags, Out&& out, Execution execution = {}) {
  return impl::stable_split(impl::input(in), flags, impl::output(out), execution);
}

// Sorts upwards. Floats take the IEEE total order: -0 before 0, and NaNs at the end that their sign names.
template <NumberArray Keys>
void radix_sort(Keys&& keys, Execution execution = {}) {
  impl::radix_sort(impl::output(keys), nullptr, execution);
}

// Moves each value with its key. Equal keys keep their order.
template <NumberArray Keys, NumberArray Values>
void radix_sort(Keys&& keys, Values&& values, Execution execution = {}) {
  const impl::Output carried = impl::output(values);
  impl::radix_sort(impl::output(keys), &carried, execution);
}

// ranks[i] = the number of links from node i to the tail, whose link is -1. Unless the links make one list of
// all the nodes, it throws std::invalid_argument, which names the fault, and leaves `ranks` as it was.
void rank_list(std::span<const std::int32_t> next, std::span<std::int32_t> ranks, Execution execution = {});

template <NumberArray Out>
void fill(Out&& out, ElementOf<Out> value, Execution execution = {}) {
  impl::fill(impl::output(out), &value, execution);
}

template <NumberArray Out>
void clear(Out&& out, Execution execution = {}) {
  kernels::fill(out, ElementOf<Out>{}, execution);
}

// Those that this processor can run, best first, by Highway's names: "AVX3" (AVX-512), "AVX2", "NEON", ...
std::vector<std::string> instruction_sets();
std::string instruction_set();  // the one in use
// For comparisons and tests. It holds for the whole process, so call it while no kernel runs.
void use_instruction_set(std::string_view name);

// The most threads that the calling thread's kernels have shared their work among since it last asked.
int take_thread_count();

}  // namespace kernels
}  // namespace pram
