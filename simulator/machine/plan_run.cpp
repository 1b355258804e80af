// Running a plan: the order of its tiles, its stores, and its first fault.
#include "simulator/machine/plan.hpp"

namespace pram::machine {
namespace {

Lanes target_of(const Store& store) { return {plus(store.address.base, store.offset), store.address.stride}; }

}  // namespace

Plan::Footprint Plan::footprint(Lanes line) const {
  const Word first = line.at(lanes_->front()), last = line.at(lanes_->back());
  return {std::min(first, last), std::max(first, last), line};
}

void Plan::note_gather(const Stream& address) {
  const Word limit = address.source == kNone ? 0 : streams_[address.source].limit;
  if (limit == 0) {
    footprints_.push_back({INT64_MIN, INT64_MAX, {}});
  } else {
    const Word last = plus(address.base, times(address.scale, limit - 1));
    footprints_.push_back({std::min(address.base, last), std::max(address.base, last), {}});
  }
}

bool Plan::store_in_place(const std::vector<Store>& stores) {
  bool needs_forward = false, needs_backward = false;
  const std::size_t reads = footprints_.size();
  for (const Store& store : stores) {
    if (!evidently_distinct(store.address)) return false;
    if (is_immediate()) continue;
    const Footprint written = footprint(target_of(store));
    for (std::size_t k = 0; k < footprints_.size(); ++k) {
      const Footprint& other = footprints_[k];
      if (other.most < written.least || written.most < other.least) continue;
      if (other.line.stride != written.line.stride) return false;
      const Word gap = minus(other.line.base, written.line.base);
      if (gap == 0 || gap % written.line.stride != 0) continue;
      if (k >= reads) return false;  // two writes to one cell must keep their order
      // A lane reads what a later lane writes, or else what an earlier one does.
      (gap / written.line.stride > 0 ? needs_forward : needs_backward) = true;
    }
    footprints_.push_back(written);
  }
  if (needs_forward && needs_backward) return false;
  backward_ = needs_backward;
  stores_.insert(stores_.end(), stores.begin(), stores.end());
  return true;
}

// All the values and addresses are in hand before the first store changes what they may have borrowed.
void Plan::add_stores() {
  for (Store& store : stores_) {
    const int value = stream_of(store.value);
    const bool is_plain_copy = stores_.size() == 1 && store.address.stride == kWordBytes;
    store.value = lanes_of(is_plain_copy ? value : own_copy(value));
    if (!store.address.is_line() && !store.address.is_stream())
      store.address = lanes_of(stream_of(store.address));
  }
  for (const Store& store : stores_) {
    Pass pass{.loop = loops::store_line, .a = static_cast<int>(store.value.base)};
    if (store.address.is_line()) {
      pass.x = target_of(store).base;
      pass.y = store.address.stride;
    } else {
      const Stream& address = streams_[store.address.base];
      pass.loop = loops::scatter;
      pass.b = address.source == kNone ? static_cast<int>(store.address.base) : address.source;
      pass.x = plus(address.base, store.offset);
      pass.y = address.scale;
    }
    if (is_immediate()) {
      pass.loop(tile_of(pass, 0, lanes_->size()));
    } else {
      passes_.push_back(pass);
    }
  }
}

Tile Plan::tile_of(const Pass& pass, Lane start, Lane size) const {
  const auto words = [&](int stream) -> Word* {
    return stream == kNone ? nullptr : streams_[stream].words + (streams_[stream].is_whole ? start : 0);
  };
  const Lane* list = lanes_->list();
  return {words(pass.out),
          words(pass.a),
          words(pass.b),
          words(pass.c),
          pass.x,
          pass.y,
          list == nullptr ? nullptr : list + start,
          (*lanes_)[start],
          size};
}

bool Plan::run_pass(const Pass& pass, Lane start, Lane size, LaneFault& fault) const {
  const Tile tile = tile_of(pass, start, size);
  if (pass.loop(tile) == 0) return true;
  const Word* counts = tile_of({.a = pass.guard}, start, size).a;
  for (Lane k = 0; k < size; ++k) {
    const Word a = tile.a != nullptr ? tile.a[k] : tile.x, b = tile.b != nullptr ? tile.b[k] : tile.y;
    Word kind = 0;
    apply(pass.op, a, b, kind);
    if (kind == 0 || (counts != nullptr && counts[k] == 0)) continue;
    fault = {pass.instruction, static_cast<FaultKind>(kind), (*lanes_)[start + k], a, b};
    return false;
  }
  return true;
}

// After a fault, the other tiles still run up to that pass, since one of them may fail sooner.
template <class AfterTile>
void Plan::run_tiles(AfterTile after_tile) {
  const Lane size = lanes_->size(), tiles = (size - 1) / tile_ + 1;
  std::size_t failed = passes_.size();
  LaneFault first{};
  for (Lane t = 0; t < tiles; ++t) {
    const Lane start = (backward_ ? tiles - 1 - t : t) * tile_, count = std::min(tile_, size - start);
    for (std::size_t k = 0; k < passes_.size() && k <= failed; ++k) {
      LaneFault fault{};
      if (run_pass(passes_[k], start, count, fault)) continue;
      if (k < failed || fault.lane < first.lane) first = fault;
      failed = k;
    }
    if (failed == passes_.size()) after_tile(start, count);
  }
  if (failed < passes_.size()) throw first;
}

void Plan::run() {
  add_stores();
  if (!passes_.empty()) run_tiles([](Lane, Lane) {});
  clear();
}

Partition Plan::run_and_split(Lanes condition, bool wants_others) {
  const Selection& lanes = *lanes_;
  if (condition.stride == Lanes::kInside) {
    const bool from_front = condition.begin() <= lanes.front(), to_back = condition.end() > lanes.back();
    if (!wants_others || from_front || to_back) {
      run();
      return {lanes.between(condition.begin(), condition.end()),
              from_front ? lanes.between(condition.end(), UINT32_MAX) : lanes.between(0, condition.begin())};
    }
  }
  const Pass reader{.a = stream_of(condition)};
  Partition parts{Selection::open(pool_, lanes.size()),
                  Selection::open(pool_, wants_others ? lanes.size() : 0)};
  std::size_t chosen = 0, others = 0;
  run_tiles([&](Lane start, Lane size) {
    const Tile tile = tile_of(reader, start, size);
    chosen += loops::choose(tile, true, parts.chosen.room() + chosen);
    if (wants_others) others += loops::choose(tile, false, parts.others.room() + others);
  });
  parts.chosen.close(static_cast<Lane>(chosen));
  parts.others.close(static_cast<Lane>(others));
  clear();
  return parts;
}

void Plan::clear() {
  streams_.clear();
  passes_.clear();
  stores_.clear();
  footprints_.clear();
  tile_buffers_used_ = 0;
  backward_ = false;
}

}  // namespace pram::machine
