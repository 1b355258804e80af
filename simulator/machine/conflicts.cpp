#include "simulator/machine/conflicts.hpp"

#include "simulator/machine/cells.hpp"

namespace pram::machine {
namespace {

constexpr std::size_t kMostParties = 8;

// The first few and the last, and the first of each other statement that took part.
void keep_few(std::vector<Touch>& touches) {
  std::vector<Touch> kept;
  for (std::size_t k = 0; k < touches.size(); ++k) {
    const auto has_its_site = [&](const Touch& other) {
      return other.access->site == touches[k].access->site;
    };
    const bool is_new =
        kept.size() < 2 * kMostParties && std::none_of(kept.begin(), kept.end(), has_its_site);
    if (k + 1 < kMostParties || k + 1 == touches.size() || is_new) kept.push_back(touches[k]);
  }
  touches = std::move(kept);
}

using Writes = ModelRules::Writes;

}  // namespace

ConflictChecker::ConflictChecker(const Code& code, const Options& options, Model model,
                                 const Accesses& accesses, Memory& memory, Tally& tally,
                                 const SymbolTable& symbols)
    : code_(code),
      accesses_(accesses),
      memory_(memory),
      tally_(tally),
      symbols_(symbols),
      rules_(rules_of(model)),
      seed_(scramble(options.seed ^ 0xA8B1)),
      fast_paths_(options.fast_paths),
      collisions_(options.fast_paths),
      writer_(code, accesses),
      cycles_(code.cycles) {}

void ConflictChecker::sort_into_cycles() {
  for (const int cycle : occupied_) cycles_[cycle].clear();
  occupied_.clear();
  uncounted_writes_.clear();
  collisions_.forget();
  for (const Access& access : accesses_.all) {
    if (access.cycle == Site::kNoCycle) {
      if (access.width > 0 && !access.is_note) uncounted_writes_.push_back(&access);
      continue;
    }
    const Word* guard = access.guard;
    if (guard != nullptr && std::all_of(guard, guard + accesses_.lanes(access).size(), std::logical_not<>()))
      continue;
    tally_.use_cycle(access.cycle);
    if (cycles_[access.cycle].empty()) occupied_.push_back(access.cycle);
    cycles_[access.cycle].push_back(&access);
  }
  std::sort(occupied_.begin(), occupied_.end());
}

void ConflictChecker::check_reads(std::int64_t step) {
  sort_into_cycles();
  for (const int cycle : occupied_) {
    if (code_.garbage && !code_.is_write(cycle)) check_garbage(cycles_[cycle], step);
  }
  for (const int cycle : occupied_) {
    if (code_.is_write(cycle) || !checks_reads() || !collisions_.any(accesses_, cycles_[cycle])) continue;
    require(Model::crew);
    if (!rules_.shares_reads)
      report(RawViolation::Kind::concurrent_read, accesses_.touches(cycles_[cycle]), step);
  }
}

void ConflictChecker::check_garbage(const Cycle& cycle, std::int64_t step) {
  std::vector<Touch> touches;
  for (const Access* access : cycle) {
    accesses_.for_each(*access, [&](Lane position, Word address) {
      if (written_flag(address) == 0) touches.push_back({address, access, position});
    });
  }
  if (!touches.empty()) report(RawViolation::Kind::garbage_read, std::move(touches), step);
}

void ConflictChecker::commit_writes(std::int64_t step) {
  for (const int cycle : occupied_) {
    if (code_.is_write(cycle)) commit(cycles_[cycle], step);
  }
  writer_.commit(uncounted_writes_);
}

// The rule for writes. Resolving is right with or without a collision, so the search for one can be skipped
// once it could teach nothing.
void ConflictChecker::commit(const Cycle& cycle, std::int64_t step) {
  const bool expects_collisions = fast_paths_ && rules_.writes != Writes::refused &&
                                  !is_weaker(weakest_, Model::common) && cycle.size() == 1;
  if (!expects_collisions && !collisions_.any(accesses_, cycle)) return writer_.commit(cycle);
  require(Model::common);
  if (rules_.writes == Writes::must_agree) {
    writer_.commit(cycle);
    if (writer_.all_prevailed(cycle)) return;
  }
  writer_.resolve(cycle, rules_.model, scramble(seed_ + bits(step)));
  if (rules_.writes == Writes::refused || rules_.writes == Writes::must_agree) {
    report(RawViolation::Kind::concurrent_write, accesses_.touches(cycle), step);
  } else if (weakest_ != rules_.model && !writer_.all_prevailed(cycle)) {
    require(rules_.model);
  }
}

bool ConflictChecker::values_agree(const Touch* begin, const Touch* end) const {
  const std::size_t width = begin->access->width;
  return std::all_of(begin, end, [&](const Touch& touch) {
    for (std::size_t field = 0; field < width; ++field) {
      if (accesses_.value(*touch.access, touch.position, field) !=
          accesses_.value(*begin->access, begin->position, field)) {
        return false;
      }
    }
    return true;
  });
}

// The slow path, once something is known to be wrong: finds the first cell that is misused, and who did it.
void ConflictChecker::report(RawViolation::Kind kind, std::vector<Touch> touches, std::int64_t step) {
  std::stable_sort(touches.begin(), touches.end(),
                   [](const Touch& a, const Touch& b) { return a.address < b.address; });
  const bool may_agree = kind == RawViolation::Kind::concurrent_write && rules_.writes == Writes::must_agree;
  std::vector<Touch> first;
  std::pair<std::int64_t, Word> first_cell{INT64_MAX, 0};
  std::int64_t cells = 0;
  for (const Touch *begin = touches.data(), *all_end = begin + touches.size(), *end = begin; begin != all_end;
       begin = end) {
    while (end != all_end && end->address == begin->address) ++end;
    if (kind != RawViolation::Kind::garbage_read &&
        (end == begin + 1 || (may_agree && values_agree(begin, end))))
      continue;
    ++cells;
    const Location location = memory_.locate(begin->address);
    if (std::pair(location.array, location.offset) > first_cell) continue;
    first_cell = {location.array, location.offset};
    first.assign(begin, end);
  }
  violations_.push_back(describe(kind, std::move(first), step));
  violations_.back().other_cells = cells - 1;
}

RawViolation ConflictChecker::describe(RawViolation::Kind kind, std::vector<Touch> touches,
                                       std::int64_t step) const {
  const Site& first_site = code_.sites[touches[0].access->site];
  RawViolation found{kind, step, tally_.cycle_number(first_site.cycle), touches[0].address,
                     memory_.name_of(touches[0].address)};
  found.count = static_cast<std::int64_t>(touches.size());
  if (first_site.is_write) found.values_agree = values_agree(touches.data(), touches.data() + touches.size());
  keep_few(touches);
  std::stable_sort(touches.begin(), touches.end(),
                   [&](const Touch& a, const Touch& b) { return accesses_.path(a) < accesses_.path(b); });
  for (const Touch& touch : touches) {
    const Batch& batch = accesses_.batches[touch.access->batch];
    ProcessorName name = name_of(batch.frame, batch.lanes[touch.position]);
    RawViolation::Party party{touch.access->site, std::move(name.label), name.index};
    if (first_site.is_write)
      party.value = accesses_.written(*touch.access, touch.position, first_site.type, symbols_);
    found.parties.push_back(std::move(party));
  }
  return found;
}

}  // namespace pram::machine
