#include "simulator/machine/observer_feed.hpp"

#include <map>

#include "simulator/machine/cells.hpp"

namespace pram::machine {
namespace {

// Variables take the first store ids, and arrays the rest.
std::int64_t store_of_array(const Code& code, std::int64_t array) {
  return static_cast<std::int64_t>(code.variables.size()) + array;
}

Data contents_of(const Block& block, Word copy, bool garbage) {
  const std::vector<Bounds> bounds = block.shape();
  std::vector<Word> strides(bounds.size(), block.cell_bytes);
  for (std::size_t k = bounds.size(); k-- > 1;) strides[k - 1] = strides[k] * bounds[k].length;
  return copy_out(block.declaration->type, block.first_cell + copy * block.copy_bytes(), bounds, strides,
                  garbage);
}

}  // namespace

void ObserverFeed::start() {
  std::vector<pram::Store> stores;
  announce_arrays(stores);
  observer_.on_start(stores);
}

bool ObserverFeed::begin_step(std::int64_t number) {
  summary_ = {.number = number};
  has_batch_ = false;
  return has_detail_ = observer_.wants_detail(number);
}

bool ObserverFeed::add_batch(const Batch& batch, std::int64_t active, const Tally& tally) {
  if (!std::exchange(has_batch_, true)) {
    summary_.line = code_.places[batch.place].own_line();
    summary_.phase = tally.phase_names(batch.phase);
  }
  summary_.active += active;
  return has_detail_ = has_detail_ && has_room_for(0);
}

void ObserverFeed::announce_arrays(std::vector<pram::Store>& stores) {
  const std::vector<Block>& blocks = memory_.blocks();
  auto block = std::partition_point(blocks.begin(), blocks.end(),
                                    [&](const Block& b) { return b.id < arrays_announced_; });
  for (; block != blocks.end(); ++block) {
    arrays_announced_ = block->id + block->copies;
    for (Word copy = 0; copy < block->copies && !block->declaration->extents.empty(); ++copy) {
      Data contents = block->cells <= observer_.most_cells() ? contents_of(*block, copy, code_.garbage)
                                                             : Data{block->shape(), block->declaration->type};
      contents.symbols = symbols_;
      stores.push_back(
          {store_of_array(code_, block->id + copy), block->declaration->name, false, std::move(contents)});
    }
  }
}

Cell ObserverFeed::cell_of_token(Word token) {
  const Cell cell{token >> kTokenBits, token & ((Word{1} << kTokenBits) - 1)};
  if (variables_announced_.insert(cell.store).second) {
    detail_.stores.push_back({cell.store, code_.variables[static_cast<std::size_t>(cell.store)], true});
  }
  return cell;
}

Cell ObserverFeed::cell_at(Word address) {
  const Location location = memory_.locate(address);
  if (location.block->declaration->extents.empty()) return cell_of_token(aliases_[address]);
  return {store_of_array(code_, location.array), location.offset};
}

pram::Batch ObserverFeed::describe(const Batch& batch, const Tally& tally, const Frame* processors) {
  const Place& place = code_.places[batch.place];
  pram::Batch described{place.span, place.own_line(), tally.phase_names(batch.phase)};
  described.processors.reserve(batch.lanes.size());
  described.labels.reserve(batch.lanes.size());
  batch.lanes.for_each([&](Lane lane) {
    ProcessorName name = name_of(batch.frame, lane);
    std::int64_t number = processors != nullptr ? name.index : lane;
    if (accesses_.batches.size() > 1) {
      while (processors_taken_.count(next_processor_) > 0) ++next_processor_;
      if (processors_taken_.count(number) > 0) number = next_processor_;
      processors_taken_.insert(number);
    }
    described.processors.push_back(number);
    described.labels.push_back(std::move(name.label));
  });
  return described;
}

pram::Access ObserverFeed::describe(const Access& access, const Tally& tally) {
  const Site& site = code_.sites[access.site];
  pram::Access described{site.is_write, tally.cycle_number(site.cycle), code_.places[site.place].span};
  const Lane most = accesses_.lanes(access).size();
  described.who.reserve(most);
  described.cells.reserve(most);
  described.values.reserve(most);
  accesses_.for_each(access, [&](Lane position, Word address) {
    described.who.push_back(position);
    described.cells.push_back(access.is_note ? cell_of_token(address) : cell_at(address));
    if (site.is_write) {
      described.values.push_back(accesses_.written(access, position, site.type, *symbols_));
    } else if (site.cycle != Site::kNoCycle) {
      const bool is_junk = code_.garbage && written_flag(address) == 0;
      described.values.push_back(is_junk ? Value(Garbage{})
                                         : decode(site.type, pointer(address), 1, symbols_.get()));
    }
  });
  return described;
}

// `sites` has the site of each of the batch's accesses.
void ObserverFeed::link_sources(const std::vector<int>& sites, pram::Batch& batch) const {
  for (std::size_t k = 0; k < sites.size(); ++k) {
    for (const int source : code_.sites[sites[k]].sources) {
      const auto found = std::find(sites.begin(), sites.end(), source);
      if (found != sites.end()) batch.accesses[k].sources.push_back(static_cast<int>(found - sites.begin()));
    }
  }
}

void ObserverFeed::before_writes(const Tally& tally, const Frame* processors) {
  if (!has_detail_) return;
  if (std::exchange(is_after_gap_, false)) arrays_announced_ = 0;
  announce_arrays(detail_.stores);
  processors_taken_.clear();
  next_processor_ = 0;
  for (const Batch& batch : accesses_.batches) detail_.batches.push_back(describe(batch, tally, processors));
  std::vector<std::vector<int>> sites(accesses_.batches.size());
  for (const Access& access : accesses_.all) {
    pram::Access described = describe(access, tally);
    if (described.who.empty()) continue;
    detail_.batches[access.batch].accesses.push_back(std::move(described));
    sites[access.batch].push_back(access.site);
  }
  for (std::size_t k = 0; k < sites.size(); ++k) link_sources(sites[k], detail_.batches[k]);
}

void ObserverFeed::add_violation(const Violation& violation, Word address) {
  if (has_detail_) detail_.violations.push_back({violation, cell_at(address)});
}

void ObserverFeed::find_resolved_cells() {
  std::vector<std::pair<Word, int>> writes;
  for (const Access& access : accesses_.all) {
    if (access.is_note || !code_.sites[access.site].is_write) continue;
    accesses_.for_each(access, [&](Lane, Word address) { writes.emplace_back(address, access.site); });
  }
  std::sort(writes.begin(), writes.end());
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> contested;  // in the order of the cells
  for (std::size_t k = 1; k < writes.size(); ++k) {
    if (writes[k].first != writes[k - 1].first) continue;
    const Cell cell = cell_at(writes[k].first);
    contested.try_emplace({cell.store, cell.offset}, k);
  }
  for (const auto& [cell, k] : contested) {
    const auto [address, site] = writes[k];
    detail_.resolved.push_back(
        {{cell.first, cell.second}, decode(code_.sites[site].type, pointer(address), 1, symbols_.get())});
  }
}

void ObserverFeed::end_step(std::vector<std::int64_t> failed, bool may_have_collided) {
  summary_.failed = std::move(failed);
  if (has_detail_ && may_have_collided) find_resolved_cells();
  observer_.on_step(summary_, has_detail_ ? &detail_ : nullptr);
  is_after_gap_ = is_after_gap_ || !has_detail_;
  detail_ = {};
}

void ObserverFeed::locate_outputs(const std::function<Word(Operand)>& value_of) {
  std::vector<std::vector<Cell>> outputs;
  for (const OutputView& output : code_.outputs) {
    const View& view = output.view;
    Word size = view.dimensions.empty() ? 0 : 1;
    for (const View::Dimension& dimension : view.dimensions) size *= value_of(dimension.length);
    std::vector<Cell>& cells = outputs.emplace_back();
    for (Word k = 0; k < size && size <= observer_.most_cells(); ++k) {
      Word address = value_of(*view.address), block = size;
      for (const View::Dimension& dimension : view.dimensions) {
        block /= value_of(dimension.length);
        address += k / block % value_of(dimension.length) * value_of(dimension.stride);
      }
      cells.push_back(cell_at(address));
    }
  }
  observer_.on_outputs(outputs);
}

}  // namespace pram::machine
