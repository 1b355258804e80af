#include "simulator/analysis/prove.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "simulator/analysis/budget.hpp"
#include "simulator/analysis/preconditions.hpp"
#include "simulator/analysis/sweep.hpp"

namespace pram {
namespace {

using Verdict = Proof::Verdict;
using Names = std::vector<Header::Name>;

constexpr std::int64_t kDefaultLargest = 1024, kLeastLargest = 64;
constexpr std::uint64_t kSeedsTried = 8;  // in search of a counter-example, where chance rules out a proof

constexpr double kProofBudget = 150'000'000;

// Why the seed may matter.
struct Chance {
  std::string reason, way_out;
};

struct CannotDecide {
  Result reason;
};

[[noreturn]] void give_up(std::string code, std::string message, std::string help) {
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
    give_up("cannot-decide",
            fmt::format("the result may depend on the input `{}`, which is not an operand", input.name),
            fmt::format(fmt::runtime(input.rank > 0 ? "make `{}` an `array` that the program fills, and "
                                                      "prove it for one such filling at a time"
                                                    : "--set {}=... proves the program for one value of it"),
                        input.name));
  }
  if (is_set(options, array->name)) {
    give_up("option", fmt::format("`{}` cannot be set: a proof fills it with symbols", array->name),
            "leave out its --set; --up-to gives the largest size");
  }
  return array->name;
}

std::vector<std::string> varied_parameters(const Program& program, const Options& options,
                                           const ProofPlan& plan) {
  const bool takes_p = takes_processors(program);
  if (!plan.varied) return std::vector<std::string>(takes_p && !is_set(options, "P") ? 1 : 0, "P");
  for (const std::string& name : *plan.varied) {
    const bool exists = name == "P" ? takes_p : name != "n" && has_name(program.header().params, name);
    if (!exists)
      give_up("option", fmt::format("the program has no parameter `{}` to vary", name),
              "--vary takes P, or a `param` other than n");
    if (is_set(options, name))
      give_up("option", fmt::format("`{}` cannot be both set and varied", name),
              "leave out one of the two options");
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
      if (!proof_.counterexample) refuse_what_is_no_proof();
      proof_.verdict = proof_.counterexample ? Verdict::refuted : Verdict::proved;
    } catch (const CannotDecide& stop) {
      proof_.fault = stop.reason;
      for (Diagnostic& reason : proof_.fault.errors) reason.help = way_out(reason);
    }
    return std::move(proof_);
  }

 private:
  void prepare() {
    if (!program_.errors().empty()) throw CannotDecide{run(program_, {})};
    operands_ = operand_array(program_.header(), options_);
    proof_.varied = varied_parameters(program_, options_, plan_);
    proof_.fixed = fixed_names(program_.header(), proof_, operands_);
    if (program_.header().uses_random)
      chance_ = {"it calls `random`", "put a `param` in its place, and prove that with --vary"};
    if (options_.adversary.kind != Adversary::Kind::none)
      chance_ = {"its crashes are drawn from the seed", "give a fixed schedule of crashes"};
  }

  bool is_due(std::int64_t size) const {
    if (plan_.largest) return size <= *plan_.largest;
    return size <= kLeastLargest || (size <= kDefaultLargest && spent_ < kProofBudget && !chance_);
  }

  bool holds_at(std::int64_t size) {
    if (plan_.on_size) plan_.on_size(size);
    is_ruled_out_ = false;
    if (!holds_for_seeds({size})) return false;
    const bool is_allowed = !is_ruled_out_;
    for (const std::string& name : proof_.varied) {
      for (const std::int64_t value : values_to_try(size, plan_)) {
        if (!holds_for_seeds({.size = size, .varied = name, .value = value})) return false;
      }
    }
    if (is_allowed) proof_.sizes.push_back(size);
    return true;
  }

  bool holds_for_seeds(Counterexample trial) {
    for (std::uint64_t k = 0; k < (chance_ ? kSeedsTried : 1); ++k) {
      trial.seed = options_.seed + k;
      if (!holds(trial)) return false;
    }
    return true;
  }

  bool holds(Counterexample trial) {
    Result result = run_symbols(trial);
    if (fails_precondition(program_.header(), result)) {
      is_ruled_out_ = true;
      if (!trial.varied.empty()) ++proof_.refused;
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
      chance_ = {
          "processors write different values to one cell, and any of them may win",
          "let one processor write it; --model CRCW-priority proves the program for the lowest winner"};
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
      give_up("option", fmt::format("the program has no output `{}`", specification.output),
              "--output takes a name from its `output` line");
    proof_.output = candidates.front()->name;
    return *candidates.front();
  }

  void refuse_what_is_no_proof() const {
    if (proof_.sizes.empty()) {
      give_up("cannot-decide",
              fmt::format("the program's own assertions allow no size from 1 to {}", proof_.largest),
              "reach one with --up-to, or give the parameters other values with -P or --set");
    }
    if (!chance_) return;
    const Diagnostic reason{
        .code = "cannot-decide",
        .message = fmt::format("one run does not stand for all runs of this program: {}", chance_->reason),
        .notes = {fmt::format(
            "no seed that was tried went wrong up to n = {}, but that is a test and not a proof",
            proof_.largest)},
        .help = chance_->way_out};
    throw CannotDecide{{.status = Status::invalid, .errors = {reason}}};
  }

  // The engine's advice is about a run, and knows nothing of proofs.
  std::string way_out(const Diagnostic& reason) const {
    if (reason.code == "inspects-data") {
      return "to join two values, write ⊕ for +, `max` or any other fixed operator; hand `op` to a "
             "procedure, and "
             "start from `identity`. To skip a cell, test its index and not its value";
    }
    if (reason.code == "limit" && !proof_.sizes.empty()) {
      return fmt::format("--up-to {} proves the smaller sizes{}", proof_.largest,
                         reason.help.empty() ? "" : "; " + reason.help);
    }
    if (!reason.help.empty() || !program_.errors().empty()) return reason.help;
    return fmt::format(
        "a proof needs a program that runs with `{}` at every length, or that says with `assert` which it "
        "takes",
        operands_);
  }

  const Program& program_;
  const Options& options_;
  const ProofPlan& plan_;
  std::string operands_;
  std::optional<Chance> chance_;
  bool is_ruled_out_ = false;  // by the program's own assertions
  double spent_ = 0;
  Proof proof_;
};

}  // namespace

Proof prove(const Program& program, const Options& options, const ProofPlan& plan) {
  return Prover(program, options, plan).prove();
}

}  // namespace pram
