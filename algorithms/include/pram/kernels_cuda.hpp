// The look-back scan on an NVIDIA GPU. Configure with -DPRAM_BUILD_CUDA=ON and link pram::kernels_cuda.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace pram::cuda {

// Queues prefix sums on one stream, and keeps their working memory from call to call.
//
// T is std::int32_t, std::uint32_t or float. The arrays are in device memory and may have any length and
// alignment, and `out` may be `in` itself. Integers wrap, and a float result has the same bits on every run.
// Arrays that partly overlap throw std::invalid_argument, and a failure of CUDA throws std::runtime_error.
class Scanner {
 public:
  explicit Scanner(cudaStream_t stream = nullptr) : stream_(stream) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  ~Scanner();

  template <class T>
  void inclusive_sum(const T* in, T* out, std::size_t size) {
    sum(in, out, size, false);
  }

  template <class T>
  void exclusive_sum(const T* in, T* out, std::size_t size) {
    sum(in, out, size, true);
  }

 private:
  template <class T>
  void sum(const T* in, T* out, std::size_t size, bool exclusive);
  void* zeroed_workspace(std::size_t bytes);

  cudaStream_t stream_;
  void* workspace_ = nullptr;
  std::size_t capacity_ = 0;
};

// Throws std::runtime_error with CUDA's own words, unless the call succeeded.
void check(cudaError_t status);

}  // namespace pram::cuda
