#include "simulator/classroom/outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "simulator/analysis/specification.hpp"
#include "simulator/classroom/inputs.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/text/words.hpp"

namespace pram::classroom {
namespace {

// Reals round differently when they are summed in another order.
constexpr double kTolerance = 1e-9;
// What a judge sees in a cell of garbage memory that the answer never wrote.
constexpr std::int64_t kUnwritten = -1'000'000'000;

std::optional<double> as_real(const Value& value) {
  if (const auto* integer = value.get_if<std::int64_t>()) return static_cast<double>(*integer);
  if (const auto* real = value.get_if<double>()) return *real;
  return std::nullopt;
}

bool same_piece(const Symbol::Piece& a, const Symbol::Piece& b) {
  return a.first == b.first && a.last == b.last && a.is_number == b.is_number;
}

bool matches(const Value& expected, const Value& actual) {
  if (expected.get_if<Garbage>()) return true;
  if (const auto* fields = expected.get_if<std::vector<Value>>()) {
    const auto* others = actual.get_if<std::vector<Value>>();
    return others && std::equal(fields->begin(), fields->end(), others->begin(), others->end(), matches);
  }
  if (const auto* symbol = expected.get_if<Symbol>()) {
    const auto* other = actual.get_if<Symbol>();
    return other && std::equal(symbol->pieces.begin(), symbol->pieces.end(), other->pieces.begin(),
                               other->pieces.end(), same_piece);
  }
  if (const auto* integer = expected.get_if<std::int64_t>()) {
    const auto* other = actual.get_if<std::int64_t>();
    return other ? *other == *integer : as_real(actual) == as_real(expected);
  }
  const double want = as_real(expected).value_or(NAN), got = as_real(actual).value_or(NAN);
  return got == want ||
         (std::isfinite(want) && std::abs(got - want) <= kTolerance * std::max(1.0, std::abs(want)));
}

bool is_identical(const Data& a, const Data& b) {
  return !a.symbols && !b.symbols && a.type == b.type && a.words == b.words && a.garbage == b.garbage;
}

std::string shape_text(const Data& data) {
  if (data.bounds.empty()) return "a single value";
  if (data.bounds.size() == 1) return "an array of " + counted(data.bounds[0].length, "cell");
  std::vector<std::int64_t> lengths;
  lengths.reserve(data.bounds.size());
  for (const Bounds& bounds : data.bounds) lengths.push_back(bounds.length);
  return fmt::format("an array of {} cells", fmt::join(lengths, " × "));
}

std::string cell_name(const Output& output, std::size_t cell) {
  if (output.data.bounds.empty()) return output.name;
  std::vector<std::int64_t> indices;
  auto rest = static_cast<std::int64_t>(cell);
  for (auto bounds = output.data.bounds.rbegin(); bounds != output.data.bounds.rend(); ++bounds) {
    indices.insert(indices.begin(), bounds->first + rest % bounds->length);
    rest /= bounds->length;
  }
  return fmt::format("{}[{}]", output.name, fmt::join(indices, ", "));
}

std::string both_outputs(const Data& expected, const Output& actual, std::size_t cell) {
  return fmt::format("your {0}:   {1}\nright {0}:  {2}\n", actual.name, excerpt(actual.data, cell),
                     excerpt(expected, cell));
}

std::string symbol_note(const Value& value) {
  const auto* symbol = value.get_if<Symbol>();
  if (!symbol) return "";
  std::string note = "The cells start as a0, a1, ..., and a0..a2 stands for a0 ⊕ a1 ⊕ a2.\n";
  const auto is_number = [](const Symbol::Piece& piece) { return piece.is_number; };
  if (std::any_of(symbol->pieces.begin(), symbol->pieces.end(), is_number)) {
    return note + "A number took part. 0 is neutral only for addition: write `identity`.\n";
  }
  if (!symbol->bad_join) return note;
  return note +
         fmt::format("In step {}, line {} joins {} on the left with {} on the right. ⊕ need not commute.\n",
                     symbol->bad_join->step, symbol->bad_join->line, to_string(symbol->bad_join->left),
                     to_string(symbol->bad_join->right));
}

Fault wrong_cell(const Data& expected, const Output& actual, std::size_t cell) {
  const Value value = actual.data.at(cell);
  return {fmt::format("{} {}, and should be {}", cell_name(actual, cell),
                      value.get_if<Garbage>() ? "was never written" : "is " + to_string(value),
                      to_string(expected.at(cell))),
          (expected.bounds.empty() ? "" : both_outputs(expected, actual, cell)) + symbol_note(value)};
}

std::optional<Fault> compare(const Data& expected, const Output& actual) {
  const auto same_length = [](const Bounds& a, const Bounds& b) { return a.length == b.length; };
  if (!std::equal(expected.bounds.begin(), expected.bounds.end(), actual.data.bounds.begin(),
                  actual.data.bounds.end(), same_length)) {
    return Fault{
        fmt::format("{} is {}, and should be {}", actual.name, shape_text(actual.data), shape_text(expected)),
        both_outputs(expected, actual, 0)};
  }
  if (is_identical(expected, actual.data)) return std::nullopt;
  for (std::size_t cell = 0; cell < expected.size(); ++cell) {
    if (!matches(expected.at(cell), actual.data.at(cell))) return wrong_cell(expected, actual, cell);
  }
  return std::nullopt;
}

Data with_garbage_marked(Data data) {
  for (std::size_t cell = 0; cell < data.garbage.size(); ++cell) {
    if (data.garbage[cell]) data.words[cell] = kUnwritten;
  }
  data.garbage.clear();
  return data;
}

void add_processor_flags(const Options& options, const Result& result, std::map<std::string, Data>& values) {
  std::vector<std::int64_t> flags(static_cast<std::size_t>(options.processors.value_or(0)));
  for (const std::int64_t p : present_processors(options)) flags[p] = 1;
  values.emplace("Present", Data::integers(flags));
  for (const Failure& failure : result.failures) flags[failure.processor] = 0;
  values.emplace("Alive", Data::integers(flags));
}

Options judge_options(const Header& asked, const Options& options, const Result& result) {
  Options given{.size = options.size,
                .processors = options.processors,
                .model = Model::priority,
                .op = options.op,
                .identity = options.identity};
  for (const auto& value : options.values) {
    given.values[find_name(asked.outputs, value.first) ? "old_" + value.first : value.first] = value.second;
  }
  for (const Output& output : result.outputs) {
    if (find_name(asked.outputs, output.name)) given.values[output.name] = with_garbage_marked(output.data);
  }
  add_processor_flags(options, result, given.values);
  return given;
}

}  // namespace

std::optional<Fault> compare_outputs(const std::vector<Output>& expected, const std::vector<Output>& actual) {
  for (const Output& right : expected) {
    const auto found = std::find_if(actual.begin(), actual.end(),
                                    [&](const Output& output) { return output.name == right.name; });
    if (found == actual.end()) return Fault{fmt::format("{} was never given a value", right.name), ""};
    if (auto fault = compare(right.data, *found)) return fault;
  }
  return std::nullopt;
}

void require_judge_fits(const Program& judge, const Header& asked) {
  std::vector<std::string> given = {"Present", "Alive"};
  for (const Header::Name& output : asked.outputs) given.push_back(output.name);
  for (const Header::Name& input : asked.inputs) {
    given.push_back(find_name(asked.outputs, input.name) ? "old_" + input.name : input.name);
  }
  for (const Header::Name& input : judge.header().inputs) {
    if (std::find(given.begin(), given.end(), input.name) != given.end()) continue;
    throw ExerciseError(fmt::format("check.pram:{}: there is no `{}` to give it; its inputs can be {}",
                                    input.line, input.name, fmt::join(given, ", ")));
  }
}

// An output of the wrong shape, or one that leads the judge out of bounds, is as wrong as a failed assertion.
std::optional<Fault> ask_judge(const Program& judge, const Header& asked, const Options& options,
                               const Result& result) {
  const Result verdict = run(judge, fitted_to(judge, judge_options(asked, options, result)));
  if (verdict.status == Status::ok) return std::nullopt;
  const Diagnostic& reason =
      verdict.errors.empty() ? verdict.violations.at(0).diagnostic : verdict.errors.front();
  Fault fault{
      reason.code == "assertion" ? reason.message : "check.pram cannot take this output: " + reason.message,
      ""};
  for (const Output& output : result.outputs) {
    fault.details += fmt::format("your {}:  {}\n", output.name, excerpt(output.data));
  }
  return fault;
}

}  // namespace pram::classroom
