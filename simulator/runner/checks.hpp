// A program is checked once for each set of types that it is run with, however many runs there are.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "simulator/language/check/check.hpp"

namespace pram {

class Checks {
 public:
  // Any number of threads may ask.
  std::shared_ptr<const checked::Program> get(const Modules& modules, const checked::Signature& signature);

 private:
  std::mutex mutex_;
  std::optional<std::vector<Diagnostic>> uncalled_errors_;
  std::vector<std::pair<checked::Signature, std::shared_ptr<const checked::Program>>> done_;
};

}  // namespace pram
