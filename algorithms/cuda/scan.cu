// A prefix sum in one pass, with decoupled look-back. It reads each element once and writes it once.
//
// A block holds a tile in its registers. It publishes the tile's sum, adds up what the tiles before it have
// published, and publishes that prefix too. Tiles are large, so that few look-backs happen in a microsecond.
#include <cstdint>
#include <cuda/atomic>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "pram/kernels_cuda.hpp"

namespace pram::cuda {
namespace {

constexpr int kWarps = 8;
constexpr int kRows = 16;
constexpr int kBlocksPerMultiprocessor = 2;
constexpr int kWindowRows = 2;
constexpr int kPauseNanoseconds = 100;

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xFFFFFFFF;
constexpr int kRowLength = 4 * kLanes;  // a warp reads a row at once, 16 bytes to a lane
constexpr int kTileLength = kWarps * kRows * kRowLength;

enum class Published : std::uint32_t { nothing, sum, prefix };

// One word, so that a reader sees the two halves agree without a fence.
template <class T>
struct alignas(8) TileState {
  Published published;
  T value;
};

template <class T>
__device__ auto shared_state(TileState<T>& state) {
  return ::cuda::atomic_ref<TileState<T>, ::cuda::thread_scope_device>(state);
}

template <class T>
struct alignas(16) Quad {
  T at[4];
};

template <class T>
struct Job {
  const T* in;
  T* out;
  std::size_t size;
  bool exclusive, aligned;
  unsigned* claimed;
  TileState<T>* tiles;
};

// The window's lanes hold the tiles before this one, in order. It is ready when it has a prefix with nothing
// missing after it. Returns that prefix's place, or -1.
template <class T>
__device__ int usable_prefix(const TileState<T> (&window)[kWindowRows]) {
  int prefix = -1, missing = -1;
#pragma unroll
  for (int row = 0; row < kWindowRows; ++row) {
    const unsigned prefixes = __ballot_sync(kAllLanes, window[row].published == Published::prefix);
    const unsigned gaps = __ballot_sync(kAllLanes, window[row].published == Published::nothing);
    if (prefixes != 0) prefix = (row + 1) * kLanes - 1 - __clz(prefixes);
    if (gaps != 0) missing = (row + 1) * kLanes - 1 - __clz(gaps);
  }
  return prefix > missing ? prefix : -1;
}

// The sum of all before the tile, found by one warp. It adds from left to right, so whichever prefix it
// starts from, a float rounds in the same way.
template <class T>
__device__ T look_back(TileState<T>* tiles, int tile, int lane) {
  TileState<T> window[kWindowRows];
  int first;
  for (;; __nanosleep(kPauseNanoseconds)) {
#pragma unroll
    for (int row = 0; row < kWindowRows; ++row) {
      const int other = tile - (kWindowRows - row) * kLanes + lane;
      window[row] = other < 0 ? TileState<T>{Published::prefix, 0}
                              : shared_state(tiles[other]).load(::cuda::memory_order_relaxed);
    }
    if ((first = usable_prefix(window)) >= 0) break;
  }
  T before = 0;
#pragma unroll
  for (int row = 0; row < kWindowRows; ++row) {
    if (first >= (row + 1) * kLanes) continue;
    const T value = row * kLanes + lane >= first ? window[row].value : 0;
#pragma unroll
    for (int source = 0; source < kLanes; ++source) before += __shfl_sync(kAllLanes, value, source);
  }
  return before;
}

// One warp turns the warps' sums into the sum of all before each.
template <class T>
__device__ void find_carries(TileState<T>* tiles, int tile, int lane, T (&warp_sums)[kWarps]) {
  T sum = 0, within_tile = 0;
  for (int warp = 0; warp < kWarps; ++warp) {
    if (warp == lane) within_tile = sum;
    sum += warp_sums[warp];
  }
  if (lane == 0) shared_state(tiles[tile]).store({Published::sum, sum}, ::cuda::memory_order_relaxed);
  const T before = look_back(tiles, tile, lane);
  if (lane == 0)
    shared_state(tiles[tile]).store({Published::prefix, before + sum}, ::cuda::memory_order_relaxed);
  __syncwarp();
  if (lane < kWarps) warp_sums[lane] = before + within_tile;
}

// Scans a row that follows `before`, and returns the sum up to its end.
template <class T>
__device__ T scan_row(Quad<T>& quad, T before, int lane, bool exclusive) {
  T running = quad.at[0] + quad.at[1] + quad.at[2] + quad.at[3];
#pragma unroll
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const T left = __shfl_up_sync(kAllLanes, running, distance);
    if (lane >= distance) running += left;
  }
  const T left = __shfl_up_sync(kAllLanes, running, 1);
  T sum = lane == 0 ? before : before + left;
#pragma unroll
  for (T& element : quad.at) {
    const T next = sum + element;
    element = exclusive ? sum : next;
    sum = next;
  }
  return before + __shfl_sync(kAllLanes, running, kLanes - 1);
}

// `left` counts the elements from `from` to the array's end, or is large enough.
template <bool kWhole, class T>
__device__ Quad<T> load(const T* from, int left) {
  Quad<T> quad;
  if constexpr (kWhole) {
    quad = *reinterpret_cast<const Quad<T>*>(from);
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) quad.at[i] = i < left ? from[i] : 0;
  }
  return quad;
}

template <bool kWhole, class T>
__device__ void store(const Quad<T>& quad, T* to, int left) {
  if constexpr (kWhole) {
    *reinterpret_cast<Quad<T>*>(to) = quad;
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (i < left) to[i] = quad.at[i];
    }
  }
}

template <bool kWhole, class T>
__device__ void scan_tile(const Job<T>& job, int tile, int length) {
  __shared__ T warp_sums[kWarps];
  const int warp = threadIdx.x / kLanes, lane = threadIdx.x % kLanes;
  const int offset = warp * kRows * kRowLength + 4 * lane;
  const std::size_t first = std::size_t{kTileLength} * tile + offset;
  Quad<T> rows[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    rows[r] = load<kWhole>(job.in + first + r * kRowLength, length - offset - r * kRowLength);
  }
  T sum = 0;
#pragma unroll
  for (Quad<T>& row : rows) sum = scan_row(row, sum, lane, job.exclusive);
  if (lane == 0) warp_sums[warp] = sum;
  __syncthreads();
  if (warp == 0) find_carries(job.tiles, tile, lane, warp_sums);
  __syncthreads();
  const T carry = warp_sums[warp];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    for (T& element : rows[r].at) element += carry;
    store<kWhole>(rows[r], job.out + first + r * kRowLength, length - offset - r * kRowLength);
  }
}

template <class T>
__global__ void __launch_bounds__(kWarps* kLanes, kBlocksPerMultiprocessor) scan_tiles(Job<T> job) {
  // Blocks may start in any order. Claiming tiles in turn means that a block waits only for running ones.
  __shared__ int tile;
  if (threadIdx.x == 0) tile = atomicAdd(job.claimed, 1);
  __syncthreads();
  const int length = min(job.size - std::size_t{kTileLength} * tile, std::size_t{kTileLength});
  if (job.aligned && length == kTileLength) {
    scan_tile<true>(job, tile, length);
  } else {
    scan_tile<false>(job, tile, length);
  }
}

}  // namespace

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

Scanner::~Scanner() { cudaFree(workspace_); }

void* Scanner::zeroed_workspace(std::size_t bytes) {
  if (bytes > capacity_) {
    check(cudaFree(std::exchange(workspace_, nullptr)));  // which waits for the scans that use it
    capacity_ = 0;
    check(cudaMalloc(&workspace_, bytes));
    capacity_ = bytes;
  }
  check(cudaMemsetAsync(workspace_, 0, bytes, stream_));
  return workspace_;
}

template <class T>
void Scanner::sum(const T* in, T* out, std::size_t size, bool exclusive) {
  if (size == 0) return;
  const auto from = reinterpret_cast<std::uintptr_t>(in), to = reinterpret_cast<std::uintptr_t>(out);
  if (from != to && from < to + size * sizeof(T) && to < from + size * sizeof(T)) {
    throw std::invalid_argument("the output overlaps the input without being the same array");
  }
  using Number = std::conditional_t<std::is_integral_v<T>, std::uint32_t, float>;
  const std::size_t tiles = (size + kTileLength - 1) / kTileLength;
  auto* states = static_cast<TileState<Number>*>(zeroed_workspace((tiles + 1) * sizeof(TileState<Number>)));
  scan_tiles<Number><<<tiles, kWarps * kLanes, 0, stream_>>>(
      {reinterpret_cast<const Number*>(in), reinterpret_cast<Number*>(out), size, exclusive,
       (from | to) % sizeof(Quad<Number>) == 0, reinterpret_cast<unsigned*>(states + tiles), states});
  check(cudaGetLastError());
}

template void Scanner::sum(const std::int32_t*, std::int32_t*, std::size_t, bool);
template void Scanner::sum(const std::uint32_t*, std::uint32_t*, std::size_t, bool);
template void Scanner::sum(const float*, float*, std::size_t, bool);

}  // namespace pram::cuda
