// The run's operator ⊕. The built-in ones are fns in the language itself.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simulator/language/check/modules.hpp"
#include "simulator/language/check/program.hpp"

namespace pram::checked {

class RunOperator {
 public:
  // Throws Refusal.
  RunOperator(const Modules& modules, const std::string& name, std::string identity);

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

}  // namespace pram::checked
