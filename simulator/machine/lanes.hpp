// A value across the processors of a frame, and the set of those that are active.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "simulator/machine/arithmetic.hpp"
#include "simulator/machine/pool.hpp"

namespace pram::machine {

using Lane = std::uint32_t;

// The machine's addresses are the host's, so that an array argument is a number like any other.
inline Word* pointer(Word address) {
  return reinterpret_cast<Word*>(static_cast<std::uintptr_t>(address));  // NOLINT(performance-no-int-to-ptr)
}
inline Word address_of(const void* memory) {
  return static_cast<Word>(reinterpret_cast<std::uintptr_t>(memory));
}

// A plane over the lanes of a rectangular parfor, which stand in rows of `width`.
struct Grid {
  Word base = 0, per_row = 0, per_column = 0;
  Lane width = 1;

  Word at(Lane row, Lane column) const {
    return plus(base, plus(times(per_row, row), times(per_column, column)));
  }
};

// base + stride × lane, unless the stride is one of the markers. The sum wraps, but a line is only made when
// it is exact on the active lanes, so its two ends speak for everything between them.
struct Lanes {
  static constexpr Word kColumn = INT64_MIN;    // base is the address of a word for each lane
  static constexpr Word kStream = kColumn + 1;  // base names a stream of the current plan
  static constexpr Word kInside = kColumn + 2;  // 1 for an interval of lanes packed in base, and else 0
  static constexpr Word kOutside = kColumn + 3;
  static constexpr Word kGrid = kColumn + 4;  // base is the address of a Grid
  static constexpr Word kSteepest = Word{1} << 62;

  Word base = 0, stride = 0;

  static Lanes column(const Word* words) { return {address_of(words), kColumn}; }
  static Lanes interval(Lane begin, Lane end, bool inside) {
    return {static_cast<Word>(std::uint64_t{end} << 32 | begin), inside ? kInside : kOutside};
  }
  static Lanes through(Lane lane, Word value, Word stride) {
    return {minus(value, times(stride, lane)), stride};
  }
  static bool is_usable_stride(Word stride) { return stride > -kSteepest && stride < kSteepest; }

  bool is_uniform() const { return stride == 0; }
  bool is_line() const { return stride > kGrid; }
  bool is_grid() const { return stride == kGrid; }
  bool is_column() const { return stride == kColumn; }
  bool is_stream() const { return stride == kStream; }
  bool is_interval() const { return stride == kInside || stride == kOutside; }
  const Grid& grid() const { return *reinterpret_cast<const Grid*>(pointer(base)); }
  Lane begin() const { return static_cast<Lane>(base); }
  Lane end() const { return static_cast<Lane>(bits(base) >> 32); }

  // Not for a stream.
  Word at(Lane lane) const {
    if (is_line()) return plus(base, times(stride, lane));
    if (is_column()) return pointer(base)[lane];
    if (is_grid()) return grid().at(lane / grid().width, lane % grid().width);
    return (lane >= begin() && lane < end()) == (stride == kInside);
  }
};

// Lanes in increasing order: a range, or a stretch of a shared list.
class Selection {
 public:
  Selection() = default;
  Selection(Lane first, Lane size) : start_(first), size_(size) {}
  Selection(const Selection& other) : list_(other.list_), start_(other.start_), size_(other.size_) {
    if (list_ != nullptr) ++list_->owners;
  }
  Selection(Selection&& other) noexcept
      : list_(std::exchange(other.list_, nullptr)), start_(other.start_), size_(other.size_) {}
  Selection& operator=(Selection other) noexcept {
    std::swap(list_, other.list_);
    start_ = other.start_;
    size_ = other.size_;
    return *this;
  }
  ~Selection() {
    if (list_ != nullptr && --list_->owners == 0) list_->pool->give(list_, list_->bytes);
  }

  // An empty list with room for `capacity` lanes. Fill it through room(), then call close().
  static Selection open(Pool& pool, Lane capacity) {
    const std::size_t bytes = sizeof(List) + (std::size_t{capacity} + kSlack) * sizeof(Lane);
    Selection selection;
    selection.list_ = new (pool.take(bytes)) List{&pool, bytes, 1};
    return selection;
  }
  Lane* room() { return lanes_of(list_); }
  void close(Lane size) { *this = with(0, size); }

  template <class Predicate>
  Selection filter(Pool& pool, Predicate keep) const {
    Selection kept = open(pool, size_);
    Lane count = 0;
    for_each([&](Lane lane) {
      kept.room()[count] = lane;
      count += keep(lane) ? 1 : 0;
    });
    kept.close(count);
    return kept;
  }

  // The lanes from `begin` up to, but not including, `end`.
  Selection between(Lane begin, Lane end) const {
    const Lane from = position_of(begin);
    return with(start_ + from, std::max(position_of(end), from) - from);
  }

  template <class Function>
  void for_each(Function function) const {
    const Lane size = size_, start = start_;
    if (const Lane* lanes = list()) {
      for (Lane k = 0; k < size; ++k) function(lanes[k]);
    } else {
      for (Lane k = 0; k < size; ++k) function(start + k);
    }
  }

  Lane size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Lane* list() const { return list_ == nullptr ? nullptr : lanes_of(list_) + start_; }
  Lane operator[](Lane position) const { return list_ == nullptr ? start_ + position : list()[position]; }
  Lane front() const { return (*this)[0]; }
  Lane back() const { return (*this)[size_ - 1]; }

 private:
  // Branch-free filters write a little past the lanes that they keep.
  static constexpr std::size_t kSlack = 16;
  struct List {
    Pool* pool;
    std::size_t bytes, owners;
  };
  static Lane* lanes_of(List* list) { return reinterpret_cast<Lane*>(list + 1); }

  Lane position_of(Lane lane) const {
    if (list_ == nullptr) return std::min(std::max(lane, start_) - start_, size_);
    return static_cast<Lane>(std::lower_bound(list(), list() + size_, lane) - list());
  }

  // Part of the same list, which becomes a range if it has no gaps.
  Selection with(Lane start, Lane size) const {
    if (size == 0) return {};
    Selection part = *this;
    part.start_ = start;
    part.size_ = size;
    return part.back() - part.front() == size - 1 ? Selection(part.front(), size) : part;
  }

  List* list_ = nullptr;
  Lane start_ = 0, size_ = 0;
};

// A value for each position of a selection, which lasts until the step is settled.
struct Strip {
  Word base = 0, scale = 0;
  const Word* list = nullptr;  // if null, the lane stands in for the list's entry

  Word at(const Selection& lanes, Lane position) const {
    return plus(base, times(scale, list != nullptr ? list[position] : Word{lanes[position]}));
  }

  // Calls `use` with a function from positions to values that has no branches, for the sake of tight loops.
  template <class Use>
  void read(const Selection& lanes, Use use) const {
    if (list != nullptr) {
      use([strip = *this](Lane k) { return plus(strip.base, times(strip.scale, strip.list[k])); });
    } else if (scale == 0) {
      use([value = base](Lane) { return value; });
    } else {
      use([this, &lanes](Lane k) { return at(lanes, k); });
    }
  }
};

}  // namespace pram::machine
