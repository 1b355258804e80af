// What each name stands for, at the place that is being resolved.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "simulator/language/check/program.hpp"

namespace pram::checked {

// A fn, or else a built-in function.
struct Function {
  const ast::Fn* fn = nullptr;
  int file = 0;
  const BuiltinFunction* builtin = nullptr;
};

struct Name {
  std::string text;
  Span span;
  Variable* variable = nullptr;
  std::optional<Function> function;
  int block = 0;
  bool is_let = false;
  bool is_size = false;     // it stands for the length of some array
  bool is_assigned = true;  // only an output can lack a value

  // Its statement was refused, or it is a parameter of a procedure that nobody calls. It may be anything.
  bool is_doubtful() const { return variable == nullptr && !function; }
  bool is_array() const { return variable != nullptr && variable->rank > 0; }
};

// The names of the top level, or of one procedure. A later name hides an earlier one with the same text.
class Names {
 public:
  Name& add(Name name);
  void remove(const Name& name);

  template <class Test>
  Name* find(const std::string& text, Test test) const {
    const auto same = by_text_.find(text);
    if (same == by_text_.end()) return nullptr;
    const auto found = std::find_if(same->second.rbegin(), same->second.rend(), test);
    return found == same->second.rend() ? nullptr : *found;
  }
  Name* find(const std::string& text) const {
    return find(text, [](const Name*) { return true; });
  }
  // Oldest first, with those that have ended.
  const std::deque<Name>& all() const { return all_; }

  // A name outlasts the block that first assigns it, unless it is made to end with it.
  void open_block();
  void end_with_block(const Name& name);
  void close_block();
  int block() const { return open_.back().number; }
  bool is_open(int block) const { return is_open_[static_cast<std::size_t>(block)]; }

  // Ends the names that were added since `all()` had this size.
  void forget_since(std::size_t count);

 private:
  struct OpenBlock {
    int number = 0;
    std::vector<const Name*> ending;
  };
  std::deque<Name> all_;
  std::unordered_map<std::string, std::vector<Name*>> by_text_;
  std::vector<OpenBlock> open_{OpenBlock{}};
  std::vector<bool> is_open_{true};
};

}  // namespace pram::checked
