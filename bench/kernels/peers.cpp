#include "bench/kernels/peers.hpp"

#include <hwy/contrib/algo/copy-inl.h>
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_scan.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

namespace pram::benchmark {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint32_t;
using Range = tbb::blocked_range<std::size_t>;

Range whole(const Arrays& a) { return {0, a.in.size(), std::size_t{1} << 14}; }

// `Scan` has a State, whose default is the identity, and the functions summarize, scan and combine.
template <class Scan>
void alone(const Arrays& a) {
  Scan::scan(a, whole(a), {});
}

template <class Scan>
void in_parallel_scan(const Arrays& a) {
  using State = typename Scan::State;
  tbb::parallel_scan(
      whole(a), State{},
      [&](const Range& range, State before, bool is_final) {
        return is_final ? Scan::scan(a, range, before) : Scan::combine(before, Scan::summarize(a, range));
      },
      Scan::combine);
}

struct SimdScan {
  using State = Word;

  static State combine(State left, State right) { return left + right; }
  static State summarize(const Arrays& a, const Range& range) {
    return std::reduce(a.in.data() + range.begin(), a.in.data() + range.end(), Word{});
  }
  static State scan(const Arrays& a, const Range& range, State sum) {
    const Word* in = a.in.data() + range.begin();
    Word* out = a.out.data() + range.begin();
    const std::size_t size = range.size();
#pragma omp simd reduction(inscan, + : sum) simdlen(16)
    for (std::size_t i = 0; i < size; ++i) {
      sum += in[i];
#pragma omp scan inclusive(sum)
      out[i] = sum;
    }
    return sum;
  }
};

struct BranchFreeSegments {
  struct State {
    Word sum = 0, started = 0;
  };

  static State combine(State left, State right) {
    return right.started ? right : State{left.sum + right.sum, left.started};
  }
  template <bool kWrites>
  static State run(const Arrays& a, const Range& range, State state) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      const Word flag = a.flags[i];
      state = {(state.sum & (flag - 1)) + a.in[i], state.started | flag};
      if (kWrites) a.out[i] = state.sum;
    }
    return state;
  }
  static State summarize(const Arrays& a, const Range& range) { return run<false>(a, range, {}); }
  static State scan(Arrays a, Range range, State state) { return run<true>(a, range, state); }
};

struct FusedRecurrence {
  struct State {
    float factor = 1, offset = 0;
  };

  static State combine(State left, State right) {
    return {right.factor * left.factor, right.factor * left.offset + right.offset};
  }
  template <bool kWrites>
  static State run(const Arrays& a, const Range& range, State state) {
    const auto factors = as<float>(a.in), offsets = as<float>(a.second_in), out = as<float>(a.out);
    for (std::size_t i = range.begin(), end = range.end(); i < end; ++i) {
      state = combine(state, {factors[i], offsets[i]});
      if (kWrites) out[i] = state.offset;
    }
    return state;
  }
  static State summarize(const Arrays& a, const Range& range) { return run<false>(a, range, {}); }
  static State scan(const Arrays& a, const Range& range, State state) { return run<true>(a, range, state); }
};

void standard_scan(const Arrays& a) { std::inclusive_scan(a.in.begin(), a.in.end(), a.out.begin()); }

// A few large pieces, since memcpy writes past the cache only when it is given much at once.
void threaded_copy(const Arrays& a) {
  const std::size_t pieces = tbb::this_task_arena::max_concurrency();
  tbb::parallel_for(std::size_t{0}, pieces, [&](std::size_t piece) {
    const std::size_t begin = piece * a.in.size() / pieces, end = (piece + 1) * a.in.size() / pieces;
    std::memcpy(a.out.data() + begin, a.in.data() + begin, (end - begin) * sizeof(Word));
  });
}

// The flags are set on the even elements, so CopyIf can test the element and need not read them.
void copy_if(const Arrays& a) {
  hn::CopyIf(hn::ScalableTag<Word>(), a.in.data(), a.in.size(), a.out.data(),
             [](auto d, auto v) { return hn::Not(hn::TestBit(v, hn::Set(d, 1))); });
}

void compact_without_branches(const Arrays& arrays) {
  const Arrays a = arrays;
  for (std::size_t i = 0, kept = 0; i < a.in.size(); ++i) {
    a.out[kept] = a.in[i];
    kept += a.flags[i];
  }
}

void split_without_branches(const Arrays& arrays) {
  const Arrays a = arrays;
  const std::size_t unset = a.in.size() - std::reduce(a.flags.begin(), a.flags.end(), Word{});
  for (std::size_t i = 0, set = 0; i < a.in.size(); ++i) {
    const std::size_t flag = a.flags[i], if_unset = i - set;
    a.out[if_unset + ((unset + set - if_unset) & -flag)] = a.in[i];
    set += flag;
  }
}

void sort_keys(const Arrays& a) {
  static const hwy::Sorter sorter;
  sorter(a.out.data(), a.out.size(), hwy::SortAscending());
}

// The values are the keys' positions, so sorting key and value as one 64-bit number is stable.
std::vector<std::uint64_t> packed_pairs;

void pack_pairs(const Arrays& a) {
  packed_pairs.resize(a.in.size());
  for (std::size_t i = 0; i < a.in.size(); ++i)
    packed_pairs[i] = std::uint64_t{a.in[i]} << 32 | a.second_in[i];
}

void sort_pairs(const Arrays&) {
  static const hwy::Sorter sorter;
  sorter(packed_pairs.data(), packed_pairs.size(), hwy::SortAscending());
}

void unpack_pairs(const Arrays& a) {
  for (std::size_t i = 0; i < a.in.size(); ++i) {
    a.out[i] = packed_pairs[i] >> 32;
    a.second_out[i] = static_cast<Word>(packed_pairs[i]);
  }
}

}  // namespace

std::vector<Contender> peers_of(std::string_view workload) {
  if (workload == "scan") {
    return {{"std::inclusive_scan", standard_scan},
            {"omp simd inscan", alone<SimdScan>},
            {"the same in tbb::parallel_scan", in_parallel_scan<SimdScan>},
            {kThreadedCopy, threaded_copy}};
  }
  if (workload == "segmented-scan") {
    return {{"branch-free loop", alone<BranchFreeSegments>},
            {"the same in tbb::parallel_scan", in_parallel_scan<BranchFreeSegments>}};
  }
  if (workload == "recurrence") {
    return {{"loop with FMA", alone<FusedRecurrence>},
            {"the same in tbb::parallel_scan", in_parallel_scan<FusedRecurrence>}};
  }
  if (workload == "compact") return {{"hwy CopyIf", copy_if}, {"branch-free loop", compact_without_branches}};
  if (workload == "split") return {{"branch-free loop", split_without_branches}};
  if (workload == "sort") return {{"VQSort", sort_keys}};
  if (workload == "sort-pairs") return {{"VQSort on packed pairs", sort_pairs, pack_pairs, unpack_pairs}};
  if (workload == "clear")
    return {{"memset", [](const Arrays& a) { std::memset(a.out.data(), 0, a.out.size_bytes()); }}};
  return {};
}

}  // namespace pram::benchmark
