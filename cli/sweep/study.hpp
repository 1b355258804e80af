// What `pram sweep` measures, in the one form from which its table, plots, CSV and JSON are made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/framework/run_options.hpp"
#include "cli/native/native.hpp"
#include "simulator/analysis/sweep.hpp"

namespace pram::cli {

struct StudyPlan {
  std::vector<std::string> programs;
  RunArguments run;
  bool over_processors = false;
  SweepPlan sweep;
  std::vector<std::int64_t> processors;  // over P; empty to leave them to the sweep
  bool no_native = false;
};

struct StudyRow : SweepRow {
  double speedup = 0, efficiency = 0;  // over P
  std::optional<native::Timing> native;
};

// One program's part.
struct Series {
  std::string name;
  Program program;
  SizeSweep sweep;             // over P it has no classes
  std::vector<StudyRow> rows;  // those that are shown
  std::vector<std::string> unnoted_inputs;
  std::optional<double> knee;

  Status status() const;
};

struct Study {
  bool over_processors = false;
  bool fixes_processors = false;  // over n, with one P given
  std::int64_t size = 0;          // over P
  std::vector<Series> series;

  double position(const SweepRow& row) const;  // its n or its P
  std::string axis() const { return over_processors ? "P" : "n"; }
  double n_over_lg_n() const;
};

// The rows that the classes rest on too, although they are not shown.
std::vector<SweepRow> hidden_rows(const Series& series);

// Throws Refusal where a program has no row to show.
Study make_study(const StudyPlan& plan);

}  // namespace pram::cli
