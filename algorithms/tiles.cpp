#include "algorithms/tiles.hpp"

#include <hwy/cache_control.h>

#include <atomic>
#include <vector>

#include "algorithms/memory.hpp"

namespace pram::inline kernels::impl {
namespace {

// A thread holds two tiles in its cache: the one that it scans and the one that it fetches.
constexpr std::size_t kTileBytes = std::size_t{64} << 10;

// Entry t summarises all before tile t, and the last entry everything.
std::vector<Summary> tile_prefixes(const ScanKernel& kernel, const ScanJob& job, Summary initial,
                                   const Tiling& tiling, int threads) {
  std::vector<Summary> prefixes(tiling.count() + 1, initial);
  for_each_tile(tiling, threads,
                [&](std::size_t tile, Range range) { prefixes[tile + 1] = kernel.summarize(job, range); });
  for (std::size_t t = 1; t < prefixes.size(); ++t) {
    prefixes[t] = kernel.combine(job, prefixes[t - 1], prefixes[t]);
  }
  return prefixes;
}

std::uint64_t three_phases(const ScanKernel& kernel, const ScanJob& job, Summary initial,
                           const Tiling& tiling, int threads) {
  const std::vector<Summary> prefixes = tile_prefixes(kernel, job, initial, tiling, threads);
  for_each_tile(tiling, threads, [&](std::size_t tile, Range range) {
    kernel.scan(job, range, prefixes[tile], kPrefetchBytes / kernel.element_bytes);
  });
  return prefixes.back().value;
}

// Each tile publishes its own summary at once, and its prefix when it knows it. A thread never waits long for
// a summary, whose owner may have lost its core: it works the summary out again instead.
class LookBack {
 public:
  LookBack(const ScanKernel& kernel, const ScanJob& job, Summary initial, const Tiling& tiling)
      : kernel_(kernel), job_(job), initial_(initial), tiling_(tiling), tiles_(tiling.count()) {}

  std::uint64_t run(int threads) {
    on_threads(threads, [this] { work(); });
    return tiles_.back().prefix.value;
  }

 private:
  static constexpr unsigned kHasSummary = 1, kHasPrefix = 2, kOneReader = 4;
  static constexpr int kPatience = 256;  // pauses: about as long as summarising a tile takes

  struct alignas(kLineBytes) Tile {
    std::atomic<unsigned> state = 0;  // the flags above, and a count of the other threads that read its input
    Summary summary, prefix;          // of the tile; of all up to its end
  };

  void work() {
    for (std::size_t tile = claimed_++; tile < tiles_.size();) {
      const Summary before = publish(tile);
      if (job_.out == job_.values) await_readers(tiles_[tile]);
      const std::size_t next = claimed_++;
      kernel_.scan(job_, tiling_[tile], before, next < tiles_.size() ? (next - tile) * tiling_.length : 0);
      tile = next;
    }
  }

  // Returns the summary of all before the tile.
  Summary publish(std::size_t index) {
    Tile& tile = tiles_[index];
    tile.summary = kernel_.summarize(job_, tiling_[index]);
    tile.state |= kHasSummary;
    const Summary before = look_back(index);
    tile.prefix = kernel_.combine(job_, before, tile.summary);
    tile.state |= kHasPrefix;
    return before;
  }

  Summary look_back(std::size_t index) {
    std::size_t first = index;
    while (first > 0 && !(tiles_[first - 1].state & kHasPrefix)) --first;
    Summary before = first == 0 ? initial_ : tiles_[first - 1].prefix;
    for (; first < index; ++first) before = kernel_.combine(job_, before, summary_of(first));
    return before;
  }

  Summary summary_of(std::size_t index) {
    Tile& tile = tiles_[index];
    for (int i = 0; i < kPatience; ++i) {
      if (tile.state & kHasSummary) return tile.summary;
      hwy::Pause();
    }
    const bool published = tile.state.fetch_add(kOneReader) & kHasSummary;
    const Summary summary = published ? tile.summary : kernel_.summarize(job_, tiling_[index]);
    tile.state -= kOneReader;
    tile.state.notify_one();
    return summary;
  }

  // A scan in place must not overwrite the input under a thread that is summarising it.
  static void await_readers(const Tile& tile) {
    for (unsigned state = tile.state; state >= kOneReader; state = tile.state) tile.state.wait(state);
  }

  const ScanKernel& kernel_;
  const ScanJob& job_;
  const Summary initial_;
  const Tiling tiling_;
  std::vector<Tile> tiles_;
  alignas(kLineBytes) std::atomic<std::size_t> claimed_ = 0;
};

}  // namespace

Tiling tiling_of(const ScanKernel& kernel, const ScanJob& job) {
  // A method that is asked for by name gets several tiles even from a short array.
  const std::size_t short_tile = job.size / 16 + 1;
  return {job.size, std::min(kTileBytes / kernel.element_bytes, short_tile)};
}

std::uint64_t run_reduce(const ScanKernel& kernel, const ScanJob& job, Execution execution) {
  if (job.size * kernel.bytes_read <= kOneCoreBytes) return kernel.summarize(job, {0, job.size}).value;
  const Tiling tiling = tiling_of(kernel, job);
  const int threads = thread_count(execution, tiling.count());
  return tile_prefixes(kernel, job, kernel.identity(job), tiling, threads).back().value;
}

std::uint64_t run_scan(const ScanKernel& kernel, ScanJob job, Summary initial, Execution execution) {
  const std::size_t bytes = job.size * (kernel.bytes_read + kernel.element_bytes);
  const bool automatic = execution.method == ScanMethod::automatic;
  if (job.size == 0 || (automatic && bytes <= kOneCoreBytes))
    return kernel.scan(job, {0, job.size}, initial, 0);

  job.streaming = outgrows_cache(bytes) && job.out != job.values;
  const Tiling tiling = tiling_of(kernel, job);
  const int threads = thread_count(execution, tiling.count());
  if (automatic && threads == 1 && !kernel.rounds) {
    return kernel.scan(job, {0, job.size}, initial, kPrefetchBytes / kernel.element_bytes);
  }
  if (execution.method == ScanMethod::three_phase) return three_phases(kernel, job, initial, tiling, threads);
  return LookBack(kernel, job, initial, tiling).run(threads);
}

}  // namespace pram::inline kernels::impl
