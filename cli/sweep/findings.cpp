#include "cli/sweep/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/framework/terminal.hpp"
#include "cli/sweep/columns.hpp"

namespace pram::cli {
namespace {

std::string why_undecided(const Classification& found, std::size_t rows) {
  const std::vector<Growth>& open = found.candidates;
  if (open.empty()) return rows < 8 ? "too few sizes to tell" : "no class that is known here fits the counts";
  if (open.size() == 1) return fmt::format("close to {}", to_string(open.front()));
  const char* form = open.size() == 2 ? "either {} or {}" : "somewhere from {} to {}";
  return fmt::format(fmt::runtime(form), to_string(open.front()), to_string(open.back()));
}

std::string evidence(const Classification& found, const Series& series) {
  if (!found.growth) return why_undecided(found, series.rows.size());
  if (found.formula.empty()) return "the best fit by far; no short formula gives every row exactly";
  if (found.formula_from <= series.rows.front().size)
    return fmt::format("exactly {} in every row", found.formula);
  return fmt::format("exactly {} from n = {}", found.formula, grouped(found.formula_from));
}

Finding class_finding(const NamedClass& each, const Series& series) {
  std::string detail = evidence(each.found, series);
  if (each.claimed && each.found.at_most(*each.claimed) == Answer::no) {
    detail += fmt::format("; the program claims {}", to_string(*each.claimed));
  }
  return {each.title, to_string(each.found.growth), detail};
}

Finding efficiency_finding(const Series& series) {
  const Answer answer = series.is_work_efficient();
  const char* verdict = answer == Answer::yes ? "yes" : answer == Answer::no ? "no" : "undecided";
  return {"work-efficient", verdict, fmt::format("the serial bound is {}", to_string(series.serial))};
}

Finding knee_finding(const Study& study, const Series& series) {
  if (!series.knee) return {"knee", "none", "more processors do not make this program faster"};
  return {"knee", fmt::format("P ≈ {}", count_text(std::round(*series.knee))),
          fmt::format("beyond it, more processors gain little; n / lg n is {}",
                      count_text(std::round(study.n_over_lg_n())))};
}

std::string skipped_remark(const Study& study, const std::vector<SweepFailure>& skipped) {
  std::vector<std::string> places;
  places.reserve(skipped.size());
  for (const SweepFailure& each : skipped) {
    places.push_back(grouped(study.over_processors ? each.processors.value_or(0) : each.size));
  }
  const Diagnostic& reason = skipped.front().result.errors.front();
  const std::string line = reason.line() > 0 ? fmt::format("line {}: ", reason.line()) : "";
  return fmt::format("Left out, because the program fails there: {} = {} ({}{}).", study.axis(),
                     fmt::join(places, "; "), line, reason.message);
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
  const std::string kernel = fmt::format("The real kernel is `{}`, on {}", last->kernel, last->target);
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
  all.reserve(series.classes.size() + 1);
  for (const NamedClass& each : series.classes) all.push_back(class_finding(each, series));
  if (series.serial) all.push_back(efficiency_finding(series));
  return all;
}

std::vector<std::string> remarks(const Study& study, const Series& series) {
  std::vector<std::string> all = kernel_remarks(study, series);
  if (series.sweep.is_random) all.emplace_back("The counts depend on the seed, so each row is a mean.");
  if (!series.sweep.skipped.empty()) all.push_back(skipped_remark(study, series.sweep.skipped));
  if (series.sweep.out_of_budget) {
    all.push_back(fmt::format("The budget ended the sweep after {} = {}; --budget raises it.", study.axis(),
                              count_text(study.position(series.rows.back()))));
  }
  if (series.sweep.abandoned_run) {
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
