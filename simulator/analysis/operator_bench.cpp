#include "simulator/analysis/operator_bench.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace pram {
namespace {

constexpr auto kCombinerText = R"(
input bench_left[bench_n], bench_right[bench_n]
output bench_result[bench_n]
bench_result[:] := {}(bench_left[:], bench_right[:])
)";

constexpr auto kIdentityText = R"(
output bench_result
bench_result := identity
)";

// Keeps the operator, and gives each parameter and size the value that it has in the user's run.
Options bench_options(const Program& program, const Options& options) {
  Options bench{.op = options.op, .identity = options.identity};
  for (const Output& parameter : input_shapes(program, options).result.parameters) {
    bench.values[parameter.name] = parameter.data;
  }
  return bench;
}

// All that a `fn` can refer to.
Source declarations(const Program& program, const Options& options) {
  std::string text = program.functions_text();
  for (const auto& parameter : options.values) text += fmt::format("param {}\n", parameter.first);
  return {program.sources().front().name, text};
}

}  // namespace

OperatorBench::OperatorBench(const Program& program, const Options& options, const Loader& loader,
                             const std::string& name)
    : options_(bench_options(program, options)),
      definition_(program.definition(name == "op" ? options.op : name)),
      declarations_(declarations(program, options_)),
      loader_(loader),
      combiner_({declarations_.name, declarations_.text + fmt::format(kCombinerText, name)}, loader) {}

OperatorBench::Operands OperatorBench::combine(const Operands& left, const Operands& right) const {
  std::vector<std::size_t> places;
  std::vector<Value> a, b;
  for (std::size_t k = 0; k < left.size(); ++k) {
    const Operand &x = left[k], &y = right[k];
    if (!x || !y) continue;
    places.push_back(k);
    a.push_back(*x);
    b.push_back(*y);
  }
  Operands results(left.size());
  const Result all = run_on(a, b);
  for (std::size_t k = 0; k < places.size() && all.status != Status::invalid; ++k) {
    if (all.status == Status::ok) {
      results[places[k]] = all.outputs.front().data.at(k);
    } else if (const Result one = run_on({a[k]}, {b[k]}); one.status == Status::ok) {
      results[places[k]] = one.outputs.front().data.at(0);
    }
  }
  return results;
}

OperatorBench::Operand OperatorBench::identity() const {
  const Result result =
      run(Program({declarations_.name, declarations_.text + kIdentityText}, loader_), options_);
  return result.status == Status::ok ? Operand(result.outputs.front().data.at(0)) : std::nullopt;
}

Result OperatorBench::run_on(const std::vector<Value>& left, const std::vector<Value>& right) const {
  Options options = options_;
  try {
    options.values["bench_left"] = Data::array(left);
    options.values["bench_right"] = Data::array(right);
  } catch (const std::invalid_argument&) {
    return {.status = Status::error};  // these operands do not fit one array, but each may be tried alone
  }
  return run(combiner_, options);
}

}  // namespace pram
