// Gathers the errors of a check.
#pragma once

#include <vector>

#include "pram/diagnostic.hpp"

namespace pram::checked {

class Errors {
 public:
  // `caller` is the line of the program's own file that led to the error. Throws Refusal for a limit, after
  // which nothing more is checked.
  void report(Diagnostic diagnostic, Span caller = {});
  // One error can come up at each of many calls, and each costs a search for a suggestion.
  bool are_enough() const;
  bool empty() const { return errors_.empty(); }
  // The first few, by line.
  std::vector<Diagnostic> take();

 private:
  std::vector<Diagnostic> errors_;
  std::size_t reports_ = 0;
};

}  // namespace pram::checked
