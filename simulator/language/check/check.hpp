// From parsed files to the checked program, in three passes: names (resolver.hpp), types (types.hpp), and
// what is known or data (flow.hpp). Every error in a program's meaning is made here.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "pram/options.hpp"
#include "simulator/language/check/modules.hpp"
#include "simulator/language/check/program.hpp"

namespace pram::checked {

// All that checking needs to know of a run. It holds no value or size, so one check serves many runs.
struct Signature {
  std::map<std::string, Type> given;  // the inputs and parameters that have values
  std::string op, identity;
  bool is_header_only = false;
  bool has_processor_count = true;
  bool combines_writes = false;
  bool only_processors_write = false;

  bool operator==(const Signature& other) const = default;
};

Signature signature_of(const Modules& modules, const Options& options);

std::unique_ptr<Program> check(const Modules& modules, const Signature& signature);

// The errors in those procedures and fns of the program's own file that nothing calls. They hold for every
// run.
std::vector<Diagnostic> check_uncalled(const Modules& modules);

}  // namespace pram::checked
