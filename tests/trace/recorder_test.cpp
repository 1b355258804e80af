#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "simulator/trace/reader.hpp"
#include "tests/trace/record.hpp"

namespace pram::trace {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

json checked(const Capture& captured) { return json::parse(check_trace(captured.trace)); }

std::vector<std::int64_t> ones(std::size_t count) { return std::vector<std::int64_t>(count, 1); }

std::vector<int> detailed_steps(const json& trace) {
  std::vector<int> steps;
  for (const json& step : trace["steps"]) {
    if (step.contains("batches")) steps.push_back(step["step"]);
  }
  return steps;
}

TEST(Recorder, GivesEachCycleItsCellsAndValues) {
  const json trace = checked(record(kDoublingScan, {3, 1, 7}));
  EXPECT_EQ(trace["sources"][0]["text"], kDoublingScan);
  EXPECT_EQ(trace["stores"][0]["values"], json({3, 1, 7}));
  const json& step = trace["steps"][0];
  EXPECT_EQ(step["line"], 6);
  EXPECT_EQ(step["phase"], json({"scan"}));
  json accesses;
  for (const json& access : step["batches"][0]["accesses"]) {
    accesses.push_back({access["kind"], access["cycle"], access["offsets"], access["values"]});
  }
  EXPECT_EQ(accesses, json::parse(R"([["read", 1, [0, 1], [3, 1]], ["read", 2, [1, 2], [1, 7]],
                                      ["write", 3, [1, 2], [4, 8]]])"));
  EXPECT_EQ(step["batches"][0]["accesses"][2]["sources"], json({0, 1}));
  EXPECT_EQ(trace["result"]["outputs"][0]["values"], json({3, 4, 11}));
  EXPECT_FALSE(trace.contains("omission"));
}

TEST(Recorder, WritesIntegersThatADoubleWouldRoundAsText) {
  const std::int64_t edge = std::int64_t{1} << 53;
  const json trace = checked(record("input A[n]\noutput A\n", {edge - 1, edge + 1, -edge - 1}));
  EXPECT_EQ(trace["stores"][0]["values"], json({edge - 1, "9007199254740993", "-9007199254740993"}));
}

TEST(Recorder, KeepsTheStepsBeforeAnError) {
  const json trace = checked(record("input A[n]\noutput A\nA[0] := 0\nA[1] := 1 div A[0]\n", {5, 6}));
  EXPECT_THAT(detailed_steps(trace), ElementsAre(1));
  EXPECT_EQ(trace["result"]["status"], "error");
  EXPECT_EQ(trace["result"]["messages"][0]["kind"], "division-by-zero");
}

TEST(Recorder, MarksAViolationInItsStep) {
  const json trace =
      checked(record("input A[n]\noutput A\nparfor i in 0 .. n - 1:\n  A[i] := A[1]\n", ones(3)));
  const json& violation = trace["steps"][0]["violations"][0];
  EXPECT_EQ(violation["kind"], "concurrent-read");
  EXPECT_EQ(violation["cell"], "A[1]");
  EXPECT_EQ(violation["offset"], 1);
}

constexpr const char* kRace = "input A[n]\nproc put(): A[0] := 1\nspawn put()\nx := 0\nx := A[0]\n";

TEST(Recorder, GivesARaceBothItsAccessesAndItsSpawn) {
  const json trace = checked(record(kRace, {0}));
  const json& race = trace["steps"][2]["violations"][0]["race"];
  EXPECT_EQ(json({race["earlier"]["kind"], race["earlier"]["step"], race["earlier"]["at"][1]}),
            json({"write", 2, 2}));
  EXPECT_EQ(json({race["later"]["kind"], race["later"]["step"], race["later"]["at"][1]}),
            json({"read", 3, 5}));
  EXPECT_EQ(race["spawn"][1], 3);
  EXPECT_EQ(trace["result"]["messages"][0]["race"], race);
}

TEST(Recorder, MarksBothAccessesOfARaceForPerfetto) {
  const json trace = json::parse(record(kRace, {0}, {.format = Format::perfetto}).trace);
  json marks;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] == "i") marks.push_back({event["name"], event["ts"]});
  }
  EXPECT_EQ(marks, json::parse(R"([["race: the earlier write of A[0]", 1000], ["race", 2000]])"));
}

TEST(Recorder, AnnouncesMemoryAgainWhereAWindowBegins) {
  const json trace = checked(record(kDoublingScan, ones(9), {.window = parse_window("2..3")}));
  EXPECT_THAT(detailed_steps(trace), ElementsAre(2, 3));
  EXPECT_EQ(trace["steps"][1]["stores"][0]["values"], json({1, 2, 2, 2, 2, 2, 2, 2, 2}));
  EXPECT_THAT(trace["omission"].get<std::string>(), HasSubstr("2 of the 4 steps"));
}

TEST(Recorder, SummarisesStepsWithTooManyProcessors) {
  const char* copy = "input A[n]\noutput A\nA[:] := A[:]\n";
  EXPECT_EQ(record(copy, ones(1024), {.mebibytes = 1}).omission, "");
  EXPECT_THAT(record(copy, ones(1025), {.mebibytes = 1}).omission, HasSubstr("more than 1024 processors"));
}

TEST(Recorder, StaysSmallOnALongRunAndStillCountsAllItsWork) {
  const Capture captured =
      record("input A[n]\noutput A\nfor k in 1 .. 200000:\n  A[0] := k\n", {0}, {.mebibytes = 1});
  EXPECT_LT(captured.trace.size(), 3U << 20);
  EXPECT_THAT(captured.omission, HasSubstr("were full at step"));
  const json trace = checked(captured);
  std::int64_t work = 0;
  for (const json& step : trace["steps"]) work += step.value("work", step["active"].get<std::int64_t>());
  EXPECT_EQ(work, 200000);
  EXPECT_EQ(trace["profile"], json::parse("[[1, 200000]]"));
}

TEST(Recorder, MovesItsWindowToAViolationThatComesLate) {
  const char* late =
      "input A[n]\noutput A\nfor k in 1 .. 20000:\n  A[0] := k\nparfor i in 0 .. 1:\n  A[0] := i\n";
  EXPECT_EQ(detailed_steps(checked(record(late, {0}, {.mebibytes = 1}))).back(), 20001);
}

Capture record_endless(const Settings& settings) {
  Options options;
  options.limits.work = 50'000;
  return capture(Program({"test.pram", "k := 0\nwhile true:\n  k := k + 1\n"}), options, settings);
}

TEST(Recorder, KeepsOnlyTheStartOfARunThatPassesALimit) {
  const Capture captured = record_endless({});
  EXPECT_THAT(captured.omission, HasSubstr("--trace-steps 501..1000"));
  const json trace = checked(captured);
  EXPECT_EQ(detailed_steps(trace).size(), 500U);
  EXPECT_EQ(trace["result"]["status"], "limit");
  EXPECT_EQ(500 + trace["steps"].back()["count"].get<int>(), trace["result"]["span"]);
  EXPECT_EQ(500 + trace["steps"].back()["work"].get<int>(), trace["result"]["work"]);
  EXPECT_THAT(detailed_steps(checked(record_endless({.window = parse_window("700..701")}))),
              ElementsAre(700, 701));
}

TEST(Recorder, SaysWhereTheCellsOfAnOutputLie) {
  const char* odd = "input A[n]\noutput B\nproc odd(X[m]): return X[1 .. m - 1 by 2]\nB := odd(A)\n";
  const json trace = checked(record(odd, ones(6)));
  EXPECT_EQ(trace["result"]["outputs"][0]["store"], trace["stores"][0]["id"]);
  EXPECT_EQ(trace["result"]["outputs"][0]["offsets"], json({1, 3, 5}));
}

TEST(Recorder, NamesTheCostModel) {
  const Program program({"test.pram", "x := 1\n"});
  EXPECT_EQ(checked(capture(program, {.cost_model = CostModel::fork_join}, {}))["result"]["cost_model"],
            "fork-join");
}

TEST(Recorder, GivesPerfettoATrackForEachProcessor) {
  const Capture captured = record(kDoublingScan, {3, 1, 7, 0}, {.format = Format::perfetto});
  const json trace = json::parse(captured.trace);
  std::set<int> named, used;
  std::map<std::string, int> counts;
  for (const json& event : trace["traceEvents"]) {
    ++counts[event["ph"]];
    if (event["name"] == "thread_name") named.insert(event["tid"].get<int>());
    if (event["ph"] == "X") used.insert(event["tid"].get<int>());
  }
  EXPECT_EQ(counts["X"], captured.result.costs.work);
  EXPECT_EQ(counts["B"], 1);
  EXPECT_EQ(counts["E"], 1);
  EXPECT_EQ(used.size(), 3U);
  EXPECT_THAT(named, testing::IsSupersetOf(used));
  EXPECT_THAT(captured.trace, HasSubstr(R"("reads":"A[0] = 3; A[1] = 1","writes":"A[1] = 4")"));
}

TEST(Window, RefusesWhatIsNoRange) {
  EXPECT_EQ(parse_window("7..").first, 7);
  EXPECT_EQ(parse_window("..7").last, 7);
  for (const char* text : {"", "0", "5..4", "a..b", "1..2..3", "-1", "99999999999999999999"}) {
    EXPECT_THROW(parse_window(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace pram::trace
