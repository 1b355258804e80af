#include "bench/simulator/loops.hpp"

#include <algorithm>
#include <cmath>

namespace pram::bench {
namespace {

using Index = std::int64_t;

Index length(const Words& words) { return static_cast<Index>(words.size()); }

template <class Join>
void sweep(Index n, Join join) {
  Index width = 2;
  for (; width <= n; width *= 2) {
    for (Index i = width - 1; i < n; i += width) join(i - width / 2, i);
  }
  for (width /= 2; width >= 2; width /= 2) {
    for (Index i = 3 * width / 2 - 1; i < n; i += width) join(i - width / 2, i);
  }
}

void sum_by_sweeps(std::int64_t* a, Index n) {
  sweep(n, [a](Index left, Index right) { a[right] += a[left]; });
}

void place_by_search(const std::int64_t* x, Index r, const std::int64_t* y, Index s, Index or_equal,
                     Memory& memory) {
  std::int64_t *low = memory.first.data(), *high = memory.second.data();
  std::fill_n(low, r, 0);
  std::fill_n(high, r, s);
  for (Index left = s; left > 0; left /= 2) {
    for (Index i = 0; i < r; ++i) {
      if (low[i] >= high[i]) continue;
      const Index middle = (low[i] + high[i]) / 2;
      if (y[middle] < x[i] + or_equal) {
        low[i] = middle + 1;
      } else {
        high[i] = middle;
      }
    }
  }
  for (Index i = 0; i < r; ++i) memory.third[i + low[i]] = x[i];
}

}  // namespace

void doubling_scan(Memory& memory) {
  std::int64_t* a = memory.data.data();
  for (Index n = length(memory.data), gap = 1; gap < n; gap *= 2) {
    for (Index i = n - 1; i >= gap; --i) a[i] += a[i - gap];
  }
}

void two_sweep_scan(Memory& memory) { sum_by_sweeps(memory.data.data(), length(memory.data)); }

void pointer_jumping(Memory& memory) {
  Words &next = memory.data, &rank = memory.first, &new_next = memory.second, &new_rank = memory.third;
  const Index n = length(next);
  for (Index i = 0; i < n; ++i) rank[i] = next[i] != -1 ? 1 : 0;
  for (Index reach = 1; reach < n; reach *= 2) {
    for (Index i = 0; i < n; ++i) {
      new_rank[i] = next[i] == -1 ? rank[i] : rank[i] + rank[next[i]];
      new_next[i] = next[i] == -1 ? -1 : next[next[i]];
    }
    rank.swap(new_rank);
    next.swap(new_next);
  }
  memory.data.swap(rank);
}

void compaction(Memory& memory) {
  Words &a = memory.data, &flag = memory.first, &place = memory.second, &kept = memory.third;
  const Index n = length(a);
  for (Index i = 0; i < n; ++i) flag[i] = a[i] & 1;
  for (Index i = 0; i < n; ++i) place[i] = flag[i];
  sum_by_sweeps(place.data(), n);
  for (Index i = 0; i < n; ++i) {
    if (flag[i] != 0) kept[place[i] - 1] = a[i];
  }
  kept.resize(place[n - 1]);
  a.swap(kept);
}

void radix_sort(Memory& memory) {
  Words &a = memory.data, &bit = memory.first, &ones = memory.second, &zeros = memory.third,
        &moved = memory.fourth;
  const Index n = length(a);
  for (int d = 0; d < 8; ++d) {
    for (Index i = 0; i < n; ++i) bit[i] = a[i] >> d & 1;
    for (Index i = 0; i < n; ++i) ones[i] = bit[i];
    sum_by_sweeps(ones.data(), n);
    zeros[0] = n - ones[n - 1];
    for (Index done = 1; done < n; done *= 2)
      std::copy_n(zeros.begin(), std::min(done, n - done), zeros.begin() + done);
    for (Index i = 0; i < n; ++i) moved[bit[i] != 0 ? zeros[i] + ones[i] - 1 : i - ones[i]] = a[i];
    a.swap(moved);
  }
}

void three_phase(Memory& memory) {
  constexpr Index kProcessors = 4096;
  std::int64_t *a = memory.data.data(), *sum = memory.first.data(), *start = memory.second.data();
  const Index n = length(memory.data), turns = (n + kProcessors - 1) / kProcessors;
  for (Index p = 0; p <= kProcessors; ++p) sum[p] = 0, start[p] = p * n / kProcessors;
  const auto in_lock_step = [&](auto visit) {
    for (Index turn = 0; turn < turns; ++turn) {
      for (Index p = 0; p < kProcessors; ++p) {
        if (start[p] + turn < start[p + 1]) visit(p, start[p] + turn);
      }
    }
  };
  in_lock_step([&](Index p, Index i) { sum[p + 1] += a[i]; });
  sum_by_sweeps(sum + 1, kProcessors);
  in_lock_step([&](Index p, Index i) { a[i] = sum[p] += a[i]; });
}

void segmented_scan(Memory& memory) {
  Words &a = memory.data, &value = memory.first, &flag = memory.second;
  const Index n = length(a);
  for (Index i = 0; i < n; ++i) value[i] = a[i], flag[i] = a[i] < 32 ? 1 : 0;
  sweep(n, [&](Index left, Index right) {
    value[right] += flag[right] != 0 ? 0 : value[left];
    flag[right] |= flag[left];
  });
  for (Index i = 0; i < n; ++i) a[i] = value[i];
}

void bitonic_sort(Memory& memory) {
  const Index n = length(memory.data);
  const auto exchange = [&](Index mask) {
    const std::int64_t* a = memory.data.data();
    std::int64_t* b = memory.first.data();
    for (Index i = 0; i < n; ++i) {
      const Index j = (i ^ mask) < n ? i ^ mask : i;
      b[i] = i < j ? std::min(a[i], a[j]) : std::max(a[i], a[j]);
    }
    memory.data.swap(memory.first);
  };
  for (Index block = 2; block < 2 * n; block *= 2) {
    exchange(block - 1);
    for (Index gap = block / 4; gap > 0; gap /= 2) exchange(gap);
  }
}

void matrix_product(Memory& memory) {
  const std::int64_t* a = memory.data.data();
  std::int64_t* c = memory.first.data();
  const Index n = std::lround(std::sqrt(memory.data.size()));
  std::fill_n(c, n * n, 0);
  for (Index k = 0; k < n; ++k) {
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) c[i * n + j] += a[i * n + k] * a[k * n + j];
    }
  }
  memory.data.swap(memory.first);
}

void merge(Memory& memory) {
  const std::int64_t* a = memory.data.data();
  const Index n = length(memory.data), half = n / 2;
  place_by_search(a, half, a + half, n - half, 0, memory);
  place_by_search(a + half, n - half, a, half, 1, memory);
  memory.data.swap(memory.third);
}

void concurrent_writes(Memory& memory) {
  Words& count = memory.first;
  count.resize(256);
  for (std::int64_t round = 1; round <= 8; ++round) {
    std::fill(count.begin(), count.end(), 0);
    for (const std::int64_t key : memory.data) count[key] += round;
  }
  memory.data.swap(count);
}

}  // namespace pram::bench
