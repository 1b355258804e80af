// List ranking by sublists. Work n; space 8n bytes.
//
// Following one list waits for memory at every node. So the list is cut after scattered nodes, each thread
// follows many sublists in turn while their next nodes arrive, and only the sublists are ranked serially.
#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "algorithms/arguments.hpp"
#include "algorithms/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/list_rank.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

// Copies links into cells, and returns their sum.
std::int64_t widen_links(const std::int32_t* next, std::int64_t* cells, Range range) {
  const Tag<std::int64_t> wide;
  const hn::Rebind<std::int32_t, Tag<std::int64_t>> narrow;
  auto sums = hn::Zero(wide);
  std::size_t i = range.begin;
  for (; i + kLanes<std::int64_t> <= range.end; i += kLanes<std::int64_t>) {
    const auto links = hn::PromoteTo(wide, hn::LoadU(narrow, next + i));
    sums = hn::Add(sums, links);
    hn::StoreU(links, wide, cells + i);
  }
  std::int64_t sum = hn::GetLane(hn::SumOfLanes(wide, sums));
  for (; i < range.end; ++i) sum += cells[i] = next[i];
  return sum;
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

namespace {

using Links = std::span<const std::int32_t>;

// Only a list that is known to be malformed comes here, so this can take its time.
[[noreturn]] void explain_fault(Links next) {
  const auto node = [](std::size_t i) { return "node " + std::to_string(i); };
  std::vector<std::int32_t> before(next.size() + 1, -1);  // by link + 1, so that the end has an entry too
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (next[i] < -1 || next[i] >= std::ssize(next)) {
      refuse(node(i) + " links to " + std::to_string(next[i]) + ", which is neither a node nor -1");
    }
    if (const std::int32_t other = std::exchange(before[next[i] + 1], i); other >= 0) {
      refuse(node(other) + " and " + node(i) +
             (next[i] < 0 ? " both end a list" : " both link to " + node(next[i])));
    }
  }
  std::vector<bool> reaches_end(next.size());
  for (std::int32_t i = before[0]; i >= 0; i = before[i + 1]) reaches_end[i] = true;
  refuse(node(std::find(reaches_end.begin(), reaches_end.end(), false) - reaches_end.begin()) +
         " lies on a cycle");
}

// A node's cell holds its link; or ~s, if sublist s comes next (~0 at the tail); or, once it has been passed,
// a stamp of its sublist and its place there. Stamps are negative too, so no walk can go round a cycle.
using Cell = std::int64_t;
constexpr Cell stamp(std::size_t sublist) { return std::numeric_limits<Cell>::min() + (Cell(sublist) << 32); }
constexpr std::size_t sublist_of(Cell stamped) { return std::uint64_t(stamped) << 1 >> 33; }
constexpr bool is_stamp(Cell cell) { return cell < std::numeric_limits<std::int32_t>::min(); }

class ListRanker {
 public:
  ListRanker(Links next, Execution execution)
      : next_(next),
        in_cache_(next.size() * sizeof(Cell) <= kOneCoreBytes),
        tiles_{next.size(), kOneCoreBytes / sizeof(Cell)},
        threads_(thread_count(execution, tiles_.count())),
        blocks_{next.size(), std::size_t{1} << std::min<int>(10, std::bit_width(next.size()) / 2)},
        cells_(next.size()),
        sublists_(blocks_.count() + 1) {}

  void run(std::int32_t* ranks) {
    sublists_[0].first = copy_links();
    cut();
    on_threads(threads_, [this] { in_cache_ ? walk<16>() : walk<64>(); });
    const std::vector<std::int32_t> first_ranks = rank_sublists();
    for_each_tile(tiles_, threads_, [&](std::size_t, Range range) {
      read_stamps(cells_.data(), first_ranks.data(), range, ranks);
    });
  }

 private:
  struct Sublist {
    std::int32_t first = -1;  // none if its cut fell on the tail
    std::int32_t length = 0;
    Cell last = stamp(0);  // what its last cell held
  };

  // Returns the head, which is the one node that is missing from the sum of the links.
  std::int32_t copy_links() {
    std::atomic<std::int64_t> head = std::ssize(next_) * (std::ssize(next_) - 1) / 2 - 1;
    std::atomic<bool> in_range = true;
    for_each_tile(tiles_, threads_, [&](std::size_t, Range range) {
      const Links links = next_.subspan(range.begin, range.size());
      head -= PRAM_DISPATCH(widen_links)(next_.data(), cells_.data(), range);
      if (pram::reduce(links, ScanOp::min) < -1 || pram::reduce(links, ScanOp::max) >= std::ssize(next_)) {
        in_range = false;
      }
    });
    if (!in_range || head < 0 || head >= std::ssize(next_)) explain_fault(next_);
    return static_cast<std::int32_t>(head);
  }

  // One cut in each block of nodes, at a scrambled place so that a regular list cannot miss them all.
  void cut() {
    for (std::size_t s = 1; s < sublists_.size(); ++s) {
      const Range block = blocks_[s - 1];
      const std::size_t node = block.begin + ((s * 0x9E3779B97F4A7C15 >> 32) * block.size() >> 32);
      sublists_[s].first = next_[node];
      if (next_[node] >= 0) cells_.data()[node] = ~Cell(s);
    }
  }

  // Returns false if there is no sublist left to start.
  bool start(Range& claimed, std::int64_t round, Cell*& at, Cell& stamp_at_round_0) {
    for (;; ++claimed.begin) {
      if (claimed.size() == 0) {
        claimed.begin = claimed_.fetch_add(kClaim);
        claimed.end = claimed.begin + kClaim;
      }
      if (claimed.begin >= sublists_.size()) return false;
      if (sublists_[claimed.begin].first >= 0) break;
    }
    at = cells_.data() + sublists_[claimed.begin].first;
    stamp_at_round_0 = stamp(++claimed.begin) - round;
    return true;
  }

  template <std::size_t kWalkers>
  void walk() {
    Cell* const cells = cells_.data();
    Cell* at[kWalkers];
    Cell stamps[kWalkers];
    Range claimed;
    std::size_t walkers = 0;
    while (walkers < kWalkers && start(claimed, 0, at[walkers], stamps[walkers])) ++walkers;
    for (std::int64_t round = 0; walkers > 0; ++round) {
      for (std::size_t w = walkers; w-- > 0;) {
        // In a malformed list, two threads may meet at a cell.
        const std::atomic_ref<Cell> cell(*at[w]);
        const Cell link = cell.load(std::memory_order_relaxed), stamped = stamps[w] + round;
        cell.store(stamped, std::memory_order_relaxed);
        if (link >= 0) [[likely]] {
          at[w] = cells + link;
          hwy::Prefetch(at[w]);
          continue;
        }
        Sublist& done = sublists_[sublist_of(stamped) - 1];
        done.length = static_cast<std::int32_t>(stamped) + 1;
        done.last = link;
        if (start(claimed, round + 1, at[w], stamps[w])) continue;
        at[w] = at[--walkers];
        stamps[w] = stamps[walkers];
      }
    }
  }

  // A path from the head that reaches the tail after n nodes has met each node once, which proves the list.
  std::vector<std::int32_t> rank_sublists() const {
    std::vector<std::int32_t> first_ranks(sublists_.size() + 1);
    std::int64_t left = std::ssize(next_);
    for (std::size_t s = 0; left > 0 && !is_stamp(sublists_[s].last); s = ~sublists_[s].last) {
      first_ranks[s + 1] = static_cast<std::int32_t>(left - 1);
      left -= sublists_[s].length;
      if (sublists_[s].last != ~0) continue;
      if (left == 0) return first_ranks;
      break;
    }
    explain_fault(next_);
  }

  static void read_stamps(const Cell* cells, const std::int32_t* first_ranks, Range range,
                          std::int32_t* ranks) {
#pragma GCC unroll 4
    for (std::size_t i = range.begin; i < range.end; ++i) {
      ranks[i] = first_ranks[sublist_of(cells[i])] - static_cast<std::int32_t>(cells[i]);
    }
  }

  static constexpr std::size_t kClaim = 16;

  const Links next_;
  const bool in_cache_;
  const Tiling tiles_;
  const int threads_;
  const Tiling blocks_;
  const Scratch<Cell> cells_;
  std::vector<Sublist> sublists_;
  std::atomic<std::size_t> claimed_ = 0;
};

}  // namespace
}  // namespace pram::inline kernels::impl

void pram::kernels::rank_list(std::span<const std::int32_t> next, std::span<std::int32_t> ranks,
                              Execution execution) {
  using namespace impl;
  if (next.size() > std::numeric_limits<std::int32_t>::max()) refuse("a link has only 32 bits");
  require_room(output(ranks), next.size());
  require_same_or_apart(input(next), output(ranks));
  if (!next.empty()) ListRanker(next, execution).run(ranks.data());
}
#endif
