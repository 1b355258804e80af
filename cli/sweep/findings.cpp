#include "cli/sweep/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/framework/terminal.hpp"
#include "cli/sweep/columns.hpp"

namespace pram::cli {
namespace {

using Obstacle = Classification::Obstacle;

std::string open_classes(const Classification& found) {
  const std::vector<Growth>& open = found.candidates;
  if (found.growth) return to_string(found.growth);
  if (open.size() == 1) return fmt::format("close to {}", to_string(open.front()));
  const char* form = open.size() == 2 ? "either {} or {}" : "somewhere from {} to {}";
  return fmt::format(fmt::runtime(form), to_string(open.front()), to_string(open.back()));
}

std::string why_undecided(const Classification& found) {
  if (!found.candidates.empty()) return open_classes(found);
  if (found.obstacle == Obstacle::too_few_sizes) return "too few sizes to tell";
  if (found.obstacle == Obstacle::sizes_too_close) return "the sizes are too close together to tell";
  return "no class that is known here fits the counts";
}

std::string formula_text(const Classification& found, const Series& series) {
  const bool is_from_first = found.formula_from <= series.rows.front().size;
  const std::string from = is_from_first ? "" : fmt::format(" from n = {}", grouped(found.formula_from));
  if (found.formula_needs_powers)
    return fmt::format("exactly {} at the powers of two{}", found.formula, from);
  return fmt::format("exactly {}{}", found.formula, is_from_first ? " in every row" : from);
}

std::string evidence(const Classification& found, const Series& series) {
  if (found.is_worse_between) {
    const std::string where = "it grows faster between the powers of two than at them";
    return found.growth ? where : why_undecided(found) + "; " + where;
  }
  if (!found.growth) return why_undecided(found);
  if (found.growth == kExponential)
    return fmt::format("about {:.3g} times as much for each 1 added to n", found.base);
  return found.formula.empty() ? "the best fit by far; no short formula gives every row exactly"
                               : formula_text(found, series);
}

// "m = n", "r = c = n"
std::string tie_text(std::vector<std::string> sizes) {
  std::erase(sizes, "n");
  return fmt::format("{} = n", fmt::join(sizes, " = "));
}

// What must hold for the classes to apply.
std::string condition(const SizeSweep& sweep) {
  return sweep.tied_sizes.empty() ? "" : fmt::format("where {}: ", tie_text(sweep.tied_sizes));
}

Finding class_finding(const Study& study, const CountClass& each, const Series& series) {
  std::string detail = condition(series.sweep) + evidence(each.found, series);
  if (each.untied) {
    detail = fmt::format("it depends on each size: {} where {}, but {} where `{}` is half as long",
                         open_classes(each.untied->when_equal), tie_text(series.sweep.tied_sizes),
                         open_classes(each.untied->when_halved), each.untied->input);
  }
  if (each.claimed && each.found.at_most(*each.claimed) == Answer::no) {
    detail += fmt::format("; the program claims {}", to_string(*each.claimed));
  }
  return {find_column(study, each.name).title, to_string(each.found.growth), detail};
}

Finding efficiency_finding(const SizeSweep& sweep) {
  const Answer answer = sweep.is_work_efficient();
  const char* verdict = answer == Answer::yes ? "yes" : answer == Answer::no ? "no" : "undecided";
  return {"work-efficient", verdict,
          fmt::format("{}the serial bound is {}", condition(sweep), to_string(sweep.serial))};
}

Finding knee_finding(const Study& study, const Series& series) {
  if (!series.knee) return {"knee", "none", "more processors do not make this program faster"};
  return {"knee", fmt::format("P ≈ {}", count_text(std::round(*series.knee))),
          fmt::format("beyond it, more processors gain little; n / lg n is {}",
                      count_text(std::round(study.n_over_lg_n())))};
}

std::string reason_text(const SweepFailure& failure) {
  const Diagnostic& reason = failure.reason();
  return reason.line() > 0 ? fmt::format("line {}: {}", reason.line(), reason.message) : reason.message;
}

// "n = 2; 8; 32 (line 3: ...)"
std::string failures_text(const Study& study, const std::vector<SweepFailure>& failures) {
  constexpr std::size_t kListed = 10;
  std::vector<std::string> places;
  for (const SweepFailure& each : failures) {
    if (places.size() < kListed)
      places.push_back(grouped(study.over_processors ? each.processors.value_or(0) : each.size));
  }
  return fmt::format("{} = {}{} ({})", study.axis(), fmt::join(places, "; "),
                     failures.size() > kListed ? "; ..." : "", reason_text(failures.front()));
}

std::vector<std::string> input_remarks(const Series& series) {
  std::vector<std::string> all;
  const std::string names = fmt::format("`{}`", fmt::join(series.unnoted_inputs, "`, `"));
  const std::optional<SweepFailure>& on_keys = series.sweep.failure_on_keys;
  if (series.sweep.is_random) all.emplace_back("The counts depend on the seed, so each row is a mean.");
  if (on_keys) {
    all.push_back(
        fmt::format("The rows are for random digits in {}, since keys from 0 to n - 1 fail at {} ({}).",
                    names, place_text(*on_keys), reason_text(*on_keys)));
  } else if (series.sweep.is_random && !series.unnoted_inputs.empty()) {
    all.push_back(fmt::format(
        "The rows are for random keys from 0 to n - 1 in {}; a `#: generate` note chooses other inputs.",
        names));
  }
  return all;
}

std::vector<std::string> size_remarks(const Study& study, const Series& series) {
  std::vector<std::string> all;
  const SizeSweep& sweep = series.sweep;
  if (!sweep.skipped.empty())
    all.push_back(
        fmt::format("Left out, because the program fails there: {}.", failures_text(study, sweep.skipped)));
  if (const auto hidden = static_cast<std::int64_t>(hidden_rows(series).size()); hidden > 0) {
    all.push_back(
        fmt::format("The classes also rest on {} that the table leaves out.", counted(hidden, "size")));
  }
  if (!sweep.further_failures.empty()) {
    all.push_back(fmt::format("The classes hold only for sizes that the program takes: it fails at {}.",
                              failures_text(study, sweep.further_failures)));
  }
  return all;
}

std::vector<std::string> kernel_remarks(const Study& study, const Series& series) {
  std::vector<std::string> remarks;
  const native::Timing* last = nullptr;
  for (const StudyRow& row : series.rows) {
    if (!row.native) continue;
    last = &*row.native;
    if (last->matches || !remarks.empty()) continue;
    remarks.push_back(fmt::format("At {} = {}, the real kernel disagrees with the simulator: {}.",
                                  study.axis(), count_text(study.position(row)), last->mismatch));
  }
  if (!last) return remarks;
  const std::string kernel = fmt::format(
      "The real kernel is not this program, but a ready-made `{}` in C++, on {}", last->kernel, last->target);
  const std::string threads = counted(last->threads, "thread");
  remarks.push_back(study.over_processors
                        ? fmt::format("{}: it takes {} on {}, and the serial loop takes {}.", kernel,
                                      duration(last->seconds), threads, duration(last->serial_seconds))
                        : fmt::format("{}, with {} at the largest size.", kernel, threads));
  return remarks;
}

}  // namespace

std::string title(const Study& study) {
  std::vector<std::string> names;
  names.reserve(study.series.size());
  for (const Series& series : study.series) names.push_back(series.name);
  const std::string all = fmt::format("{}", fmt::join(names, ", "));
  if (study.over_processors) return fmt::format("{} at n = {}, as P grows", all, grouped(study.size));
  const std::vector<StudyRow>& rows = study.series.front().rows;
  if (!study.fixes_processors || rows.empty()) return all + " as n grows";
  return fmt::format("{} on P = {}, as n grows", all, count_text(rows.front().processors));
}

std::vector<Finding> findings(const Study& study, const Series& series) {
  if (series.rows.empty()) return {};
  if (study.over_processors) return {knee_finding(study, series)};
  std::vector<Finding> all;
  all.reserve(series.sweep.classes.size() + 1);
  for (const CountClass& each : series.sweep.classes) all.push_back(class_finding(study, each, series));
  if (series.sweep.serial) all.push_back(efficiency_finding(series.sweep));
  return all;
}

std::vector<std::string> remarks(const Study& study, const Series& series) {
  std::vector<std::string> all = kernel_remarks(study, series);
  for (const auto& more : {input_remarks(series), size_remarks(study, series)})
    all.insert(all.end(), more.begin(), more.end());
  if (series.sweep.out_of_budget) {
    all.push_back(fmt::format("The budget ended the sweep after {} = {}; --budget raises it.", study.axis(),
                              count_text(study.position(series.rows.back()))));
  }
  const bool is_exponential = !study.over_processors && series.sweep.work().growth == kExponential;
  if (series.sweep.abandoned_run && !is_exponential) {
    all.emplace_back(
        "The last run was stopped unfinished. If it may be endless, `pram run` will name the loop.");
  }
  if (series.sweep.failure)
    all.push_back(fmt::format("The run failed at {}.", place_text(*series.sweep.failure)));
  return all;
}

std::string place_text(const SweepFailure& failure) {
  std::string text = fmt::format("n = {}", grouped(failure.size));
  if (failure.processors) text += fmt::format(", P = {}", grouped(*failure.processors));
  return failure.seed == 1 ? text : fmt::format("{}, seed {}", text, failure.seed);
}

}  // namespace pram::cli
