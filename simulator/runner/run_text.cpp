#include "simulator/runner/run_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/runner/fault_text.hpp"
#include "simulator/text/words.hpp"
#include "simulator/text/words.hpp"

namespace pram {
namespace {

using machine::Breach;
using machine::Site;
using Kind = Breach::Kind;
using Parties = std::vector<const Breach::Party*>;

// "i = 0, 1, 2, ... 7" where all are indices of one parfor, and else each label in full.
std::string roll_call(const Parties& parties, bool has_gap) {
  const std::string& first = parties[0]->label;
  const std::string prefix = first.substr(0, first.rfind(" = ") + 3);
  const bool is_one_index = first.find(',') == std::string::npos && first.find(" = ") != std::string::npos &&
                            std::all_of(parties.begin(), parties.end(), [&](const Breach::Party* party) {
                              return party->label == prefix + std::to_string(party->processor);
                            });
  constexpr std::size_t kListed = 3;
  const bool is_cut = has_gap || parties.size() > kListed + 1;
  std::string text = first;
  for (std::size_t k = 1; k < parties.size(); ++k) {
    const bool is_last = k + 1 == parties.size();
    if (k >= kListed && !is_last) continue;
    text += is_one_index ? ", " : "; ";
    if (is_last && is_cut) text += "... ";
    text += is_one_index ? parties[k]->label.substr(prefix.size()) : parties[k]->label;
  }
  return text;
}

// One label for each place in the text that took part.
std::vector<Label> mark_parties(const Breach& breach, const machine::Code& code) {
  const auto place_of = [&](const Breach::Party& party) -> const machine::Place& {
    return code.places[code.sites[party.site].place];
  };
  std::vector<Parties> groups;
  for (const Breach::Party& party : breach.parties) {
    const Span span = place_of(party).span;
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Parties& other) {
      return place_of(*other[0]).span.file == span.file && place_of(*other[0]).span.begin == span.begin;
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&party);
  }
  std::vector<Label> labels;
  for (const Parties& group : groups) {
    const bool has_gap = groups.size() == 1 && breach.count > static_cast<std::int64_t>(group.size());
    const std::string text =
        (breach.kind == Kind::concurrent_write ? "written by " : "read by ") + roll_call(group, has_gap);
    for (Label& label : labels_of(place_of(*group[0]), text)) labels.push_back(std::move(label));
  }
  return labels;
}

void advise_reduction(const Breach& breach, Diagnostic& diagnostic) {
  diagnostic.help =
      fmt::format("processors cannot all update `{}` at once: combine their values by a tree, in lg n steps",
                  breach.cell);
  diagnostic.library = "reduce";
}

void explain_read(const Breach& breach, const Site& site, Diagnostic& diagnostic) {
  diagnostic.code = "concurrent-read";
  diagnostic.message = fmt::format("{} processors read `{}` in the same cycle, and this machine is EREW",
                                   breach.count, breach.cell);
  if (site.accumulates) return advise_reduction(breach, diagnostic);
  if (site.is_variable || breach.other_cells == 0) {
    diagnostic.help = "copy it to every processor first, in lg n steps";
    diagnostic.library = "broadcast";
  } else {
    diagnostic.help = "give each reader a copy of its own, or let them read in different steps";
  }
  diagnostic.escape = "run with --model CREW";
}

void explain_write(const Breach& breach, const Site& site, Model model, Diagnostic& diagnostic) {
  diagnostic.code = "concurrent-write";
  diagnostic.message =
      fmt::format("{} processors write {}`{}` in the same cycle, and this machine is {}", breach.count,
                  model == Model::common ? "different values to " : "", breach.cell, to_string(model));
  std::vector<std::string> values;
  values.reserve(breach.parties.size());
  for (const Breach::Party& party : breach.parties) values.push_back(to_string(party.value));
  if (breach.count > static_cast<std::int64_t>(values.size())) values.back().insert(0, "... ");
  diagnostic.notes.push_back(breach.values_agree ? "they all write " + values[0]
                                                 : fmt::format("they write {}", fmt::join(values, ", ")));
  if (site.accumulates) {
    advise_reduction(breach, diagnostic);
  } else if (breach.values_agree) {
    diagnostic.help = "let one processor write it";
    diagnostic.escape = "run with --model CRCW-common, which allows equal writes";
  } else if (site.is_variable) {
    diagnostic.help = fmt::format(
        "if each processor is to have its own `{0}`, write `let {0} := ...`; else combine their values by a "
        "tree",
        breach.cell);
    diagnostic.library = "reduce";
  } else {
    diagnostic.help = "give each processor a cell of its own";
    diagnostic.escape = "let a rule choose: --model CRCW-priority or CRCW-arbitrary";
  }
}

void explain_garbage(const Breach& breach, Diagnostic& diagnostic) {
  diagnostic.code = "garbage-read";
  diagnostic.message = fmt::format(
      "`{}` is read before anything was written to it, and this memory starts as garbage", breach.cell);
  diagnostic.help = "write the cell in an earlier step";
  diagnostic.escape = "run with --memory zero";
}

void explain_sharing(const Breach& breach, const Site& site, const Header& header, Diagnostic& diagnostic) {
  const bool is_input =
      std::any_of(header.inputs.begin(), header.inputs.end(), [&](const Header::Name& input) {
        return input.name == breach.cell && site.origin.file == 0 && input.line == site.origin.line;
      });
  const char* reason = "it came from memory here, so it lives in one shared cell";
  if (breach.kind == Kind::concurrent_write || site.accumulates) {
    reason = "it belongs to the code outside the parfor, so it is one shared cell";
  } else if (is_input) {
    reason = "an input lives in one shared cell";
    diagnostic.escape = "make it a `param`, which is known to every processor, or " + diagnostic.escape;
  }
  diagnostic.labels.push_back({site.origin, reason});
}

}  // namespace

Violation explain_breach(const Breach& breach, Model model, const Header& header, const machine::Code& code) {
  Violation violation{
      .step = breach.step, .cycle = breach.cycle, .cell = breach.cell, .processor_count = breach.count};
  for (const Breach::Party& party : breach.parties) {
    violation.labels.push_back(party.label);
    violation.processors.push_back(party.processor);
  }
  const Site& site = code.sites[breach.parties[0].site];
  Diagnostic& diagnostic = violation.diagnostic;
  diagnostic.labels = mark_parties(breach, code);
  diagnostic.moment = fmt::format("step {}, cycle {}", breach.step, breach.cycle);
  if (breach.kind == Kind::concurrent_read) explain_read(breach, site, diagnostic);
  if (breach.kind == Kind::concurrent_write) explain_write(breach, site, model, diagnostic);
  if (breach.kind == Kind::garbage_read) explain_garbage(breach, diagnostic);
  if (site.is_variable && site.origin.line != 0 && breach.kind != Kind::garbage_read) {
    explain_sharing(breach, site, header, diagnostic);
  }
  if (breach.other_cells > 0) {
    diagnostic.notes.push_back(
        fmt::format("the same happens to {} in this cycle", counted(breach.other_cells, "other cell")));
  }
  return violation;
}

Diagnostic explain_limit(const machine::LimitPassed& passed, const Limits& limits,
                         const machine::Code& code) {
  struct Wording {
    const char *need, *option, *cause;
    std::int64_t limit;
  };
  const Wording wordings[] = {
      {"needs more than {} cells of memory", "--max-cells", "check the sizes of the arrays", limits.cells},
      {"starts more than {} processors", "--max-processors", "check the range", limits.processors},
      {"does more than {} work", "--max-work", "check that the loops end", limits.work},
      {"takes more than {} turns of its loops", "--max-loop-turns", "check that this loop ends",
       limits.loop_turns},
      {"nests more than {} calls", "--max-call-depth",
       "check that the recursion has a base case, and reaches it", limits.call_depth},
      {"has more than {} calls running at once", "--max-live-calls",
       "check that the recursion has a base case, and reaches it", limits.live_calls},
  };
  Diagnostic diagnostic{.code = "limit", .labels = labels_of(code.places[passed.place], "")};
  if (passed.limit == machine::Limit::host_memory) {
    diagnostic.message =
        "this computer has too little memory for the run; --max-cells and --max-processors set what it may "
        "ask for";
    return diagnostic;
  }
  const Wording& wording = wordings[static_cast<int>(passed.limit)];
  const std::string where = diagnostic.line() == 0 ? "" : fmt::format("at line {}, ", diagnostic.line());
  diagnostic.message = fmt::format("{}the run {}, which is the limit", where,
                                   fmt::format(fmt::runtime(wording.need), grouped(wording.limit)));
  diagnostic.escape = fmt::format("{} raises it", wording.option);
  diagnostic.help = wording.cause;
  return diagnostic;
}

}  // namespace pram
