// Running a plan: the order of its tiles, its stores, and its first fault.
#include "simulator/machine/plan.hpp"

namespace pram::machine {

Plan::Footprint Plan::footprint(Form address) const {
  const ColumnFacts bounds = address.source == kNone ? ColumnFacts{true, lanes_->front(), lanes_->back()}
                                                     : streams_[address.source].facts;
  if (!bounds.is_bounded()) return {INT64_MIN, INT64_MAX, address};
  const Word first = address.line.at(bounds.least), last = address.line.at(bounds.most);
  return {std::min(first, last), std::max(first, last), address};
}

bool Plan::store_in_place(const std::vector<Store>& stores) {
  for (const Store& store : stores) {
    if (!evidently_distinct(store.address)) return false;
    if (is_immediate()) continue;
    Form target = form_of(store.address);
    target.line.base = plus(target.line.base, store.offset);
    if (!allows_in_place(footprint(target))) return false;
    footprints_.push_back(footprint(target));
  }
  if (forward_ && backward_) return false;
  stores_.insert(stores_.end(), stores.begin(), stores.end());
  return true;
}

bool Plan::allows_in_place(const Footprint& written) {
  const auto [source, line] = written.form;
  for (std::size_t k = 0; k < footprints_.size(); ++k) {
    const Footprint& other = footprints_[k];
    if (other.most < written.least || written.most < other.least) continue;
    if (other.form.source != source || other.form.line.stride != line.stride) return false;
    const Word gap = minus(other.form.line.base, line.base);
    if (gap == 0 || gap % line.stride != 0) continue;
    if (k >= reads_ || source != kNone) return false;
    // A lane reads what a later lane writes, or else what an earlier one does.
    (gap / line.stride > 0 ? forward_ : backward_) = true;
  }
  return true;
}

// A statement's only store needs no pass if its value can be computed where it goes: in consecutive words
// that nothing in the plan reads.
bool Plan::compute_in_place(const Store& store) {
  const bool is_consecutive = store.address.stride == kWordBytes && lanes_->list() == nullptr;
  if (!is_consecutive || is_immediate() || !fast_paths_) return false;
  Stream& value = streams_[stream_of(store.value)];
  Word* const words = pointer(store.address.at(lanes_->front()) + store.offset);
  const Word bytes = lanes_->size() * kWordBytes, least = address_of(words);
  const auto is_read = [&](const Footprint& read) {
    return read.most >= least && read.least < least + bytes;
  };
  const auto is_borrowed = [&](const Stream& other) {
    return other.is_borrowed && std::abs(address_of(other.words) - least) < bytes;
  };
  if (value.is_whole ||
      std::any_of(footprints_.begin(), footprints_.begin() + static_cast<std::ptrdiff_t>(reads_), is_read) ||
      std::any_of(streams_.begin(), streams_.end(), is_borrowed)) {
    return false;
  }
  value.words = words;
  return value.is_whole = true;
}

// All the values and addresses are in hand before the first store changes what they may have borrowed.
void Plan::add_stores() {
  const bool is_only = stores_.size() == 1;
  if (is_only && compute_in_place(stores_[0])) return;
  store_passes_.clear();
  for (const Store& store : stores_) {
    const int value = stream_of(store.value);
    const auto [source, line] = form_of(store.address);
    Pass& pass = store_passes_.emplace_back();
    pass.loop = source == kNone ? loops::store_line : loops::scatter;
    pass.a = is_only && source == kNone && line.stride == kWordBytes ? value : own_copy(value);
    pass.b = is_only || source == kNone ? source : own_copy(source);
    pass.x = plus(line.base, store.offset);
    pass.y = line.stride;
  }
  for (const Pass& pass : store_passes_) {
    if (is_immediate()) {
      pass.loop(tile_of(pass, 0, lanes_->size()));
    } else {
      passes_.push_back(pass);
    }
  }
}

// For a pass whose loop reported a doubt.
std::optional<LaneFault> Plan::find_fault(const Pass& pass, Lane start, Lane size) const {
  const Tile tile = tile_of(pass, start, size);
  const Word* counts = words_of(pass.guard, start);
  for (Lane k = 0; k < size; ++k) {
    const Word a = tile.a != nullptr ? tile.a[k] : tile.x, b = tile.b != nullptr ? tile.b[k] : tile.y;
    Word kind = 0;
    apply(pass.op, a, b, kind);
    if (kind == 0 || (counts != nullptr && counts[k] == 0)) continue;
    return LaneFault{pass.instruction, static_cast<FaultKind>(kind), (*lanes_)[start + k], a,
                     pass.op == Opcode::shift_right_exact ? Word{1} << b : b};
  }
  return std::nullopt;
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
      if (passes_[k].loop(tile_of(passes_[k], start, count)) == 0) continue;
      const std::optional<LaneFault> fault = find_fault(passes_[k], start, count);
      if (!fault) continue;
      if (k < failed || fault->lane < first.lane) first = *fault;
      failed = k;
    }
    if (failed == passes_.size()) after_tile(start, count);
  }
  if (failed < passes_.size()) throw first;
}

void Plan::run() {
  if (!stores_.empty()) add_stores();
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
    const std::size_t taken = loops::choose(tile_of(reader, start, size), parts.chosen.room() + chosen,
                                            wants_others ? parts.others.room() + others : nullptr);
    chosen += taken;
    if (wants_others) others += size - taken;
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
  reads_ = 0;
  if (std::exchange(has_grids_, false)) grids_.clear();
  tile_buffers_used_ = 0;
  backward_ = forward_ = false;
}

}  // namespace pram::machine
