// An exercise: what is asked, and how answers to it are tried. docs/lecturers.md describes its files.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "pram/options.hpp"

namespace pram::classroom {

// A fault of the exercise, and not of an answer to it.
struct ExerciseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The texts of an exercise's folder, by their paths inside it.
using Files = std::map<std::string, std::string>;

enum Criterion : std::uint8_t { kOutput, kModel, kWork, kSpan };
inline constexpr std::array<Criterion, 4> kCriteria = {kOutput, kModel, kWork, kSpan};
inline constexpr std::array<std::string_view, 4> kCriterionNames = {"output", "model", "work", "span"};

struct Operator {
  std::string text = "add", identity;  // as Options::op and Options::identity
  std::string operands;                // a formula for the first input array, if the trial's will not do
};

// One kind of input, which is tried over sizes, seeds and operators.
struct Trial {
  std::string name;
  std::map<std::string, std::string> formulas;  // for inputs and parameters
  std::map<std::string, Data> values;           // inputs given in full; the trial then has one size only
  std::string present;                          // empty for all processors, "any", or a formula in p
  bool crashes = false;                         // the output must survive them; costs are measured without
  std::string work, span;  // the most growth allowed, such as "n log n"; empty where it is not judged
};

struct Exercise {
  std::string name, title, statement, starter;
  std::vector<std::string> hints;  // the gentlest first
  int order = 0;                   // its place in a course

  Model model = Model::erew;
  bool garbage = false;
  bool only_processors_write = false;
  bool at_most_p_processors = false;
  std::vector<std::string> allowed;  // the library programs that an answer may `use`
  std::string work, span;            // as Trial's, and their default
  std::string least_span;            // what the problem itself needs, on this model

  std::string size = "n";  // the name of what grows: n or P
  std::int64_t smallest = 1, largest = 16384;
  bool powers_of_two = false;
  std::uint64_t seed = 1;
  std::vector<Operator> operators;  // none if ⊕ plays no part
  std::vector<Trial> trials;
  std::array<double, 4> points = {4, 2, 2, 2};  // by Criterion

  Files files;
};

// Throws ExerciseError, with the file and line at fault.
Exercise read_exercise(std::string name, Files files);

// The files of a small, complete exercise, for a lecturer to start from.
Files exercise_template();

// In teaching order.
const std::vector<Exercise>& builtin_exercises();
const Exercise* find_builtin_exercise(std::string_view name);

// What an answer must keep to, as one line: "EREW, work n, span log n, any n ≥ 1".
std::string describe_rules(const Exercise& exercise);

// {"name", "title", "rules", "model", "memory", "work", "span", "allow", "statement" (Markdown), "starter",
//  "hints": [...]}. It does not hold the solution.
std::string to_json(const Exercise& exercise);

}  // namespace pram::classroom
