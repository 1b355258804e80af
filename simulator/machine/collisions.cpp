#include "simulator/machine/collisions.hpp"

#include "simulator/machine/loops.hpp"

namespace pram::machine {
namespace {

constexpr int kAddressShift = 3;
// A bitmap has to be cleared. With more bits than this for each access, sorting is cheaper.
constexpr std::uint64_t kMostBitsEach = 1024;

// As where both arms of an `if` write A[i]. No lane is in two batches.
bool share_one_line(const Accesses& accesses, const Cycle& cycle) {
  const Access& first = *cycle[0];
  return first.address.scale != 0 && std::all_of(cycle.begin(), cycle.end(), [&](const Access* access) {
           return access->address.list == nullptr && access->address.base == first.address.base &&
                  access->address.scale == first.address.scale &&
                  accesses.batches[access->batch].frame == accesses.batches[first.batch].frame;
         });
}

}  // namespace

// Accesses whose ranges of addresses are apart need no closer look.
bool Collisions::any(const Accesses& accesses, const Cycle& cycle) {
  if (cycle.size() == 1 && fast_paths_) return within(accesses, *cycle[0]);
  if (fast_paths_ && share_one_line(accesses, cycle)) return false;
  extents_.clear();
  for (const Access* access : cycle) {
    const Selection& lanes = accesses.lanes(*access);
    const Strip& address = access->address;
    Word first = address.at(lanes, 0), last = address.at(lanes, lanes.size() - 1);
    if (address.list != nullptr) {
      first = INT64_MAX, last = 0;
      accesses.for_each(*access,
                        [&](Lane, Word at) { first = std::min(first, at), last = std::max(last, at); });
      if (last == 0) continue;
    }
    Extent& extent = extents_.emplace_back();
    extent.least = std::min(first, last), extent.most = std::max(first, last), extent.access = access;
  }
  const Extent *begin = extents_.data(), *end = begin + extents_.size();
  if (!fast_paths_) return among(accesses, begin, end);
  const auto by_least = [](const Extent& a, const Extent& b) { return a.least < b.least; };
  if (!std::is_sorted(begin, end, by_least)) std::sort(extents_.begin(), extents_.end(), by_least);
  while (begin != end) {
    const Extent* next = begin + 1;
    for (Word most = begin->most; next != end && next->least <= most; ++next)
      most = std::max(most, next->most);
    if (next == begin + 1 ? within(accesses, *begin->access) : among(accesses, begin, next)) return true;
    begin = next;
  }
  return false;
}

bool Collisions::within(const Accesses& accesses, const Access& access) {
  const Lane size = accesses.lanes(access).size();
  const Strip& address = access.address;
  if (size == 1 || ((address.list == nullptr || access.listed.is_distinct) && address.scale != 0))
    return false;
  if (access.guard != nullptr) {
    const Extent extent{0, 0, &access};
    return among(accesses, &extent, &extent + 1);
  }
  if (address.scale == 0) return true;
  // D[Next[i]] and Next[Next[i]] share one list of offsets.
  if (std::find(distinct_lists_.begin(), distinct_lists_.end(), address.list) != distinct_lists_.end())
    return false;
  if (has_duplicates(address.list, size, address.scale == 1 ? kAddressShift : 0)) return true;
  if (accesses.batches.size() == 1) distinct_lists_.push_back(address.list);
  return false;
}

bool Collisions::among(const Accesses& accesses, const Extent* begin, const Extent* end) {
  addresses_.clear();
  for (; begin != end; ++begin) {
    accesses.for_each(*begin->access, [&](Lane, Word address) { addresses_.push_back(address); });
  }
  return addresses_.size() > 1 && has_duplicates(addresses_.data(), addresses_.size(), kAddressShift);
}

// The low `shift` bits of all the values are equal.
bool Collisions::has_duplicates(const Word* values, std::size_t size, int shift) {
  const loops::Spread spread = loops::spread(values, size);
  if (spread.is_monotone && fast_paths_) return false;
  const std::uint64_t range = bits(minus(spread.most, spread.least)) >> shift;
  if (range / kMostBitsEach > size || !fast_paths_) {
    sorted_.assign(values, values + size);
    std::sort(sorted_.begin(), sorted_.end());
    return std::adjacent_find(sorted_.begin(), sorted_.end()) != sorted_.end();
  }
  if (range < size - 1) return true;
  marks_.assign(static_cast<std::size_t>(range / 64 + 1), 0);
  std::uint64_t* marks = marks_.data();
  std::uint64_t seen = 0;
  for (std::size_t k = 0; k < size; ++k) {
    const std::uint64_t cell = bits(values[k] - spread.least) >> shift, bit = std::uint64_t{1} << cell % 64;
    seen |= marks[cell / 64] & bit;
    marks[cell / 64] |= bit;
  }
  return seen != 0;
}

}  // namespace pram::machine
