// The kernels beside the simulator, as `pram run` sets them.
#include "cli/native/native.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "programs/library.hpp"
#include "simulator/inputs/generate.hpp"

namespace pram {
namespace {

Program library(const std::string& name) {
  const std::optional<Source> source = library_source(name);
  if (!source) throw std::logic_error("no program " + name);
  return Program(*source, library_loader());
}

Program own(const std::string& text) { return Program({"own.pram", text}, library_loader()); }

native::Report report_on(const Program& program, Options options) {
  EXPECT_EQ(generate_inputs(program, options).status, Status::ok);
  const Result result = run(program, options);
  EXPECT_EQ(result.status, Status::ok) << (result.errors.empty() ? "" : result.errors[0].message);
  return native::measure(program, options, result);
}

native::Timing timing_of(const Program& program, const Options& options) {
  const native::Report report = report_on(program, options);
  return report.timing.value_or(native::Timing{.mismatch = "not timed: " + report.reason});
}

native::Timing expect_match(const std::string& name, const Options& options) {
  native::Timing timing = timing_of(library(name), options);
  EXPECT_TRUE(timing.matches) << name << " under " << options.op << ": " << timing.mismatch;
  return timing;
}

Data fractions(std::size_t size) {
  std::vector<double> cells;
  while (cells.size() < size) cells.push_back(std::sin(1.0 + cells.size()));
  return Data::reals(cells);
}

TEST(Native, EveryLibraryKernelMatchesTheSimulator) {
  int programs = 0;
  for (const std::string& name : library_names()) {
    if (!native::names_kernel(library(name))) continue;
    ++programs;
    for (const std::int64_t size : {0, 1, 7, 100}) {
      const native::Timing timing = expect_match(name, {.size = size});
      EXPECT_GT(timing.seconds, 0);
      EXPECT_EQ(timing.threads, 1);
      EXPECT_EQ(timing.tolerance, 0);
    }
  }
  EXPECT_GE(programs, 25);
}

TEST(Native, EveryOperatorOnNumbersMatches) {
  for (const char* name : {"reduce", "scan", "prescan", "three-phase", "segmented-scan"}) {
    for (const char* op : {"add", "mul", "min", "max", "and", "or", "xor"}) {
      expect_match(name, {.values = {{"A", Data::integers({3, -1, 7, 2, -4, 1, 6, 3, 5})}}, .op = op});
      expect_match(name, {.size = 0, .op = op});
    }
  }
}

TEST(Native, RealsMatchWithinASmallBound) {
  for (const char* name : {"reduce", "scan", "prescan", "lookback-scan", "segmented-scan", "recurrence"}) {
    const double tolerance = expect_match(name, {.values = {{"A", fractions(1000)}}}).tolerance;
    EXPECT_GT(tolerance, 0) << name;
    EXPECT_LT(tolerance, 1e-8) << name;
  }
  expect_match("polynomial", {.values = {{"C", fractions(50)}, {"x", Data::scalar(0.9)}}});
  EXPECT_EQ(expect_match("prescan", {.values = {{"A", fractions(50)}}, .op = "min"}).tolerance, 0);
  EXPECT_EQ(expect_match("quicksort", {.values = {{"A", fractions(50)}}}).tolerance, 0);
}

TEST(Native, AModulusReachesTheKernel) {
  for (const char* name : {"recurrence", "decode-digits", "polynomial"}) {
    expect_match(name, {.values = {{"modulus", Data::scalar(std::int64_t{101})}}, .size = 50});
  }
}

TEST(Native, AbsentProcessorsHaveNoRankToCompare) {
  for (const char* name : {"enumerate", "zero-before-use"}) {
    expect_match(name, {.processors = 8, .present = std::vector<std::int64_t>{3, 4, 5}});
  }
}

TEST(Native, AWrongProgramIsToldItsFirstWrongCell) {
  const Program once =
      own("#: kernel scan\ninput A[1..n]\noutput A\nparfor i in 2 .. n:\n  A[i] := A[i - 1] + A[i]\n");
  const native::Timing timing = timing_of(once, {.values = {{"A", Data::integers({1, 2, 3, 4})}}});
  EXPECT_FALSE(timing.matches);
  EXPECT_EQ(timing.mismatch, "A[3] is 5 in the simulator and 6 in the kernel");
  EXPECT_FALSE(timing_of(once, {.values = {{"A", Data::reals({1e-9, 2, 3})}}}).matches);
}

TEST(Native, GarbageIsNotTakenForZero) {
  const Program idle = own("#: kernel clear\nmemory garbage\noutput X[2]\nX[0] := 0\n");
  EXPECT_EQ(timing_of(idle, {}).mismatch, "X[1] is ? in the simulator and 0 in the kernel");
}

TEST(Native, ClearingIsTimedDespiteCrashesAndSaysSo) {
  const native::Timing timing =
      expect_match("bootstrap", {.size = 64, .processors = 8, .failures = {{2, 5}}});
  EXPECT_NE(timing.caveat.find("no real counterpart"), std::string::npos);
}

TEST(Native, ARunWithNoCounterpartSaysWhy) {
  const auto says = [](const Program& program, const Options& options, const std::string& words) {
    const native::Report report = report_on(program, options);
    EXPECT_FALSE(report.timing);
    EXPECT_NE(report.reason.find(words), std::string::npos) << report.reason;
  };
  says(library("zero-before-use"), {.processors = 8, .failures = {{2, 2}}}, "real threads do not crash");
  says(library("scan"), {.size = 8, .op = "first"}, "compiled only for add");
  says(library("scan"), {.values = {{"A", Data::array({std::int64_t{1}, HUGE_VAL})}}}, "no infinity");
  says(library("list-rank"), {.values = {{"Next", Data::integers({1, -1, -1})}}}, "both end a list");
  says(own("#: kernel fft\noutput x\nx := 1\n"), {}, "there is no kernel `fft`");
  says(own("#: kernel compact\ninput A[n]\noutput A\n"), {.size = 4}, "needs 2 inputs");
}

}  // namespace
}  // namespace pram
