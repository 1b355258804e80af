// The machine's short cuts, its tiles and an observer must never change what a run reports.
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "pram/simulator.hpp"
#include "tests/machine/random_program.hpp"

namespace pram::testing {
namespace {

// Rebuilds the arrays from the reported writes, and checks each reported read against them.
class Replayer : public Observer {
 public:
  bool wants_detail(std::int64_t) override { return true; }
  void on_start(const std::vector<Store>& stores) override { announce(stores); }

  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    announce(detail->stores);
    for (const Batch& batch : detail->batches) listed += static_cast<std::int64_t>(batch.processors.size());
    work += summary.active;
    replay(*detail);
    for (const auto& [cell, value] : detail->resolved) write(cell, value);
  }

  std::int64_t work = 0, listed = 0;

 private:
  void announce(const std::vector<Store>& stores) {
    for (const Store& store : stores) {
      arrays_.erase(store.id);  // after a primitive of the scan cost model, arrays are announced again
      for (std::size_t k = 0; !store.is_variable && k < store.contents.size(); ++k)
        arrays_[store.id].push_back(to_string(store.contents.at(k)));
    }
  }

  void write(const Cell& cell, const Value& value) {
    if (arrays_.count(cell.store) > 0) arrays_[cell.store].at(cell.offset) = to_string(value);
  }

  // Cycles put the reads first, and decide between two arms' writes to one cell.
  void replay(const StepDetail& detail) {
    std::multimap<int, const Access*> by_cycle;
    for (const Batch& batch : detail.batches) {
      for (const Access& access : batch.accesses) by_cycle.emplace(access.cycle, &access);
    }
    for (const auto& [cycle, access] : by_cycle) {
      for (std::size_t k = 0; k < access->values.size(); ++k) {
        const Cell& cell = access->cells[k];
        if (access->is_write) write(cell, access->values[k]);
        if (arrays_.count(cell.store) == 0) continue;
        EXPECT_EQ(arrays_[cell.store].at(cell.offset), to_string(access->values[k]));
      }
    }
  }

  std::map<std::int64_t, std::vector<std::string>> arrays_;
};

std::string verdict(const Program& program, const Result& result) {
  std::ostringstream text;
  const auto costs = [&](const Costs& c) {
    text << c.work << ' ' << c.span << ' ' << c.cycles << ' ' << c.time << '\n';
  };
  text << static_cast<int>(result.status) << ' ' << to_string(result.weakest_model) << ' ' << result.peak
       << ' ' << result.live_processor_steps << ' ' << result.failures.size() << '\n';
  costs(result.costs);
  for (const LineCosts& line : result.lines) costs(line.costs);
  for (const Phase& phase : result.phases) {
    text << phase.name << ' ' << phase.depth << ' ';
    costs(phase.costs);
  }
  for (const std::string& printed : result.printed) text << printed << '\n';
  for (const Output& output : result.outputs) {
    for (std::size_t k = 0; k < output.data.size(); ++k) text << to_string(output.data.at(k)) << ' ';
    text << output.name << '\n';
  }
  for (const Violation& violation : result.violations)
    text << violation.repeats << render(violation.diagnostic, program.sources());
  for (const Diagnostic& error : result.errors) text << render(error, program.sources());
  return text.str();
}

// What a run shows that the comparison has covered.
std::vector<std::string> fates(const RandomRun& run, const Result& result) {
  std::vector<std::string> fates;
  fates.reserve(result.violations.size() + result.errors.size());
  for (const Violation& violation : result.violations) fates.push_back(violation.diagnostic.code);
  for (const Diagnostic& error : result.errors) fates.push_back(error.code);
  if (result.status != Status::ok) return fates;
  fates.emplace_back(to_string(result.cost_model));
  if (result.peak > Options().tile) fates.emplace_back("more lanes than a tile");
  if (!result.phases.empty()) fates.emplace_back("phases");
  if (!result.printed.empty()) fates.emplace_back("print");
  if (run.options.keep_going || run.options.by_line) return fates;
  if (run.text.find("proc split") != std::string::npos) {
    fates.emplace_back(result.weakest_model == Model::erew ? "calls on their own cells"
                                                           : "calls that share cells");
  }
  return fates;
}

std::uint64_t from_environment(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : usual;
}

Result expect_one_verdict(const Program& program, Options options) {
  options.fast_paths = false;
  Result plain = run(program, options);
  const std::string expected = verdict(program, plain);
  EXPECT_NE(plain.status, Status::invalid) << expected;
  options.fast_paths = true;
  EXPECT_EQ(verdict(program, run(program, options)), expected) << "in the usual tiles";
  options.tile = 1 + static_cast<int>(options.seed % 5);
  EXPECT_EQ(verdict(program, run(program, options)), expected) << "in small tiles";
  if (plain.costs.work > 20'000) return plain;  // replaying is slow
  Replayer replayer;
  EXPECT_EQ(verdict(program, run(program, options, &replayer)), expected) << "traced";
  EXPECT_EQ(replayer.work, plain.costs.work);
  // The other cost models charge for steps that are not those of the processors listed.
  if (options.cost_model == CostModel::pram) {
    EXPECT_EQ(replayer.listed, plain.costs.work);
  }
  return plain;
}

TEST(FastPaths, NeverChangeAVerdict) {
  const std::uint64_t first = from_environment("PRAM_FIRST_SEED", 0);
  const std::uint64_t programs = from_environment("PRAM_RANDOM_PROGRAMS", 600);
  std::map<std::string, std::uint64_t> seen;
  for (std::uint64_t seed = first; seed < first + programs && !HasFailure(); ++seed) {
    const RandomRun made = random_run(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + made.text);
    for (const std::string& fate : fates(made, expect_one_verdict(random_program(made), made.options)))
      ++seen[fate];
  }
  if (HasFailure()) return;
  // The comparison means little unless the programs do meet each fate.
  for (const char* fate :
       {"concurrent-read", "concurrent-write", "garbage-read", "race", "overflow", "out-of-bounds", "scan",
        "fork-join", "more lanes than a tile", "phases", "print"}) {
    EXPECT_GE(seen[fate], programs / 200) << fate;
  }
  for (const char* fate : {"calls on their own cells", "calls that share cells"}) {
    EXPECT_GE(seen[fate], programs / 40) << fate;
  }
  EXPECT_GE(seen["pram"], programs / 4);
  for (const auto& [fate, count] : seen) RecordProperty(fate, std::to_string(count));
}

}  // namespace
}  // namespace pram::testing
