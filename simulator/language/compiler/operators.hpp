// The run's operator ⊕. The built-in ones are fns in the language itself.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pram/options.hpp"
#include "simulator/language/compiler/modules.hpp"

namespace pram::compiler {

// Spans with this file lie in no source.
constexpr int kNoFile = -1;

class RunOperator {
 public:
  // Throws Refusal.
  RunOperator(const Modules& modules, const Options& options);

  bool is_symbolic() const { return combine_ == nullptr; }
  const ast::Fn* combine() const { return combine_; }
  const ast::Fn* identity() const { return identity_.fns.empty() ? nullptr : identity_.fns.data(); }
  int file() const { return file_; }
  int operand_width() const;

 private:
  ast::Module definition_, identity_;
  const ast::Fn* combine_ = nullptr;
  int file_ = 0;
};

std::vector<std::string> built_in_operators();

}  // namespace pram::compiler
