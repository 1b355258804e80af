#include "simulator/runner/run_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/runner/fault_text.hpp"
#include "simulator/text/words.hpp"

namespace pram {
namespace {

using machine::RawViolation;
using machine::Site;
using Kind = RawViolation::Kind;
using Parties = std::vector<const RawViolation::Party*>;

// "i = 0, 1, 2, ... 7" where all are indices of one parfor, and else each label in full.
std::string roll_call(const Parties& parties, bool has_gap) {
  const std::string& first = parties[0]->label;
  const std::string prefix = first.substr(0, first.rfind(" = ") + 3);
  const bool is_one_index =
      first.find(',') == std::string::npos && first.find(" = ") != std::string::npos &&
      std::all_of(parties.begin(), parties.end(), [&](const RawViolation::Party* party) {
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
std::vector<Label> mark_parties(const RawViolation& found, const machine::Code& code) {
  const auto place_of = [&](const RawViolation::Party& party) -> const machine::Place& {
    return code.places[code.sites[party.site].place];
  };
  std::vector<Parties> groups;
  for (const RawViolation::Party& party : found.parties) {
    const Span span = place_of(party).span;
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Parties& other) {
      return place_of(*other[0]).span.file == span.file && place_of(*other[0]).span.begin == span.begin;
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&party);
  }
  std::stable_sort(groups.begin(), groups.end(), [&](const Parties& a, const Parties& b) {
    const Span first = place_of(*a[0]).span, second = place_of(*b[0]).span;
    return std::pair(first.file, first.begin) < std::pair(second.file, second.begin);
  });
  std::vector<Label> labels;
  for (const Parties& group : groups) {
    const bool has_gap = groups.size() == 1 && found.count > static_cast<std::int64_t>(group.size());
    const std::string text =
        (found.kind == Kind::concurrent_write ? "written by " : "read by ") + roll_call(group, has_gap);
    for (Label& label : labels_of(place_of(*group[0]), text)) labels.push_back(std::move(label));
  }
  return labels;
}

void advise_reduction(const RawViolation& found, Diagnostic& diagnostic) {
  diagnostic.help = fmt::format(
      "processors cannot all update `{}` at once: combine their values by a tree, in lg n steps", found.cell);
  diagnostic.library = "reduce";
}

void explain_read(const RawViolation& found, const Site& site, Diagnostic& diagnostic) {
  diagnostic.code = "concurrent-read";
  diagnostic.message = fmt::format("{} processors read `{}` in the same cycle, and this machine is EREW",
                                   found.count, found.cell);
  if (site.accumulates) return advise_reduction(found, diagnostic);
  if (site.sharing == Site::Sharing::assigned_by_parfor) {
    diagnostic.help = fmt::format(
        "a parfor's processors run at once, so none sees what another assigns: give each its own, with `let "
        "{} "
        ":= ...`, or use `for` to carry it from one index to the next",
        found.cell);
    return;
  }
  if (site.is_variable || found.other_cells == 0) {
    diagnostic.help = "copy it to every processor first, in lg n steps";
    diagnostic.library = "broadcast";
  } else {
    diagnostic.help = "give each reader a copy of its own, or let them read in different steps";
  }
  diagnostic.escape = "run with --model CREW";
}

void explain_write(const RawViolation& found, const Site& site, Model model, Diagnostic& diagnostic) {
  diagnostic.code = "concurrent-write";
  diagnostic.message =
      fmt::format("{} processors write {}`{}` in the same cycle, and this machine is {}", found.count,
                  model == Model::common ? "different values to " : "", found.cell, to_string(model));
  std::vector<std::string> values;
  values.reserve(found.parties.size());
  for (const RawViolation::Party& party : found.parties) values.push_back(to_string(party.value));
  if (found.count > static_cast<std::int64_t>(values.size())) values.back().insert(0, "... ");
  diagnostic.notes.push_back(found.values_agree ? "they all write " + values[0]
                                                : fmt::format("they write {}", fmt::join(values, ", ")));
  if (site.accumulates) {
    advise_reduction(found, diagnostic);
  } else if (found.values_agree) {
    diagnostic.help = "let one processor write it";
    diagnostic.escape = "run with --model CRCW-common, which allows equal writes";
  } else if (site.is_variable) {
    diagnostic.help = fmt::format(
        "if each processor is to have its own `{0}`, write `let {0} := ...`; else combine their values by a "
        "tree",
        found.cell);
    diagnostic.library = "reduce";
  } else {
    diagnostic.help = "give each processor a cell of its own";
    diagnostic.escape = "let a rule choose: --model CRCW-priority or CRCW-arbitrary";
  }
}

void explain_garbage(const RawViolation& found, Diagnostic& diagnostic) {
  diagnostic.code = "garbage-read";
  diagnostic.message = fmt::format(
      "`{}` is read before anything was written to it, and this memory starts as garbage", found.cell);
  diagnostic.help = "write the cell in an earlier step";
  diagnostic.escape = "run with --memory zero";
}

void explain_sharing(const Site& site, Diagnostic& diagnostic) {
  const char* reason = "it came from memory here, so it lives in one shared cell";
  if (site.sharing == Site::Sharing::belongs_outside) {
    reason = "it belongs to the code outside the parfor, so it is one shared cell";
  } else if (site.sharing == Site::Sharing::assigned_by_parfor) {
    reason = "the parfor assigns it here, so it lives in one shared cell";
  } else if (site.sharing == Site::Sharing::is_input) {
    reason = "an input lives in one shared cell";
    diagnostic.escape = "make it a `param`, which is known to every processor, or " + diagnostic.escape;
  }
  diagnostic.labels.push_back({site.origin, reason});
}

}  // namespace

Violation explain_violation(const RawViolation& found, Model model, const machine::Code& code) {
  Violation violation{
      .step = found.step, .cycle = found.cycle, .cell = found.cell, .processor_count = found.count};
  for (const RawViolation::Party& party : found.parties) {
    violation.labels.push_back(party.label);
    violation.processors.push_back(party.processor);
  }
  const Site& site = code.sites[found.parties[0].site];
  Diagnostic& diagnostic = violation.diagnostic;
  diagnostic.labels = mark_parties(found, code);
  diagnostic.moment = fmt::format("step {}", found.step);
  if (found.cycle > 0) diagnostic.moment += fmt::format(", cycle {}", found.cycle);
  if (found.kind == Kind::concurrent_read) explain_read(found, site, diagnostic);
  if (found.kind == Kind::concurrent_write) explain_write(found, site, model, diagnostic);
  if (found.kind == Kind::garbage_read) explain_garbage(found, diagnostic);
  if (found.kind == Kind::race) explain_race(found, code, violation);
  if (site.is_variable && site.origin.line != 0 && found.kind != Kind::garbage_read && !found.race) {
    explain_sharing(site, diagnostic);
  }
  if (found.other_cells > 0) {
    diagnostic.notes.push_back(
        fmt::format("the same happens to {} in this cycle", counted(found.other_cells, "other cell")));
  }
  return violation;
}

Diagnostic explain_limit(const machine::LimitPassed& passed, const Limits& limits,
                         const machine::Code& code) {
  Diagnostic diagnostic{.code = "limit", .labels = labels_of(code.places[passed.place], "")};
  const std::string where = diagnostic.line() == 0 ? "" : fmt::format("at line {}, ", diagnostic.line());
  const auto say = [&](const char* need, std::int64_t limit, const char* option, const char* cause) {
    diagnostic.message = fmt::format("{}the run {}, which is the limit", where,
                                     fmt::format(fmt::runtime(need), grouped(limit)));
    diagnostic.escape = fmt::format("{} raises it", option);
    diagnostic.help = cause;
    return diagnostic;
  };
  constexpr const char* kBaseCase = "check that the recursion has a base case, and reaches it";
  switch (passed.limit) {
    case machine::Limit::cells:
      return say("needs more than {} cells of memory", limits.cells, "--max-cells",
                 "check the sizes of the arrays");
    case machine::Limit::processors:
      return say("starts more than {} processors", limits.processors, "--max-processors", "check the range");
    case machine::Limit::work:
      return say("does more than {} work", limits.work, "--max-work", "check that the loops end");
    case machine::Limit::loop_turns:
      return say("takes more than {} turns of its loops", limits.loop_turns, "--max-loop-turns",
                 "check that this loop ends");
    case machine::Limit::call_depth:
      return say("nests more than {} calls", limits.call_depth, "--max-call-depth", kBaseCase);
    case machine::Limit::live_calls:
      return say("has more than {} calls running at once", limits.live_calls, "--max-live-calls", kBaseCase);
    case machine::Limit::unexplained_turns:
      diagnostic.message = fmt::format(
          "{}this loop seems endless: it has taken {} turns, past the limit for a program and input this "
          "small",
          where, grouped(passed.turns));
      diagnostic.escape = "--max-loop-turns 1e9 lets it go on";
      diagnostic.help =
          "check that each turn changes something that the test reads, and brings the end nearer";
      return diagnostic;
    case machine::Limit::stuck_loop:
      diagnostic.message = where + "this loop is endless: nothing in it changes what its test reads";
      diagnostic.help = "move a variable of the test on in each turn, as in `d := 2 * d`";
      return diagnostic;
    case machine::Limit::host_memory: break;
  }
  diagnostic.message =
      "this computer has too little memory for the run; --max-cells and --max-processors set what it may ask "
      "for";
  return diagnostic;
}

}  // namespace pram
