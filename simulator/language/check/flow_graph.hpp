// Facts, and which follow from which. A fact holds if any fact that leads to it does.
#pragma once

#include <map>
#include <vector>

#include "simulator/language/check/program.hpp"

namespace pram::checked {

// Holds from the start.
constexpr Fact kAlways = 1;

// The facts of the top level or of one routine, with the procedures that are written out in it.
struct FlowGraph {
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Node {
    const Origin* origin = nullptr;  // else it has that of the fact which led to it
    std::uint32_t first_edge = kNone;
    std::uint32_t call = kNone;        // of which it is an argument
    const Variable* global = nullptr;  // for which it holds in every routine, or in none
  };
  struct Edge {
    Fact to;
    std::uint32_t next;
  };
  struct Call {
    const Procedure* callee;
    std::vector<Fact> arguments;
    Fact result;
  };

  std::vector<Node> nodes{2};
  std::vector<Edge> edges;
  std::vector<Fact> parameters;
  Fact result = kKnown;
  std::vector<Call> calls;
  std::map<const Variable*, Fact> globals;
  std::size_t parts = 0;  // statements and expressions, which each variant has code for

  Fact add(const Origin* origin = nullptr);
  void connect(Fact from, Fact to);
  Fact either(Fact a, Fact b);
  Fact global(const Variable& variable);
};

// Throws Refusal past the limit.
void require_few_facts(std::size_t count);

// Fills in Program::variants.
void solve(Program& program, const std::map<const Procedure*, FlowGraph>& graphs);

}  // namespace pram::checked
