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
    std::int64_t active = 0;
    for (const Batch& batch : detail->batches) active += static_cast<std::int64_t>(batch.processors.size());
    EXPECT_EQ(active, summary.active);
    work += active;
    replay(*detail, false);
    replay(*detail, true);
    for (const auto& [cell, value] : detail->resolved) write(cell, value);
  }

  std::int64_t work = 0;

 private:
  void announce(const std::vector<Store>& stores) {
    for (const Store& store : stores) {
      for (std::size_t k = 0; !store.is_variable && k < store.contents.size(); ++k)
        arrays_[store.id].push_back(to_string(store.contents.at(k)));
    }
  }

  void write(const Cell& cell, const Value& value) {
    if (arrays_.count(cell.store) > 0) arrays_[cell.store].at(cell.offset) = to_string(value);
  }

  void replay(const StepDetail& detail, bool writes) {
    for (const Batch& batch : detail.batches) {
      for (const Access& access : batch.accesses) {
        for (std::size_t k = 0; access.is_write == writes && k < access.values.size(); ++k) {
          const Cell& cell = access.cells[k];
          if (writes) write(cell, access.values[k]);
          if (arrays_.count(cell.store) == 0) continue;
          EXPECT_EQ(arrays_[cell.store].at(cell.offset), to_string(access.values[k]));
        }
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
  for (const Output& output : result.outputs) {
    for (std::size_t k = 0; k < output.data.size(); ++k) text << to_string(output.data.at(k)) << ' ';
    text << output.name << '\n';
  }
  for (const Violation& violation : result.violations)
    text << violation.repeats << render(violation.diagnostic, program.sources());
  for (const Diagnostic& error : result.errors) text << render(error, program.sources());
  return text.str();
}

TEST(FastPaths, NeverChangeAVerdict) {
  const char* wanted = std::getenv("PRAM_RANDOM_PROGRAMS");
  const std::uint64_t programs = wanted != nullptr ? std::stoull(wanted) : 600;
  std::map<std::string, std::uint64_t> seen;
  for (std::uint64_t seed = 0; seed < programs && !HasFailure(); ++seed) {
    auto [text, options] = random_run(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    const Program program({"random.pram", text});
    options.fast_paths = false;
    const Result plain = run(program, options);
    const std::string expected = verdict(program, plain);
    ASSERT_NE(plain.status, Status::invalid) << expected;
    for (const Violation& violation : plain.violations) ++seen[violation.diagnostic.code];
    ++seen[plain.errors.empty() ? "ran to its end" : plain.errors[0].code];

    options.fast_paths = true;
    EXPECT_EQ(verdict(program, run(program, options)), expected) << "in one tile";
    options.tile = 1 + static_cast<int>(seed % 5);
    EXPECT_EQ(verdict(program, run(program, options)), expected) << "in small tiles";
    Replayer replayer;
    EXPECT_EQ(verdict(program, run(program, options, &replayer)), expected) << "traced";
    EXPECT_EQ(replayer.work, plain.costs.work);
  }
  // The comparison means little unless the programs do meet each fate.
  for (const char* fate :
       {"concurrent-read", "concurrent-write", "garbage-read", "overflow", "out-of-bounds"}) {
    EXPECT_GE(seen[fate], programs / 200) << fate;
  }
  EXPECT_GE(seen["ran to its end"], programs / 3);
}

}  // namespace
}  // namespace pram::testing
