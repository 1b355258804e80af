#include "simulator/machine/referee.hpp"

#include "simulator/machine/cells.hpp"

namespace pram::machine {
namespace {

constexpr std::size_t kMostParties = 8;

bool is_write(int cycle) { return cycle % 2 == 1; }

// All the reads come before all the writes.
bool is_earlier(int a, int b) { return std::pair(is_write(a), a) < std::pair(is_write(b), b); }

}  // namespace

Referee::Referee(const Code& code, const Options& options, Model model, const Accesses& accesses,
                 Memory& memory, const SymbolTable& symbols)
    : code_(code),
      accesses_(accesses),
      memory_(memory),
      symbols_(symbols),
      model_(model),
      seed_(scramble(options.seed ^ 0xA8B1)),
      fast_paths_(options.fast_paths),
      collisions_(options.fast_paths),
      writer_(code, accesses),
      last_used_(code.cycles),
      cycles_(code.cycles) {}

int Referee::cycle_number(int cycle) const {
  if (cycle == Site::kNoCycle) return 0;
  int number = 1;
  for (int other = 0; other < code_.cycles; ++other) {
    if (last_used_[other] == clock_ && is_earlier(other, cycle)) ++number;
  }
  return number;
}

void Referee::sort_into_cycles() {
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
    use_cycle(access.cycle);
    if (cycles_[access.cycle].empty()) occupied_.push_back(access.cycle);
    cycles_[access.cycle].push_back(&access);
  }
  std::sort(occupied_.begin(), occupied_.end(), is_earlier);
}

void Referee::check_reads(std::int64_t step) {
  sort_into_cycles();
  for (const int cycle : occupied_) {
    if (code_.garbage && !is_write(cycle)) check_garbage(cycles_[cycle], step);
  }
  for (const int cycle : occupied_) {
    if (is_write(cycle) || !checks_reads() || !collisions_.any(accesses_, cycles_[cycle])) continue;
    require(Model::crew);
    if (model_ == Model::erew) report(Breach::Kind::concurrent_read, accesses_.touches(cycles_[cycle]), step);
  }
}

void Referee::check_garbage(const Cycle& cycle, std::int64_t step) {
  std::vector<Touch> touches;
  for (const Access* access : cycle) {
    accesses_.for_each(*access, [&](Lane position, Word address) {
      if (written_flag(address) == 0) touches.push_back({address, access, position});
    });
  }
  if (!touches.empty()) report(Breach::Kind::garbage_read, std::move(touches), step);
}

void Referee::commit_writes(std::int64_t step) {
  for (const int cycle : occupied_) {
    if (is_write(cycle)) commit(cycles_[cycle], step);
  }
  writer_.commit(uncounted_writes_);
}

// The rule for writes. Resolving is right with or without a collision, so the search for one can be skipped
// once it could teach nothing.
void Referee::commit(const Cycle& cycle, std::int64_t step) {
  const bool expects_collisions =
      fast_paths_ && model_ >= Model::common && weakest_ >= Model::common && cycle.size() == 1;
  if (!expects_collisions && !collisions_.any(accesses_, cycle)) return writer_.commit(cycle);
  require(Model::common);
  writer_.resolve(cycle, model_, scramble(seed_ + bits(step)));
  if (model_ > Model::common) {
    if (weakest_ != model_ && !writer_.all_prevailed(cycle)) require(model_);
  } else if (model_ < Model::common || !writer_.all_prevailed(cycle)) {
    report(Breach::Kind::concurrent_write, accesses_.touches(cycle), step);
  }
}

bool Referee::values_agree(const Touch* begin, const Touch* end) const {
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
void Referee::report(Breach::Kind kind, std::vector<Touch> touches, std::int64_t step) {
  std::stable_sort(touches.begin(), touches.end(),
                   [](const Touch& a, const Touch& b) { return a.address < b.address; });
  const bool may_agree = kind == Breach::Kind::concurrent_write && model_ == Model::common;
  std::vector<Touch> first;
  std::pair<std::int64_t, Word> first_cell{INT64_MAX, 0};
  std::int64_t cells = 0;
  for (const Touch *begin = touches.data(), *all_end = begin + touches.size(), *end = begin; begin != all_end;
       begin = end) {
    while (end != all_end && end->address == begin->address) ++end;
    if (kind != Breach::Kind::garbage_read && (end == begin + 1 || (may_agree && values_agree(begin, end))))
      continue;
    ++cells;
    const Location location = memory_.locate(begin->address);
    if (std::pair(location.array, location.offset) > first_cell) continue;
    first_cell = {location.array, location.offset};
    first.assign(begin, end);
  }
  breaches_.push_back(describe(kind, std::move(first), step));
  breaches_.back().other_cells = cells - 1;
}

Breach Referee::describe(Breach::Kind kind, std::vector<Touch> touches, std::int64_t step) const {
  const Site& first_site = code_.sites[touches[0].access->site];
  Breach breach{kind, step, cycle_number(first_site.cycle), touches[0].address,
                memory_.name_of(touches[0].address)};
  breach.count = static_cast<std::int64_t>(touches.size());
  if (first_site.is_write)
    breach.values_agree = values_agree(touches.data(), touches.data() + touches.size());
  if (touches.size() > kMostParties) touches.erase(touches.begin() + kMostParties - 1, touches.end() - 1);
  std::stable_sort(touches.begin(), touches.end(),
                   [&](const Touch& a, const Touch& b) { return accesses_.path(a) < accesses_.path(b); });
  for (const Touch& touch : touches) {
    const Batch& batch = accesses_.batches[touch.access->batch];
    ProcessorName name = name_of(batch.frame, batch.lanes[touch.position]);
    Breach::Party party{touch.access->site, std::move(name.label), name.index};
    if (first_site.is_write)
      party.value = accesses_.written(*touch.access, touch.position, first_site.type, symbols_);
    breach.parties.push_back(std::move(party));
  }
  return breach;
}

}  // namespace pram::machine
