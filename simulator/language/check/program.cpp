#include "simulator/language/check/program.hpp"

namespace pram::checked {

std::vector<Block*> blocks_of(Statement& statement) {
  using Blocks = std::vector<Block*>;
  return std::visit(
      Overloaded{[](If& branch) {
                   return Blocks{&branch.then.body, &branch.otherwise.body};
                 },
                 [](While& loop) {
                   return Blocks{&loop.calls, &loop.body};
                 },
                 [](For& loop) { return Blocks{&loop.body}; },
                 [](Parfor& parfor) { return Blocks{&parfor.scope.body}; },
                 [](Phase& phase) { return Blocks{&phase.body}; }, [](auto&) { return Blocks{}; }},
      statement.action);
}

}  // namespace pram::checked
