#include "simulator/language/check/paths.hpp"

namespace pram::checked {

void Paths::set(Track track, Fact fact) {
  if (facts_[track] == fact) return;
  require_few_facts(++changes_);
  history_.emplace_back(track, std::exchange(facts_[track], fact));
}

std::optional<Paths::Changes> Paths::explore(const Walk& path) {
  const std::size_t start = history_.size();
  const Override alive(has_ended, false);
  path();
  Changes changes;
  for (; history_.size() > start; history_.pop_back()) {
    const auto [track, before] = history_.back();
    changes.try_emplace(track, std::exchange(facts_[track], before));
  }
  return has_ended ? std::nullopt : std::optional(std::move(changes));
}

void Paths::branch(FlowGraph& graph, const Walk& first, const Walk& second) {
  std::optional<Changes> a = explore(first), b = explore(second);
  if (a && b) {
    for (const auto& change : *b) a->try_emplace(change.first, facts_[change.first]);
    for (auto& [track, fact] : *a)
      fact = graph.either(fact, b->try_emplace(track, facts_[track]).first->second);
  }
  has_ended |= !a && !b;
  for (const auto& [track, fact] : a.value_or(b.value_or(Changes()))) set(track, fact);
}

void Paths::loop(FlowGraph& graph, const std::vector<Track>& changed, const Walk& test, const Walk& body) {
  Changes at_head;
  for (const Track track : changed) {
    const auto [entry, is_new] = at_head.try_emplace(track);
    if (!is_new) continue;
    entry->second = graph.add();
    graph.connect(facts_[track], entry->second);
    set(track, entry->second);
  }
  test();
  explore([&] {
    body();
    for (const auto& [track, head] : at_head) graph.connect(has_ended ? kKnown : facts_[track], head);
  });
}

}  // namespace pram::checked
