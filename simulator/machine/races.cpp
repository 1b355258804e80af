#include "simulator/machine/races.hpp"

namespace pram::machine {
namespace {

template <class T>
constexpr Word kWordsOf = sizeof(T) / sizeof(Word);

// The statement that leads to `place`, among those of the procedure or the top level that holds `sibling`.
std::optional<int> statement_beside(const Code& code, int place, int sibling) {
  while (place != Place::kNoCall && code.places[place].call != code.places[sibling].call)
    place = code.places[place].call;
  return place == Place::kNoCall ? std::nullopt : std::optional(place);
}

// The statement by which the call's spawner got to an access. Nothing if another processor made the access.
std::optional<int> statement_of_spawner(const Code& code, const SpawnedCall& call, const Frame* frame,
                                        Lane lane, int place) {
  for (; frame != call.frame && frame->parent != nullptr; frame = frame->parent) {
    place = frame->origin->place;
    lane = frame->starter(lane);
  }
  if (frame != call.frame || lane != call.lane) return std::nullopt;
  return statement_beside(code, place, call.origin->place);
}

}  // namespace

RaceChecker::RaceChecker(const Code& code, Model model, const Accesses& accesses, Pool& pool, Memory& memory,
                         SpawnedCalls& calls, ConflictChecker& conflicts)
    : code_(code),
      model_(model),
      allows_writes_(model == Model::common || model == Model::arbitrary),
      accesses_(accesses),
      pool_(pool),
      memory_(memory),
      calls_(calls),
      conflicts_(conflicts) {}

void RaceChecker::check_step(std::int64_t clock, std::int64_t step) {
  clock_ = clock;
  step_ = step;
  for (const int cycle : conflicts_.occupied_cycles()) check_cycle(conflicts_.accesses_in(cycle));
  check_cycle(conflicts_.uncounted_writes());
}

// Of several cells, the one that is reported is the first of the oldest array.
void RaceChecker::check_cycle(const Cycle& cycle) {
  std::vector<Found> races;
  for (const Access* access : cycle) {
    accesses_.for_each(*access, [&](Lane position, Word address) {
      if (const std::optional<Found> found = check({address, access, position})) races.push_back(*found);
    });
  }
  if (races.empty()) return;
  std::vector<std::pair<std::int64_t, Word>> cells;
  cells.reserve(races.size());
  for (const Found& race : races) {
    const Location location = memory_.locate(race.later.address);
    cells.emplace_back(location.array, location.offset);
  }
  RawViolation violation = describe(races[std::min_element(cells.begin(), cells.end()) - cells.begin()]);
  std::sort(cells.begin(), cells.end());
  violation.other_cells = std::unique(cells.begin(), cells.end()) - cells.begin() - 1;
  conflicts_.add(std::move(violation));
}

std::optional<RaceChecker::Found> RaceChecker::check(const Touch& touch) {
  Word& mark = mark_of(touch.address);
  if (mark == 0) {
    memory_.charge(kWordsOf<History>);
    mark = address_of(new (pool_.take(sizeof(History))) History{});
  }
  auto* history = reinterpret_cast<History*>(pointer(mark));
  const Entry access{nullptr,         accesses_.batches[touch.access->batch].call,
                     clock_,          step_,
                     value_of(touch), touch.access->site};
  if (code_.sites[access.site].is_write) return check_write(*history, touch, access);
  std::optional<Found> found = find_unordered(history->writes, touch, access);
  if (!found) found = find_unordered(history->overwritten, touch, access);
  remember(history->reads, access);
  return found;
}

std::optional<RaceChecker::Found> RaceChecker::check_write(History& history, const Touch& touch,
                                                           const Entry& access) {
  std::optional<Found> found;
  for (Entry* list : {history.writes, history.overwritten}) {
    for (Entry* entry = list; entry != nullptr && !found; entry = entry->next) {
      const Separation apart = separation(*entry, access);
      if (!apart) continue;
      const bool agrees = list == history.writes && entry->value == access.value;
      if (model_ == Model::arbitrary || (allows_writes_ && agrees)) {
        conflicts_.require(agrees ? Model::common : model_);
        break;  // the others in its list are side by side with it, and so were compared with it
      }
      found = {touch, *entry, apart};
    }
  }
  if (!found) found = find_unordered(history.reads, touch, access);
  // Where any two writes race, what would race with these reads races with this write.
  while (!allows_writes_ && !found && history.reads != nullptr) drop(history.reads);
  if (allows_writes_) keep_overwritten(history, access);
  remember(history.writes, access);
  return found;
}

// Of the writes that come before this one with another value, the latest stands for the rest.
void RaceChecker::keep_overwritten(History& history, const Entry& access) {
  for (Entry* entry = history.writes; entry != nullptr && entry->value != access.value; entry = entry->next) {
    if (!separation(*entry, access)) return remember(history.overwritten, *entry);
    if (conflicts_.weakest_model() == Model::arbitrary) return;
  }
}

std::optional<RaceChecker::Found> RaceChecker::find_unordered(Entry* list, const Touch& touch,
                                                              const Entry& access) {
  for (Entry* entry = list; entry != nullptr; entry = entry->next) {
    if (const Separation apart = separation(*entry, access)) return Found{touch, *entry, apart};
  }
  return std::nullopt;
}

// An access that comes before the new one can race with nothing that the new one does not. And two that are
// separated race, one or the other, with everything until their separation ends, which can make a third
// needless.
void RaceChecker::remember(Entry*& list, const Entry& access) {
  Entry** place = &list;
  Entry** kept = nullptr;
  Separation kept_apart;
  while (*place != nullptr) {
    Entry& entry = **place;
    const Separation apart = separation(entry, access);
    if (!apart || (kept != nullptr && kept_apart.outlasts(apart))) {
      drop(*place);
    } else if (kept == nullptr) {
      kept = std::exchange(place, &entry.next);
      kept_apart = apart;
    } else {
      if (apart.outlasts(kept_apart)) drop(*kept);
      break;
    }
  }
  memory_.charge(kWordsOf<Entry>);
  Entry* added = new (pool_.take(sizeof(Entry))) Entry(access);
  added->call = SpawnedCalls::hold(access.call);
  added->next = std::exchange(list, added);
}

Separation RaceChecker::separation(Entry& earlier, const Entry& later) {
  return calls_.separation(earlier.call, earlier.clock, later.call);
}

void RaceChecker::drop(Entry*& entry) {
  calls_.release(entry->call);
  memory_.refund(kWordsOf<Entry>);
  pool_.give(std::exchange(entry, entry->next), sizeof(Entry));
}

void RaceChecker::forget(const Block& block) {
  for (Word cell = 0; cell < block.cells * block.copies; ++cell) {
    auto* history = reinterpret_cast<History*>(pointer(mark_of(block.first_cell + cell * block.cell_bytes)));
    if (history == nullptr) continue;
    for (Entry** list : {&history->reads, &history->writes, &history->overwritten}) {
      while (*list != nullptr) drop(*list);
    }
    memory_.refund(kWordsOf<History>);
    pool_.give(history, sizeof(History));
  }
}

Word RaceChecker::value_of(const Touch& touch) const {
  std::uint64_t value = 0;
  for (std::size_t field = 0; field < touch.access->width; ++field)
    value = scramble(value) ^ bits(accesses_.value(*touch.access, touch.position, field));
  return static_cast<Word>(value);
}

RawViolation RaceChecker::describe(const Found& found) const {
  RawViolation violation = conflicts_.describe(RawViolation::Kind::race, {found.later}, step_);
  const auto [around_earlier, around_later] = found.separation;
  // Of two calls, the `sync` is missing from before the second.
  const bool is_earlier_inside =
      around_later == nullptr ||
      (around_earlier != nullptr && around_earlier->spawned_at <= around_later->spawned_at);
  const SpawnedCall& call = is_earlier_inside ? *around_earlier : *around_later;
  RawViolation::Race race{found.earlier.site, found.earlier.step, call.origin->place, is_earlier_inside};
  if (is_earlier_inside) {
    const Batch& batch = accesses_.batches[found.later.access->batch];
    race.needs_sync = statement_of_spawner(code_, call, batch.frame, batch.lanes[found.later.position],
                                           code_.sites[found.later.access->site].place);
    race.is_between_processors = !race.needs_sync;
  } else if (around_earlier != nullptr) {
    race.needs_sync = statement_of_spawner(code_, call, around_earlier->frame, around_earlier->lane,
                                           around_earlier->origin->place);
    race.is_between_processors = !race.needs_sync;
  }
  violation.race = race;
  return violation;
}

}  // namespace pram::machine
