// What a name can stand for, and the state of the procedure that is being lowered.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "simulator/language/compiler/facts.hpp"
#include "simulator/language/compiler/modules.hpp"
#include "simulator/language/compiler/numbers.hpp"

namespace pram::compiler {

struct Array {
  struct Dimension {
    Ref first, length, stride;  // the stride is in bytes
  };
  Ref base;  // the address of the first cell
  std::vector<Dimension> dimensions;
  Facts* cells = nullptr;

  // The base comes first.
  std::vector<Ref*> refs() {
    std::vector<Ref*> all{&base};
    for (Dimension& dimension : dimensions)
      all.insert(all.end(), {&dimension.first, &dimension.length, &dimension.stride});
    return all;
  }
};

// A fn, or else the name of a built-in function.
struct Function {
  const ast::Fn* fn = nullptr;
  int file = 0;
  std::string built_in;
};

using Entity = std::variant<Term, Array, Function>;

struct Variable {
  enum class Role : std::uint8_t { local, constant, header };
  std::string name;  // empty once it is out of scope
  Entity entity;
  Facts* facts = nullptr;
  Span span;
  Role role = Role::local;
  int level = 0;  // of the frame whose lanes own it
  int block = 0;
  Flow flow;
  std::optional<Ref> cell;  // its address, while it is in shared memory
  bool is_ever_assigned = true;
  bool is_result = false;    // of a call; its name is the text of the call
  bool is_doubtful = false;  // the statement that gives it a value was refused
  int trace_id = -1;
  std::optional<Ref> token;  // if a trace knows it from another frame

  bool is_array() const { return std::holds_alternative<Array>(entity); }
};

// A statement that lanes can leave early by `return`. They meet the others at its end.
struct Enclosure {
  int end = 0;
  bool has_return = false;
};

// The top level, or one call of a procedure.
struct Instance {
  int context = 0, file = 0, level = 0;
  const Definition* definition = nullptr;
  int cycle_context = 0;  // of the call that entered this recursion
  Span caller;
  std::vector<std::unique_ptr<Variable>> variables;
  std::map<const ast::Expr*, Variable*> call_results;
  std::vector<Facts*> loops;
  std::vector<Ref> spawn_counters;  // what `sync` waits for
  std::vector<Enclosure> enclosures;
  std::optional<Ref> outermost_phase;
  std::optional<Ref> is_running;  // 0 in the lanes that have returned
  Variable result;
  bool has_result = false, has_returned = false;
};

// The values of a range, which outlast its header.
struct Range {
  Ref first, stride, count;
  bool is_data = false;
};

// Something on the left of `:=`, once its address is known.
struct Target {
  const ast::Expr* expr = nullptr;
  std::optional<Ref> address;  // of an array's cell
  Facts* cells = nullptr;
};

}  // namespace pram::compiler
