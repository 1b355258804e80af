// Checks the GPU's scan against the standard library's. It needs only the CUDA toolkit, since a borrowed GPU
// machine often has nothing else.
#include <thrust/device_vector.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "pram/kernels_cuda.hpp"

namespace {

constexpr std::size_t kMargin = 4;  // elements around an array, which also vary its alignment

int checks = 0, failures = 0;
pram::cuda::Scanner* scanner;

void expect(bool holds, const char* what, std::size_t size) {
  ++checks;
  if (holds) return;
  ++failures;
  std::printf("FAILED: %s, n = %zu\n", what, size);
}

template <class T>
std::vector<T> placed(const std::vector<T>& values, std::size_t offset) {
  std::vector<T> whole(values.size() + 2 * kMargin, 77);
  std::copy(values.begin(), values.end(), whole.begin() + offset);
  return whole;
}

// Returns the output with its margins.
template <class T>
std::vector<T> on_device(const std::vector<T>& values, std::size_t offset, bool exclusive, bool in_place) {
  std::vector<T> whole = placed(values, offset);
  thrust::device_vector<T> input = whole, output(whole.size(), 77);
  thrust::device_vector<T>& written = in_place ? input : output;
  T *in = input.data().get() + offset, *out = written.data().get() + offset;
  exclusive ? scanner->exclusive_sum(in, out, values.size()) : scanner->inclusive_sum(in, out, values.size());
  thrust::copy(written.begin(), written.end(), whole.begin());
  return whole;
}

// The integers wrap, and the floats are too small and whole to round.
template <class T>
void check_sums(std::size_t size) {
  using Sum = std::conditional_t<std::is_integral_v<T>, std::uint32_t, float>;
  std::vector<T> values(size), inclusive(size), exclusive(size);
  std::mt19937 random(size);
  for (T& value : values) value = std::is_integral_v<T> ? T(random()) : T(int(random() % 21) - 10);
  std::inclusive_scan(values.begin(), values.end(), inclusive.begin(), std::plus<Sum>(), Sum{});
  std::exclusive_scan(values.begin(), values.end(), exclusive.begin(), Sum{}, std::plus<Sum>());
  for (const std::size_t offset : {kMargin, 1 + size % 3}) {
    for (const bool in_place : {false, true}) {
      expect(on_device(values, offset, false, in_place) == placed(inclusive, offset), "inclusive sum", size);
      expect(on_device(values, offset, true, in_place) == placed(exclusive, offset), "exclusive sum", size);
    }
  }
}

void check_floats_repeat(std::size_t size) {
  std::vector<float> values(size);
  std::mt19937 random(1);
  for (float& value : values) value = std::uniform_real_distribution<float>(-1, 1)(random);
  const std::vector<float> first = on_device(values, kMargin, false, false);
  for (int run = 0; run < 10; ++run) {
    expect(on_device(values, kMargin, false, run % 2) == first, "the same floats on each run", size);
  }
}

bool refuses_overlap() try {
  thrust::device_vector<float> cells(9);
  scanner->inclusive_sum(cells.data().get(), cells.data().get() + 1, 8);
  return false;
} catch (const std::invalid_argument&) {
  return true;
}

}  // namespace

int main() try {
  pram::cuda::Scanner shared;
  scanner = &shared;
  for (const std::size_t size :
       {0, 1, 3, 4, 5, 127, 129, 2049, 16'383, 16'384, 16'385, 49'153, 3'000'001, 20'000'003}) {
    check_sums<std::int32_t>(size);
    check_sums<float>(size);
  }
  check_sums<std::uint32_t>(100'003);
  check_floats_repeat(20'000'003);
  expect(refuses_overlap(), "a refusal of overlapping arrays", 8);
  std::printf("%d of %d checks passed\n", checks - failures, checks);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
