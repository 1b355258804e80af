// Puts a race into words: both accesses, the spawn between them, and where a `sync` would go.
#include <fmt/format.h>

#include "simulator/runner/fault_text.hpp"
#include "simulator/runner/run_text.hpp"

namespace pram {
namespace {

const char* participle(const Race::Access& access) { return access.is_write ? "written" : "read"; }

std::string race_message(const std::string& cell, const Race& race, bool is_earlier_inside) {
  const Race::Access &inside = is_earlier_inside ? race.earlier : race.later,
                     &outside = is_earlier_inside ? race.later : race.earlier;
  return fmt::format("`{}` is {} inside a spawned call and {} outside it, with no `sync` between", cell,
                     participle(inside), participle(outside));
}

std::string race_help(const machine::RawViolation::Race& race, const machine::Code& code) {
  if (race.is_between_processors) {
    return "a `sync` waits only for its own processor's calls, and these are two processors: give each its "
           "own "
           "cells, or move one access after the parfor";
  }
  const machine::Place& spawn = code.places[race.spawn];
  // A statement that is no further down comes after the spawn only in a loop's next turn.
  const int next = code.places[race.needs_sync.value_or(race.spawn)].statement_line;
  const std::string where = next <= spawn.span.line ? fmt::format("after line {}", spawn.span.line)
                                                    : fmt::format("before line {}", next);
  return fmt::format("put `sync` {}{}; or, to keep them side by side, give each its own cells", where,
                     spawn.span.file == 0 ? "" : " of the file that spawns it");
}

}  // namespace

void explain_race(const machine::RawViolation& found, const machine::Code& code, Violation& violation) {
  const machine::Site &earlier = code.sites[found.race->earlier_site],
                      &later = code.sites[found.parties[0].site];
  const machine::Place& spawn = code.places[found.race->spawn];
  const Race race{{found.race->earlier_step, code.places[earlier.place].span, earlier.is_write},
                  {found.step, code.places[later.place].span, later.is_write},
                  spawn.span};
  const bool is_earlier_inside = found.race->is_earlier_inside;
  Diagnostic& diagnostic = violation.diagnostic;
  diagnostic.code = "race";
  diagnostic.message = race_message(found.cell, race, is_earlier_inside);
  const std::string later_party =
      is_earlier_inside ? "by " + found.parties[0].label : "inside the spawned call";
  diagnostic.labels =
      labels_of(code.places[later.place],
                fmt::format("{} in step {}, {}", participle(race.later), found.step, later_party));
  const std::string before = fmt::format("{} in step {}, {} the spawned call", participle(race.earlier),
                                         race.earlier.step, is_earlier_inside ? "inside" : "outside");
  for (Label& label : labels_of(code.places[earlier.place], before))
    diagnostic.labels.push_back(std::move(label));
  diagnostic.labels.push_back({spawn.span, "it is spawned here"});
  diagnostic.notes.emplace_back(
      "a spawned call has no clock in common with the rest, so either access could come first");
  diagnostic.help = race_help(*found.race, code);
  violation.race = race;
}

}  // namespace pram
