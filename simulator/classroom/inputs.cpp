#include "simulator/classroom/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "simulator/inputs/generate.hpp"

namespace pram::classroom {
namespace {

// Up to this many processors, "any" tries every set of them.
constexpr std::int64_t kEverySubsetTo = 5;

std::string ranges_text(const std::vector<Bounds>& bounds, std::string_view indices = "") {
  std::vector<std::string> ranges;
  for (const Bounds& range : bounds) {
    const std::string index = indices.empty() ? "" : fmt::format("{} in ", indices[ranges.size()]);
    ranges.push_back(fmt::format("{}{} .. {}", index, range.first, range.first + range.length - 1));
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

std::string declaration(const std::string& name, const std::vector<Bounds>& bounds) {
  return bounds.empty() ? name : fmt::format("{}[{}]", name, ranges_text(bounds));
}

class InputMaker {
 public:
  InputMaker(const Exercise& exercise, const Program& starter, const CaseKey& key)
      : exercise_(exercise),
        starter_(starter),
        key_(key),
        trial_(exercise.trials[key.trial]),
        formulas_(trial_.formulas) {}

  Options make() {
    set_machine();
    set_parameters();
    set_shapes();
    set_operator();
    set_inputs();
    set_present();
    return std::move(options_);
  }

 private:
  void set_machine() {
    options_.model = exercise_.model;
    options_.garbage = exercise_.garbage;
    options_.seed = exercise_.seed * 1'000'003 % 99'991 + key_.trial * 10'007 + key_.size * 37 + key_.repeat;
    options_.values = trial_.values;

    if (!trial_.values.empty()) return;
    options_.size = key_.size;
    if (exercise_.size == "P") options_.processors = key_.size;
  }

  void set_parameters() {
    parameters_ = {{exercise_.size, Data::scalar(key_.size)}};
    for (const Header::Name& parameter : starter_.header().params) {
      if (formulas_.count(parameter.name) == 0) continue;
      const Data value = evaluate(formulas_.at(parameter.name), {});
      parameters_.push_back({parameter.name, value});
      if (parameter.name == "P" && value.type.scalar == Scalar::integer) {
        options_.processors = value.words[0];
      } else {
        options_.values[parameter.name] = value;
      }
    }
  }

  // The parameters that the trial leaves alone are pinned to the starter's values, which an answer could
  // edit.
  void set_shapes() {
    InputShapes shapes = input_shapes(starter_, options_);
    require(shapes.result, starter_, "starter.pram does not take this trial's inputs");
    shapes_ = std::move(shapes.inputs);
    parameters_ = std::move(shapes.result.parameters);
    for (const Output& parameter : parameters_) {
      if (!find_name(starter_.header().params, parameter.name) || parameter.name == "n") continue;
      if (parameter.name == "P") {
        options_.processors = parameter.data.words[0];
      } else {
        options_.values[parameter.name] = parameter.data;
      }
    }
  }

  void set_operator() {
    if (exercise_.operators.empty()) return;
    const Operator& op = exercise_.operators[key_.op];
    options_.op = op.text;
    options_.identity = op.identity;
    const auto array = std::find_if(shapes_.begin(), shapes_.end(),
                                    [](const InputShape& input) { return !input.bounds.empty(); });
    if (array != shapes_.end() && !op.operands.empty()) formulas_[array->name] = op.operands;
  }

  // In the header's order, so that a formula can read the inputs before it.
  void set_inputs() {
    const auto is_set = [&](const InputShape& input) { return formulas_.count(input.name) > 0; };
    if (!std::all_of(shapes_.begin(), shapes_.end(), is_set)) {
      require(generate_inputs(starter_, options_), starter_, "the inputs cannot be generated");
    }
    for (const InputShape& input : shapes_) {
      if (is_set(input)) options_.values[input.name] = evaluate(formulas_.at(input.name), input.bounds);
    }
  }

  void set_present() {
    if (trial_.present.empty() || (trial_.present == "any" && key_.repeat == 0)) return;
    const std::int64_t count = options_.processors.value_or(0);
    if (count < 1) throw ExerciseError("`present` needs a `param P` in starter.pram");
    const Data flags =
        evaluate(trial_.present == "any" ? some_processors(count) : trial_.present, {{0, count}}, "p");
    std::vector<std::int64_t> present;
    for (std::int64_t p = 0; p < count; ++p) {
      if (flags.words[p] != 0) present.push_back(p);
    }
    if (present.empty()) present.push_back(static_cast<std::int64_t>(options_.seed % count));
    options_.present = std::move(present);
  }

  std::string some_processors(std::int64_t count) const {
    if (count <= kEverySubsetTo) return fmt::format("(({} >> p) & 1) == 0", key_.repeat);
    constexpr std::array kFormulas = {"random(0, 1)", "random(0, 7) == 0", "random(0, 7) != 0", "false"};
    return kFormulas[(key_.repeat + key_.size) % kFormulas.size()];
  }

  // A formula is run as a one-line program, so it is in the language that the lecturer already knows.
  Data evaluate(const std::string& formula, const std::vector<Bounds>& bounds,
                std::string_view indices = "ijk") {
    Options options{.seed = options_.seed + 7919 * ++formulas_run_};
    std::string text = bounds.empty() ? "value_"
                                      : fmt::format("parfor {}: value_[{}]", ranges_text(bounds, indices),
                                                    fmt::join(indices.substr(0, bounds.size()), ", "));
    text = fmt::format("model CREW\n{}output {}\n{} := {}\n", known_names(formula, options),
                       declaration("value_", bounds), text, formula);
    const Program program({"formula", std::move(text)});
    Result result = run(program, options);
    require(result, program, fmt::format("exercise.toml: the formula `{}` fails", formula));
    return std::move(result.outputs.front().data);
  }

  std::string known_names(const std::string& formula, Options& options) const {
    std::string header;
    for (const Output& parameter : parameters_) {
      header += fmt::format("param {} = {}\n", parameter.name, to_string(parameter.data.at(0)));
    }
    for (const InputShape& input : shapes_) {
      if (options_.values.count(input.name) == 0 || formula.find(input.name) == std::string::npos) continue;
      header += fmt::format("input {}\n", declaration(input.name, input.bounds));
      options.values[input.name] = options_.values.at(input.name);
    }
    return header;
  }

  void require(const Result& result, const Program& program, const std::string& what) const {
    if (result.status == Status::ok) return;
    throw ExerciseError(
        fmt::format("{} at {} = {}\n{}", what, exercise_.size, key_.size, fault_text(result, program)));
  }

  const Exercise& exercise_;
  const Program& starter_;
  const CaseKey& key_;
  const Trial& trial_;
  std::map<std::string, std::string> formulas_;
  Options options_;
  std::vector<Output> parameters_;
  std::vector<InputShape> shapes_;
  std::uint64_t formulas_run_ = 0;
};

}  // namespace

int repeats(const Trial& trial, std::int64_t size) {
  if (trial.present == "any") return size <= kEverySubsetTo ? (1 << size) - 1 : size <= 16 ? 5 : 2;
  if (!trial.values.empty()) return 1;
  return size <= 5 ? 6 : size <= 12 ? 2 : 1;
}

Options make_inputs(const Exercise& exercise, const Program& starter, const CaseKey& key) {
  return InputMaker(exercise, starter, key).make();
}

const Header::Name* find_name(const std::vector<Header::Name>& names, const std::string& name) {
  const auto found =
      std::find_if(names.begin(), names.end(), [&](const auto& each) { return each.name == name; });
  return found == names.end() ? nullptr : &*found;
}

Options fitted_to(const Program& program, Options options) {
  const Header& header = program.header();
  std::erase_if(options.values, [&](const auto& value) {
    return !find_name(header.inputs, value.first) && !find_name(header.params, value.first);
  });
  if (!find_name(header.params, "n")) options.size.reset();
  return options;
}

std::vector<std::int64_t> present_processors(const Options& options) {
  if (options.present) return *options.present;
  std::vector<std::int64_t> all(static_cast<std::size_t>(options.processors.value_or(0)));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::string fault_text(const Result& result, const Program& program) {
  constexpr std::size_t kMost = 5;
  if (result.errors.empty()) return render(result.violations.at(0).diagnostic, program.sources());
  std::string text;
  for (std::size_t k = 0; k < std::min(kMost, result.errors.size()); ++k) {
    text += (k > 0 ? "\n" : "") + render(result.errors[k], program.sources());
  }
  return text;
}

}  // namespace pram::classroom
