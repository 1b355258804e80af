// What the compiler learns about a program only after it has passed the place where that matters: a type that
// a later line widens, a variable that is data on a loop's second turn.
//
// Facts only ever grow. The program is lowered again until a pass learns nothing, and that pass's code and
// errors are the result. This spares the language a separate type checker that must agree with the lowering.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "pram/diagnostic.hpp"
#include "pram/value.hpp"

namespace pram::compiler {

// What holds of a variable at some line, on at least one path.
struct Flow {
  bool is_data = false, awaits_sync = false;
  Span origin;  // where it became data

  // Returns whether anything was added.
  bool merge(const Flow& other) {
    const bool grows = (other.is_data && !is_data) || (other.awaits_sync && !awaits_sync);
    if (!is_data) origin = other.origin;
    is_data |= other.is_data;
    awaits_sync |= other.awaits_sync;
    return grows;
  }
};

struct Facts {
  // Of a variable, an array's cells, or a procedure's result.
  Type type;
  bool is_mutable = false;  // assigned twice, or used outside the block that assigns it
  bool is_cell = false;     // a header's scalar that a procedure uses; it is data throughout, if `is_data`
  bool is_array = false;    // an output that is named without bounds
  // Of a procedure's result.
  std::optional<std::size_t> rank;
  bool is_data = false, is_wanted = false;
  // Of a loop.
  std::map<const Facts*, Flow> at_head;
  bool may_idle = false;
  // Of a parfor: the variables from outside that it reads, and those that it assigns.
  std::map<const Facts*, bool> is_assigned;
};

class Knowledge {
 public:
  // A context is a path of calls: a procedure has separate facts for each place that calls it.
  int context(int outer, const void* node, const std::string& signature = {}) {
    return contexts_.try_emplace({outer, node, signature}, static_cast<int>(contexts_.size()) + 1)
        .first->second;
  }
  Facts& about(int context, const void* node) { return facts_[{context, node}]; }

  void learn(bool& fact) {
    has_grown |= !fact;
    fact = true;
  }

  bool has_grown = false;

 private:
  std::map<std::tuple<int, const void*, std::string>, int> contexts_;
  std::map<std::pair<int, const void*>, Facts> facts_;
};

}  // namespace pram::compiler
