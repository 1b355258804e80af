// A program that is compiled once, for many runs on one input. A small run is mostly compiling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "pram/simulator.hpp"

namespace pram {

struct Compilation;

struct CountedResult {
  Result result;
  std::int64_t loop_turns = 0;  // they take time even where they take no step
};

class CompiledProgram {
 public:
  // `program` and `options` must outlive it.
  CompiledProgram(const Program& program, const Options& options);

  // As run() with the options as they are now. Only their seed and their crashes may have changed.
  CountedResult run() const;

  std::size_t instructions() const;

 private:
  const Program& program_;
  const Options& options_;
  std::shared_ptr<const Compilation> compilation_;
};

}  // namespace pram
