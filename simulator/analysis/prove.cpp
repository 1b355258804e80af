#include "simulator/analysis/prove.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "simulator/analysis/budget.hpp"
#include "simulator/analysis/sweep.hpp"

namespace pram {
namespace {

using Verdict = Proof::Verdict;
using Names = std::vector<Header::Name>;

constexpr std::int64_t kDefaultLargest = 1024, kLeastLargest = 64;
constexpr std::uint64_t kSeedsTried = 8;  // in search of a counter-example, where chance rules out a proof

struct CannotDecide {
  Result reason;
};

[[noreturn]] void give_up(std::string code, std::string message, std::string help = "") {
  const Diagnostic reason{.code = std::move(code), .message = std::move(message), .help = std::move(help)};
  throw CannotDecide{{.status = Status::invalid, .errors = {reason}}};
}

bool has_name(const Names& names, const std::string& name) {
  return std::any_of(names.begin(), names.end(), [&](const Header::Name& each) { return each.name == name; });
}

bool is_set(const Options& options, const std::string& name) {
  return options.values.count(name) > 0 || (name == "P" && options.processors);
}

std::string operand_array(const Header& header, const Options& options) {
  const auto array = std::find_if(header.inputs.begin(), header.inputs.end(),
                                  [](const Header::Name& input) { return input.rank > 0; });
  if (array == header.inputs.end() || array->rank > 1) {
    give_up("cannot-decide", "a proof needs a row of operands, as the program's first input array",
            "declare it as `input A[n]`");
  }
  for (const Header::Name& input : header.inputs) {
    if (input.name == array->name || is_set(options, input.name)) continue;
    give_up(
        "cannot-decide",
        fmt::format("the result may depend on the input `{}`, which is not an operand", input.name),
        input.rank > 0 ? "" : fmt::format("--set {}=... proves the program for one value of it", input.name));
  }
  if (is_set(options, array->name)) {
    give_up("option", fmt::format("`{}` cannot be set: a proof fills it with symbols", array->name));
  }
  return array->name;
}

std::vector<std::string> varied_parameters(const Program& program, const Options& options,
                                           const ProofPlan& plan) {
  const bool takes_p = takes_processors(program);
  if (!plan.varied) return std::vector<std::string>(takes_p && !is_set(options, "P") ? 1 : 0, "P");
  for (const std::string& name : *plan.varied) {
    const bool exists = name == "P" ? takes_p : name != "n" && has_name(program.header().params, name);
    if (!exists) give_up("option", fmt::format("the program has no parameter `{}` to vary", name));
    if (is_set(options, name)) give_up("option", fmt::format("`{}` cannot be both set and varied", name));
  }
  return *plan.varied;
}

std::vector<std::string> fixed_names(const Header& header, const Proof& proof, const std::string& operands) {
  std::vector<std::string> fixed;
  for (const Names* names : {&header.params, &header.inputs}) {
    for (const Header::Name& each : *names) {
      const bool is_varied = std::count(proof.varied.begin(), proof.varied.end(), each.name) > 0;
      if (!is_varied && each.name != "n" && each.name != operands) fixed.push_back(each.name);
    }
  }
  return fixed;
}

std::set<std::int64_t> values_to_try(std::int64_t size, const ProofPlan& plan) {
  if (size > plan.largest_varied) return {2 + size * 7 % 29};  // one that changes with the size
  std::set<std::int64_t> values = {2 * size};
  for (std::int64_t value = 1; value <= size + 1; ++value) values.insert(value);
  return values;
}

class Prover {
 public:
  Prover(const Program& program, const Options& options, const ProofPlan& plan)
      : program_(program), options_(options), plan_(plan) {}

  Proof prove() {
    try {
      prepare();
      while (is_due(proof_.largest + 1) && holds_at(proof_.largest + 1)) ++proof_.largest;
      if (!proof_.counterexample) refuse_chance();
      proof_.verdict = proof_.counterexample ? Verdict::refuted : Verdict::proved;
    } catch (const CannotDecide& stop) {
      proof_.fault = stop.reason;
    }
    return std::move(proof_);
  }

 private:
  void prepare() {
    if (!program_.errors().empty()) throw CannotDecide{run(program_, {})};
    operands_ = operand_array(program_.header(), options_);
    proof_.varied = varied_parameters(program_, options_, plan_);
    proof_.fixed = fixed_names(program_.header(), proof_, operands_);
    if (program_.header().uses_random) chance_ = "it calls `random`";
    if (options_.adversary.kind != Adversary::Kind::none) chance_ = "its crashes are drawn from the seed";
  }

  bool is_due(std::int64_t size) const {
    if (plan_.largest) return size <= *plan_.largest;
    return size <= kLeastLargest || (size <= kDefaultLargest && spent_ < kDefaultBudget && chance_.empty());
  }

  bool holds_at(std::int64_t size) {
    if (plan_.on_size) plan_.on_size(size);
    if (!holds_for_seeds({size})) return false;
    for (const std::string& name : proof_.varied) {
      for (const std::int64_t value : values_to_try(size, plan_)) {
        if (!holds_for_seeds({.size = size, .varied = name, .value = value})) return false;
      }
    }
    return true;
  }

  bool holds_for_seeds(Counterexample trial) {
    for (std::uint64_t k = 0; k < (chance_.empty() ? 1 : kSeedsTried); ++k) {
      trial.seed = options_.seed + k;
      if (!holds(trial)) return false;
    }
    return true;
  }

  bool holds(Counterexample trial) {
    Result result = run_symbols(trial);
    const bool is_refusal = result.status == Status::error && result.errors.front().code == "assertion";
    if (is_refusal && !trial.varied.empty()) {
      ++proof_.refused;
      return true;
    }
    if (result.status == Status::ok) {
      auto mismatch =
          judge(plan_.specification, chosen_output(result), trial.size, program_.sources().front());
      if (!mismatch) return true;
      trial.cell = mismatch->cell;
      result = {.status = Status::error, .errors = {mismatch->diagnostic}};
    }
    proof_.counterexample = std::move(trial);
    proof_.fault = std::move(result);
    return false;
  }

  Result run_symbols(const Counterexample& trial) {
    const Options options = options_for(trial);
    Result result = run(program_, options);
    ++proof_.runs;
    spent_ += units_of(program_, options, result);
    if (result.status == Status::invalid || result.status == Status::limit)
      throw CannotDecide{std::move(result)};
    if (result.status == Status::ok && result.weakest_model == Model::arbitrary) {
      chance_ = "processors write different values to one cell, and any of them may win";
    }
    return result;
  }

  Options options_for(const Counterexample& trial) const {
    Options options = options_;
    options.op = "symbolic";
    options.identity.clear();
    options.keep_outputs = true;
    options.seed = trial.seed;
    options.values[operands_] = Data::integers(std::vector<std::int64_t>(trial.size));
    if (has_name(program_.header().params, "n")) options.size = trial.size;
    if (trial.varied == "P") {
      options.processors = trial.value;
    } else if (!trial.varied.empty()) {
      options.values[trial.varied] = Data::scalar(trial.value);
    }
    return options;
  }

  const Output& chosen_output(const Result& result) {
    const Specification& specification = plan_.specification;
    const std::vector<const Output*> candidates = candidate_outputs(specification, result);
    if (candidates.size() > 1) {
      give_up("option", fmt::format("more than one output could hold the {}", to_string(specification.kind)),
              fmt::format("say which, as in --output {}", candidates.front()->name));
    }
    if (candidates.empty() && specification.output.empty()) {
      give_up("cannot-decide", "the program has no output to judge",
              fmt::format("add a line such as `output {}`", operands_));
    }
    if (candidates.empty())
      give_up("option", fmt::format("the program has no output `{}`", specification.output));
    proof_.output = candidates.front()->name;
    return *candidates.front();
  }

  void refuse_chance() const {
    if (chance_.empty()) return;
    give_up("cannot-decide", fmt::format("one run does not stand for all runs of this program: {}", chance_),
            fmt::format("no seed that was tried went wrong up to n = {}, but that is a test and not a proof",
                        proof_.largest));
  }

  const Program& program_;
  const Options& options_;
  const ProofPlan& plan_;
  std::string operands_;
  std::string chance_;  // why the seed may matter, if it may
  double spent_ = 0;
  Proof proof_;
};

}  // namespace

Proof prove(const Program& program, const Options& options, const ProofPlan& plan) {
  return Prover(program, options, plan).prove();
}

}  // namespace pram
