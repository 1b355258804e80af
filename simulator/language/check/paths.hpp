// Follows a fact for each of many tracks along a program's paths. A branch or a loop costs time only for the
// tracks that change in it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "simulator/language/check/flow_graph.hpp"

namespace pram::checked {

class Paths {
 public:
  using Track = std::size_t;
  using Walk = std::function<void()>;

  explicit Paths(std::size_t tracks) : facts_(tracks, kKnown) {}

  Fact operator[](Track track) const { return facts_[track]; }
  void set(Track track, Fact fact);

  // No path goes on from here, as after a `return`.
  bool has_ended = false;

  void branch(FlowGraph& graph, const Walk& first, const Walk& second);
  // The loop is left after its `test`. `changed` has every track that a turn can make true.
  void loop(FlowGraph& graph, const std::vector<Track>& changed, const Walk& test, const Walk& body);

 private:
  using Changes = std::map<Track, Fact>;
  // Walks a path and comes back. Returns what the path changed, unless it ended.
  std::optional<Changes> explore(const Walk& path);

  std::vector<Fact> facts_;
  std::size_t changes_ = 0;
  std::vector<std::pair<Track, Fact>> history_;  // each change, with the fact before it
};

}  // namespace pram::checked
