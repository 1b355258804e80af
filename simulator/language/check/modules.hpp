// A program's files, parsed, with their procedures and functions resolved. It never changes once built.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/language/syntax/ast.hpp"

namespace pram {

// A procedure or a fn.
struct Definition {
  const ast::Proc* proc = nullptr;
  const ast::Fn* fn = nullptr;
  int file = 0;
  int cycle = -1;             // procedures that call one another share a number; -1 if it is not recursive
  bool is_primitive = false;  // in the scan model
  bool is_used = false;       // the top level can lead to it

  const std::string& name() const { return proc != nullptr ? proc->name : fn->name; }
  Span span() const { return proc != nullptr ? proc->span : fn->span; }
};

struct Modules {
  Modules(Source source, const Loader& loader);
  Modules(const Modules&) = delete;
  Modules& operator=(const Modules&) = delete;

  // A file's own definitions hide those that it uses, and an earlier `use` hides a later one.
  const Definition* find(int file, const std::string& name) const;
  const ast::Module& main() const { return trees.front(); }
  std::string text(Span span) const;

  std::vector<Source> sources;
  std::deque<ast::Module> trees;
  std::deque<Definition> definitions;
  std::vector<std::map<std::string, const Definition*>> visible;  // by file
  std::vector<Diagnostic> errors;
  Header header;
  bool has_spawn = false;
};

}  // namespace pram
