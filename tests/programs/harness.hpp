// Runs library programs for the tests, through the simulator's public interface.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "pram/simulator.hpp"

namespace pram::test {

using Ints = std::vector<std::int64_t>;
using Reals = std::vector<double>;
using Strings = std::vector<std::string>;

constexpr std::int64_t kNil = -1;

// The empty and the tiny, and both sides of several powers of two.
Ints awkward_sizes();

Options sized(std::int64_t n, std::uint64_t seed = 1);
Options given(const std::map<std::string, Ints>& arrays);

// The accessors throw if the run has no such input, output or phase.
struct Outcome {
  Options options;  // with the inputs that were generated
  Result result;

  Ints input(const std::string& name) const;
  const Data& output(const std::string& name) const;
  Ints integers(const std::string& name) const;
  std::int64_t integer(const std::string& name) const;
  Reals reals(const std::string& name) const;
  Strings printed(const std::string& name) const;
  Costs phase(const std::string& name) const;
  std::string fault() const;  // the first error or violation, as "code: message"; empty if there is none
};

const Program& library_program(const std::string& name);
Program own_program(const std::string& text);  // it may `use` the library

// Both generate the inputs that `options` lacks. `succeed` throws the rendered fault unless the run is `ok`.
Outcome attempt(const Program& program, Options options);
Outcome succeed(const Program& program, const Options& options);
Outcome attempt(const std::string& library_name, const Options& options);
Outcome succeed(const std::string& library_name, const Options& options);

}  // namespace pram::test
