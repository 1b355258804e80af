#include "simulator/language/check/flow_graph.hpp"

#include <fmt/format.h>

#include <set>

#include "simulator/text/refusal.hpp"

namespace pram::checked {
namespace {

// Deep nesting multiplies the facts, and so do the variants of a routine.
constexpr std::size_t kMostFacts = 4'000'000;
constexpr std::size_t kMostRepeatedParts = 1'000'000;

class Solver {
 public:
  Solver(Program& program, const std::map<const Procedure*, FlowGraph>& graphs)
      : program_(program), graphs_(graphs), in_memory_(program.origins.emplace_back()) {}

  // A call is looked at only when nothing else is left to learn, so that few variants are made in vain.
  void run() {
    variant_for(program_.top, {});
    for (spread(); !unsettled_calls_.empty(); spread()) {
      const auto [variant, call] = *unsettled_calls_.begin();
      unsettled_calls_.erase(unsettled_calls_.begin());
      settle_call(variant, call);
    }
  }

 private:
  struct Place {
    std::size_t variant;
    Fact fact;
  };
  struct State {
    const FlowGraph* graph;
    std::vector<Place> results;  // of the calls of this variant
  };

  std::size_t variant_for(const Procedure& procedure, const std::vector<bool>& are_data) {
    const auto [entry, is_new] = numbers_.try_emplace({&procedure, are_data}, states_.size());
    const std::size_t number = entry->second;
    if (!is_new) return number;
    const FlowGraph& graph = graphs_.at(&procedure);
    require_few_facts(facts_ += graph.nodes.size());
    if (!seen_.insert(&procedure).second && (repeated_parts_ += graph.parts) > kMostRepeatedParts) {
      refuse("limit", procedure.span,
             fmt::format("written out for each mix of known and data arguments, this has more than {} parts",
                         kMostRepeatedParts),
             "pass the values in an array");
    }
    states_.push_back({&graph});
    program_.variants.push_back({&procedure, std::vector<const Origin*>(graph.nodes.size()),
                                 std::vector<const Variant*>(graph.calls.size())});
    learn({number, kAlways}, &in_memory_);
    for (std::size_t k = 0; k < are_data.size(); ++k) {
      if (are_data[k]) learn({number, graph.parameters[k]}, &in_memory_);
    }
    for (const auto& [variable, fact] : graph.globals) {
      Global& global = globals_[variable];
      global.places.push_back({number, fact});
      if (global.origin != nullptr) learn({number, fact}, global.origin);
    }
    for (std::size_t call = 0; call < graph.calls.size(); ++call) unsettled_calls_.emplace(number, call);
    return number;
  }

  void learn(Place place, const Origin* cause) {
    const Origin*& origin = program_.variants[place.variant].origins[place.fact];
    if (origin != nullptr) return;
    const Origin* own = states_[place.variant].graph->nodes[place.fact].origin;
    origin = own != nullptr ? own : cause;
    learnt_.push_back(place);
  }

  void spread() {
    for (; !learnt_.empty(); learnt_.pop_front()) {
      const auto [variant, fact] = learnt_.front();
      const FlowGraph& graph = *states_[variant].graph;
      const FlowGraph::Node& node = graph.nodes[fact];
      const Origin* origin = program_.variants[variant].origins[fact];
      for (std::uint32_t edge = node.first_edge; edge != FlowGraph::kNone; edge = graph.edges[edge].next)
        learn({variant, graph.edges[edge].to}, origin);
      if (node.call != FlowGraph::kNone) unsettled_calls_.emplace(variant, node.call);
      if (fact == graph.result) learn_all(states_[variant].results, origin);
      if (node.global != nullptr && globals_[node.global].origin == nullptr) {
        globals_[node.global].origin = origin;
        learn_all(globals_[node.global].places, origin);
      }
    }
  }

  void learn_all(const std::vector<Place>& places, const Origin* origin) {
    for (const Place& place : places) learn(place, origin);
  }

  void settle_call(std::size_t caller, std::size_t number) {
    const FlowGraph::Call& call = states_[caller].graph->calls[number];
    std::vector<bool> are_data;
    are_data.reserve(call.arguments.size());
    for (const Fact argument : call.arguments) are_data.push_back(program_.variants[caller].holds(argument));
    const std::size_t callee = variant_for(*call.callee, are_data);
    program_.variants[caller].callees[number] = &program_.variants[callee];
    states_[callee].results.push_back({caller, call.result});
    if (program_.variants[callee].holds(states_[callee].graph->result))
      learn({caller, call.result}, &in_memory_);
  }

  struct Global {
    const Origin* origin = nullptr;
    std::vector<Place> places;
  };

  Program& program_;
  const std::map<const Procedure*, FlowGraph>& graphs_;
  const Origin& in_memory_;
  std::map<std::pair<const Procedure*, std::vector<bool>>, std::size_t> numbers_;
  std::vector<State> states_;
  std::map<const Variable*, Global> globals_;
  std::deque<Place> learnt_;
  std::set<std::pair<std::size_t, std::size_t>> unsettled_calls_;
  std::set<const Procedure*> seen_;
  std::size_t facts_ = 0, repeated_parts_ = 0;
};

}  // namespace

void require_few_facts(std::size_t count) {
  if (count <= kMostFacts) return;
  refuse(
      "limit", {},
      fmt::format("telling this program's known values from its data takes more than {} facts", kMostFacts),
      "keep the values in arrays, or nest less deeply");
}

Fact FlowGraph::add(const Origin* origin) {
  require_few_facts(nodes.size());
  nodes.push_back({origin});
  return static_cast<Fact>(nodes.size() - 1);
}

void FlowGraph::connect(Fact from, Fact to) {
  if (from == kKnown || from == to) return;
  edges.push_back({to, nodes[from].first_edge});
  nodes[from].first_edge = static_cast<std::uint32_t>(edges.size() - 1);
}

Fact FlowGraph::either(Fact a, Fact b) {
  if (a == kKnown || a == b || b == kAlways) return b;
  if (b == kKnown || a == kAlways) return a;
  const Fact merged = add();
  connect(a, merged);
  connect(b, merged);
  return merged;
}

Fact FlowGraph::global(const Variable& variable) {
  const auto [entry, is_new] = globals.try_emplace(&variable);
  if (is_new) nodes[entry->second = add()].global = &variable;
  return entry->second;
}

void solve(Program& program, const std::map<const Procedure*, FlowGraph>& graphs) {
  Solver(program, graphs).run();
}

}  // namespace pram::checked
