// Times the GPU's look-back scan beside CUB's DeviceScan and a device copy, and checks the two scans agree.
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/tabulate.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cub/device/device_scan.cuh>
#include <functional>
#include <vector>

#include "pram/kernels_cuda.hpp"

namespace {

using pram::cuda::check;
using Word = std::uint32_t;

constexpr int kSamples = 15, kCallsInSample = 10;

struct Scramble {
  __device__ Word operator()(std::uint64_t i) const { return i * i * 0x9E3779B97F4A7C15 >> 32; }
};

double median_microseconds(const std::function<void()>& call) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  std::vector<float> milliseconds(kSamples);
  for (float& sample : milliseconds) {
    check(cudaEventRecord(start));
    for (int i = 0; i < kCallsInSample; ++i) call();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&sample, start, stop));
  }
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  std::sort(milliseconds.begin(), milliseconds.end());
  return milliseconds[kSamples / 2] * 1e3 / kCallsInSample;
}

bool compare(int lg_size) {
  const int size = 1 << lg_size;
  thrust::device_vector<Word> input(size), ours(size), theirs(size);
  thrust::tabulate(input.begin(), input.end(), Scramble());
  Word *in = input.data().get(), *out = ours.data().get(), *cub_out = theirs.data().get();
  std::size_t bytes = 0;
  check(cub::DeviceScan::InclusiveSum(nullptr, bytes, in, cub_out, size));
  thrust::device_vector<char> workspace(bytes);
  pram::cuda::Scanner scanner;

  const double copy = median_microseconds(
      [&] { check(cudaMemcpyAsync(out, in, size * sizeof(Word), cudaMemcpyDeviceToDevice)); });
  const double scan = median_microseconds([&] { scanner.inclusive_sum(in, out, size); });
  const double cub = median_microseconds(
      [&] { check(cub::DeviceScan::InclusiveSum(workspace.data().get(), bytes, in, cub_out, size)); });
  const bool same = thrust::equal(ours.begin(), ours.end(), theirs.begin());
  std::printf("2^%d %10.1f %10.1f %10.1f %9.1f%% %9.2f%s\n", lg_size, scan, cub, copy, 100 * copy / scan,
              cub / scan, same ? "" : "  WRONG OUTPUT");
  return same;
}

}  // namespace

int main() try {
  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("%s, 32-bit integers, microseconds a call\n", device.name);
  std::printf("%4s %10s %10s %10s %10s %9s\n", "n", "pram", "CUB", "copy", "of copy", "CUB/pram");
  bool correct = true;
  for (const int lg_size : {16, 20, 24, 26, 28}) correct &= compare(lg_size);
  return correct ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
