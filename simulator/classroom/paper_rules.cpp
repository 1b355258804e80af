#include "simulator/classroom/paper_rules.hpp"

namespace pram::classroom {
namespace {

constexpr auto kCommonRules = R"(
- **Steps.** Each assignment is one step, and so is each test of an `if`, `elif` or `while`; `if c then a else b` is
  just a value. One processor runs the top level. Those of a `parfor` take each step together, while their starter
  waits. Assigning to a slice, such as `A[:]`, is a `parfor` over its cells. A statement that no processor reaches is
  no step, and nor is `assert`, `print` or `phase`.
- **Loops.** A loop's header, a slice's bounds or a declaration takes no step, unless it reads a shared cell: then it
  takes one. A turn of a `for` in which nobody takes a step, as when its `parfor` is empty, counts as one step of the
  processors in that `for`, unless the body only asserts or prints. One that leaves a loop early waits for the rest.
- **Branches.** Where processors disagree at an `if`, its arms run side by side: in each step, each arm takes its own
  next step, and they meet after the `if`. An arm that opens with another `if`, as `elif` does, takes that test first,
  while the other arms wait.
- **Costs.** The span is the number of steps. The work counts a step once for each processor that takes it.
- **Shared cells.** Array cells are shared. A variable that is first assigned inside a `parfor` is private. One from
  outside is a shared cell if the `parfor` assigns it, or if its value may have come from an input or an array.
- **Conflicts.** In a step, each read of a shared cell in the program's text has a cycle of its own; `and`, `or` and
  `then` skip the reads that they do not need. Then every processor's first write shares a cycle, then every second
  write, and so on. So all reads see memory as it was before the step. Only processors at one cell in one cycle
  conflict. EREW allows no conflict, CREW allows those of reads, and CRCW-common also writes of equal values.
- **Notation.** Ranges include both ends, arrays start at index 0 unless declared otherwise, and new cells hold 0.
  `lg` is to base 2, `div` and `mod` round down, truth is 1 or 0, and `nil` is -1.
)";

const char* text_of(Rule rule) {
  switch (rule) {
    case Rule::calls:
      return R"(- **Calls.** A call takes one step, and then its body runs. `return` with a value takes one. The calls in a
  statement come first, from left to right, and then the assignment or test takes its own step. Arrays are passed by
  reference, and each call has fresh variables. One that returns early waits for the rest.
)";
    case Rule::separate_calls:
      return R"(- **Spawns.** `spawn` takes one step, like a call. The call, with one more step if its result is stored, then runs side
  by side with its caller until `sync`, which takes no step and is implied where a procedure, a `parfor` or the program
  ends. Two writes to one cell, of which only one is in the call, conflict whatever their steps. Processors that call a
  recursive procedure together also run side by side, until all have returned.
)";
    case Rule::swap: return "- **Swaps.** `swap(X, Y)` exchanges the names of two arrays, in one step.\n";
    case Rule::processors: return "- **Processors.** `parfor p in processors` is `parfor p in 0 .. P - 1`.\n";
    case Rule::garbage:
      return "- **Garbage.** Under `memory garbage`, new cells hold no value: write `?` for one.\n";
    case Rule::winners:
      return R"(- **Several writers.** Under CRCW-priority, the processor with the lowest index wins. Under CRCW-sum, CRCW-min or
  CRCW-max, the sum, least or greatest of the values written replaces what the cell held.
)";
  }
  return "";
}

}  // namespace

std::set<Rule> rules_for(const Program& program, bool names_model) {
  const Header& header = program.header();
  std::set<Rule> rules;
  if (header.uses_calls) rules.insert(Rule::calls);
  if (program.has_separate_calls()) rules.insert(Rule::separate_calls);
  if (header.uses_swap) rules.insert(Rule::swap);
  if (header.uses_processors) rules.insert(Rule::processors);
  if (header.garbage) rules.insert(Rule::garbage);
  if (names_model) rules.insert(Rule::winners);
  return rules;
}

std::string rules_text(const std::set<Rule>& further) {
  std::string text = kCommonRules;
  for (const Rule rule : further) text += text_of(rule);
  return text;
}

}  // namespace pram::classroom
