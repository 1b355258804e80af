// Applies a user's operator to chosen operands, by running a small program that has the user's functions.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pram/simulator.hpp"

namespace pram {

class OperatorBench {
 public:
  using Operand = std::optional<Value>;  // nothing where an earlier step failed
  using Operands = std::vector<Operand>;

  // `name` is that of a fn, or "op" for the run's operator.
  OperatorBench(const Program& program, const Options& options, const Loader& loader,
                const std::string& name);

  // left[k] ⊕ right[k], or nothing where that fails, as by overflow or division by zero.
  Operands combine(const Operands& left, const Operands& right) const;
  Operand identity() const;

  // Where the operator is defined, if that is in the program or a file that it uses.
  std::optional<Span> definition() const { return definition_; }

 private:
  Result run_on(const std::vector<Value>& left, const std::vector<Value>& right) const;

  Options options_;
  std::optional<Span> definition_;
  Source declarations_;
  Loader loader_;
  Program combiner_;
};

}  // namespace pram
