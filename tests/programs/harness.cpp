#include "tests/programs/harness.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "programs/library.hpp"
#include "simulator/inputs/generate.hpp"

namespace pram::test {
namespace {

const Diagnostic* first_fault(const Result& result) {
  if (!result.errors.empty()) return &result.errors.front();
  return result.violations.empty() ? nullptr : &result.violations.front().diagnostic;
}

template <class Cell, class Convert>
std::vector<Cell> cells_of(const Data& data, Convert convert) {
  std::vector<Cell> cells;
  cells.reserve(data.size());
  for (std::size_t cell = 0; cell < data.size(); ++cell) cells.push_back(convert(data.at(cell)));
  return cells;
}

template <class Number>
Number as(const Value& value) {
  if (const Number* number = value.get_if<Number>()) return *number;
  throw std::runtime_error(to_string(value) + " has the wrong type");
}

}  // namespace

Ints awkward_sizes() { return {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 31, 33, 37, 64, 100, 257}; }

Options sized(std::int64_t n, std::uint64_t seed) { return {.size = n, .seed = seed}; }

Options given(const std::map<std::string, Ints>& arrays) {
  Options options;
  for (const auto& [name, cells] : arrays) options.values[name] = Data::integers(cells);
  return options;
}

Ints Outcome::input(const std::string& name) const { return options.values.at(name).words; }

const Data& Outcome::output(const std::string& name) const {
  for (const Output& candidate : result.outputs) {
    if (candidate.name == name) return candidate.data;
  }
  throw std::runtime_error("there is no output " + name);
}

Ints Outcome::integers(const std::string& name) const {
  return cells_of<std::int64_t>(output(name), as<std::int64_t>);
}

std::int64_t Outcome::integer(const std::string& name) const { return integers(name).at(0); }

Reals Outcome::reals(const std::string& name) const { return cells_of<double>(output(name), as<double>); }

Strings Outcome::printed(const std::string& name) const {
  return cells_of<std::string>(output(name), [](const Value& value) { return to_string(value); });
}

Costs Outcome::phase(const std::string& name) const {
  for (const Phase& candidate : result.phases) {
    if (candidate.name == name) return candidate.costs;
  }
  throw std::runtime_error("there is no phase " + name);
}

std::string Outcome::fault() const {
  const Diagnostic* diagnostic = first_fault(result);
  return diagnostic ? diagnostic->code + ": " + diagnostic->message : "";
}

const Program& library_program(const std::string& name) {
  static std::map<std::string, Program> parsed;
  std::optional<Source> source = library_source(name);
  if (!source) throw std::runtime_error("the library has no " + name);
  return parsed.try_emplace(name, std::move(*source), library_loader()).first->second;
}

Program own_program(const std::string& text) { return Program({"test.pram", text}, library_loader()); }

Outcome attempt(const Program& program, Options options) {
  Result result = generate_inputs(program, options);
  if (result.status == Status::ok) result = run(program, options);
  return {std::move(options), std::move(result)};
}

Outcome succeed(const Program& program, const Options& options) {
  Outcome outcome = attempt(program, options);
  if (const Diagnostic* fault = first_fault(outcome.result)) {
    throw std::runtime_error("n = " + std::to_string(options.size.value_or(-1)) + ", seed " +
                             std::to_string(options.seed) + ", operator " + options.op + "\n" +
                             render(*fault, program.sources()));
  }
  return outcome;
}

Outcome attempt(const std::string& library_name, const Options& options) {
  return attempt(library_program(library_name), options);
}

Outcome succeed(const std::string& library_name, const Options& options) {
  return succeed(library_program(library_name), options);
}

}  // namespace pram::test
