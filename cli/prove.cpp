// `pram prove`: its options, and its verdict in words and as JSON.
#include "simulator/analysis/prove.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/commands.hpp"
#include "cli/framework/load.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/run_options.hpp"
#include "cli/framework/terminal.hpp"
#include "programs/library.hpp"
#include "simulator/analysis/classify.hpp"
#include "simulator/report/quoting.hpp"
#include "simulator/report/result_json.hpp"
#include "simulator/request/option_table.hpp"

namespace pram::cli {
namespace {

using Verdict = Proof::Verdict;

struct ProveArguments {
  std::string program;
  RunArguments run;
  ProofPlan plan;
  bool has_kind = false, json = false;
};

std::string kind_text(const ProveArguments& arguments) {
  const Specification::Kind kind = arguments.plan.specification.kind;
  return kind == Specification::Kind::reduce ? "reduction" : to_string(kind);
}

std::string replay_command(const ProveArguments& arguments, const Counterexample& example) {
  RunArguments run = arguments.run;
  run.op = "symbolic";
  run.options.size = example.size;
  run.options.seed = example.seed;
  if (example.varied == "P") {
    run.options.processors = example.value;
  } else if (!example.varied.empty()) {
    run.settings.emplace(example.varied, std::to_string(example.value));
  }
  return fmt::format("pram run {}{} --steps", shell_word(arguments.program), request::command_words(run));
}

// "each n from 1 to 64", "each power of two from 1 to 64", "n = 1, 4, 9, ... 64 (8 sizes)"
std::string sizes_text(const std::vector<std::int64_t>& sizes) {
  constexpr std::size_t kListed = 12;
  const auto goes_by = [&](std::int64_t factor, std::int64_t step) {
    return sizes.size() > 2 &&
           std::adjacent_find(sizes.begin(), sizes.end(), [&](std::int64_t a, std::int64_t b) {
             return b != factor * a + step;
           }) == sizes.end();
  };
  const std::int64_t first = sizes.front();
  const std::string range = fmt::format("from {} to {}", grouped(first), grouped(sizes.back()));
  if (goes_by(1, 1)) return "each n " + range;
  if (goes_by(2, 0) && is_power_of_two(first)) return "each power of two " + range;
  if (goes_by(1, first)) return fmt::format("each multiple of {} {}", first, range);
  if (sizes.size() <= kListed) return fmt::format("n = {}", fmt::join(sizes, ", "));
  return fmt::format("n = {}, ... {} ({} sizes)", fmt::join(sizes.begin(), sizes.begin() + kListed / 2, ", "),
                     sizes.back(), sizes.size());
}

void print_proved(const ProveArguments& arguments, const Proof& proof) {
  fmt::print("{} {} leaves a right {} in `{}` for every associative operator, at {}.\n",
             paint(Style::green, "proved:"), arguments.program, kind_text(arguments), proof.output,
             sizes_text(proof.sizes));
  if (std::cmp_less(proof.sizes.size(), proof.largest))
    fmt::print("The program's own assertions rule out the other sizes up to {}.\n", grouped(proof.largest));
  for (const std::string& name : proof.varied) {
    fmt::print("That is with {0} at its default. Up to n = {1}, it holds for each {0} from 1 to n + 1 too.\n",
               name, std::min(proof.largest, arguments.plan.largest_varied));
  }
  if (proof.refused > 0)
    fmt::print("The program's own assertions rule out {} of those cases.\n", grouped(proof.refused));
  if (!proof.fixed.empty()) fmt::print("Other values of {} were not tried.\n", fmt::join(proof.fixed, ", "));
}

void print_refuted(const ProveArguments& arguments, const Counterexample& example, const Result& fault) {
  const bool is_race = !fault.violations.empty() && fault.violations.front().race;
  const std::string with =
      example.varied.empty() ? "" : fmt::format(", with {} = {}", example.varied, example.value);
  fmt::print("{} {} is not a right {}. It {} first at n = {}{}.\n", paint(Style::red, "wrong:"),
             arguments.program, kind_text(arguments), is_race ? "has a race," : "fails", example.size, with);
  if (!with.empty()) fmt::print("If {} is not meant to change, prove it with --vary none.\n", example.varied);
  fmt::print("To watch it: {}\n\n", replay_command(arguments, example));
}

void print_proof(const ProveArguments& arguments, const Proof& proof, const Program& program) {
  if (proof.verdict == Verdict::proved) print_proved(arguments, proof);
  if (proof.counterexample) print_refuted(arguments, *proof.counterexample, proof.fault);
  if (proof.verdict == Verdict::undecided) {
    fmt::print("{} cannot decide whether {} is a right {}.\n\n", paint(Style::yellow, "undecided:"),
               arguments.program, kind_text(arguments));
  }
  std::fflush(stdout);
  print_faults(proof.fault, program.sources());
}

Json counterexample_json(const ProveArguments& arguments, const Counterexample& example) {
  Json json{{"n", example.size}, {"seed", example.seed}, {"replay", replay_command(arguments, example)}};
  if (!example.varied.empty()) json["parameters"][example.varied] = example.value;
  if (!example.cell) return json;
  json.update(
      {{"cell", example.cell->name}, {"holds", example.cell->holds}, {"wanted", example.cell->wanted}});
  if (const auto& join = example.cell->bad_join) {
    json.update({{"step", join->step},
                 {"line", join->line},
                 {"left", to_string(join->left)},
                 {"right", to_string(join->right)}});
  }
  return json;
}

Json proof_json(const ProveArguments& arguments, const Proof& proof, const Program& program) {
  constexpr std::array kVerdicts{"proved", "refuted", "undecided"};
  Json json{{"status", status_name(proof.fault.status)},
            {"verdict", kVerdicts[static_cast<std::size_t>(proof.verdict)]},
            {"as", to_string(arguments.plan.specification.kind)},
            {"output", proof.output},
            {"up_to", proof.largest},
            {"sizes", proof.sizes},
            {"runs", proof.runs},
            {"varied", proof.varied},
            {"fixed", proof.fixed},
            {"ruled_out", proof.refused}};
  if (proof.counterexample) json["counterexample"] = counterexample_json(arguments, *proof.counterexample);
  const Json summary = summary_json(proof.fault, program.sources());
  for (const char* key : {"error", "violations"}) {
    if (summary.contains(key)) json[key] = summary[key];
  }
  return json;
}

Proof make_proof(const Program& program, const ProveArguments& arguments) {
  ProgressLine line;
  ProofPlan plan = arguments.plan;
  plan.on_size = [&](std::int64_t size) { line.show(fmt::format("proving n = {}", grouped(size))); };
  return prove(program, read_options(program, arguments.run), plan);
}

int run_proof(const ProveArguments& arguments) {
  if (!arguments.has_kind) {
    refuse("option", {}, "`pram prove` needs to know what the program should compute",
           "add --as scan, --as prescan or --as reduce");
  }
  const Program program = load_program(arguments.program);
  const Proof proof = make_proof(program, arguments);
  if (arguments.json) {
    fmt::print("{}\n", dump(proof_json(arguments, proof, program)));
  } else {
    print_proof(arguments, proof, program);
  }
  return exit_code(proof.fault.status);
}

void add_proof_options(Command& command, ProveArguments& arguments) {
  Specification& specification = arguments.plan.specification;
  command.option(
      "--as", "KIND", "What it should compute: scan, prescan or reduce", [&](const std::string& text) {
        specification.kind = static_cast<Specification::Kind>(parse_choice(text, specification_names()));
        arguments.has_kind = true;
      });
  command.count("-n,--up-to", "The largest size (1,024, or less for a costly program)",
                arguments.plan.largest, 1);
  command.option("--output", "NAME", "The output that holds the result, if several could",
                 specification.output);
  command.option("--cell", "first|last", "Where a reduction leaves its total, if that is in an array",
                 [&](const std::string& text) {
                   const bool is_last = parse_choice(text, {"first", "last"}) == 1;
                   specification.cell = is_last ? Specification::Cell::last : Specification::Cell::first;
                 });
  command.option("--vary", "NAMES", "The parameters to try at each value from 1 to n + 1 (P), or none",
                 [&](const std::string& text) {
                   arguments.plan.varied = text == "none" ? std::vector<std::string>{} : split(text, ',');
                 });
}

// Of the options of a run, only these make sense for a proof.
void add_run_choices(Command& command, RunArguments& run) {
  for (const request::OptionEntry& entry : request::option_table()) {
    const std::string name(entry.name);
    if (name != "-P" && name != "--set" && name != "--model" && name != "--memory") continue;
    command.option(
        name, std::string(entry.placeholder),
        name == "--set" ? "A value for a parameter, or for a second input" : std::string(entry.help),
        [&run, set = entry.set](const std::string& text) { set(run, text); });
  }
}

}  // namespace

void add_prove(Command& pram) {
  Command& command =
      pram.subcommand("prove", "Prove a scan or a reduction right for every associative operator");
  auto& arguments = command.state<ProveArguments>();
  command.argument("PROGRAM", "A file, or a library program", arguments.program);
  command.suggest(library_names);
  add_proof_options(command, arguments);
  add_run_choices(command, arguments.run);
  command.json_flag(arguments.json);
  add_limit_options(command, arguments.run);
  command.examples =
      "  pram prove scan --as scan\n"
      "  pram prove lookback-scan --as scan --vary tile\n"
      "  pram prove reduce --as reduce --up-to 5000\n";
  command.action = [&arguments] { return run_proof(arguments); };
}

}  // namespace pram::cli
