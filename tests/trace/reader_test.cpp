#include "simulator/trace/reader.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/trace/record.hpp"

namespace pram::trace {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string& good_trace() {
  static const std::string text = record(kDoublingScan, {3, 1, 7, 0}).trace;
  return text;
}

// "" if the trace is accepted.
std::string complaint(const std::string& text) {
  try {
    check_trace(text);
    return "";
  } catch (const BadTrace& fault) {
    return fault.what();
  }
}

std::string with(const std::string& pointer, const json& value) {
  json trace = json::parse(good_trace());
  trace[json::json_pointer(pointer)] = value;
  return trace.dump();
}

TEST(Reader, TakesATraceAsAnEditorSavesIt) {
  std::string windows;
  for (const char c : json::parse(good_trace()).dump(2)) windows += c == '\n' ? "\r\n" : std::string(1, c);
  const std::string marked = "\xEF\xBB\xBF" + windows;
  EXPECT_EQ(check_trace(marked), windows);
}

TEST(Reader, IgnoresKeysThatItDoesNotKnow) { EXPECT_EQ(complaint(with("/steps/0/remark", "new")), ""); }

TEST(Reader, KnowsATraceThatIsCutShortAnywhere) {
  for (std::size_t size = 1; size <= good_trace().rfind('}'); size += 7) {
    EXPECT_THAT(complaint(good_trace().substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST(Reader, NamesOtherKindsOfFile) {
  EXPECT_THAT(complaint(" \n"), HasSubstr("empty"));
  EXPECT_THAT(complaint(std::string("\xFF\xFE{\0}\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(complaint("{\n\"a\": oops}"), HasSubstr("line 2"));
  EXPECT_THAT(complaint("[1, 2]"), HasSubstr("not a trace"));
  EXPECT_THAT(complaint(record(kDoublingScan, {1}, {.format = Format::perfetto}).trace),
              HasSubstr("Perfetto"));
  EXPECT_THAT(complaint(R"({"format": "pram-trace", "version": 2})"),
              HasSubstr("version 2, from a later release"));
}

TEST(Reader, SaysWhereATraceIsDamaged) {
  const std::string access = "/steps/1/batches/0/accesses/2";
  EXPECT_THAT(complaint(with("/steps/1/line", "six")), HasSubstr("steps[1].line should be of type integer"));
  EXPECT_THAT(complaint(with("/steps/1/step", 5)), HasSubstr("steps[1] is out of order"));
  EXPECT_THAT(complaint(with("/stores/0/values", {1})), HasSubstr("do not fill its bounds"));
  EXPECT_THAT(complaint(with("/result/outputs/0/values", {1})), HasSubstr("do not fill its bounds"));
  EXPECT_THAT(complaint(with(access + "/store", 99)), HasSubstr("never announced"));
  EXPECT_THAT(complaint(with(access + "/offsets/0", 4)), HasSubstr("outside its array"));
  EXPECT_THAT(complaint(with(access + "/who/0", 2)), HasSubstr("not in its batch"));
  EXPECT_THAT(complaint(with(access + "/values", {1})), HasSubstr("differ in length"));
  EXPECT_THAT(complaint(with(access + "/sources/0", 2)), HasSubstr("not one of its batch's reads"));
  EXPECT_THAT(complaint(with(access + "/at/0", 1)), HasSubstr("source that is not there"));
}

TEST(ReaderLimits, Size) {
  std::string padded = good_trace();
  padded.resize(kMostTraceBytes, ' ');
  EXPECT_EQ(complaint(padded), "");
  padded += ' ';
  EXPECT_THAT(complaint(padded), HasSubstr("128 MiB"));
}

TEST(ReaderLimits, Nesting) {
  const auto nested = [](std::size_t depth) {
    return with("/remark", json::parse(std::string(depth - 1, '[') + std::string(depth - 1, ']')));
  };
  EXPECT_EQ(complaint(nested(kMostTraceNesting)), "");
  EXPECT_THAT(complaint(nested(kMostTraceNesting + 1)), HasSubstr("nests more than"));
}

TEST(ReaderLimits, Items) {
  const auto present = [](std::int64_t count) {
    return with("/setup/present", {{"from", 0}, {"by", 1}, {"count", count}});
  };
  EXPECT_EQ(complaint(present(kMostTraceItems - 100)), "");
  EXPECT_THAT(complaint(present(kMostTraceItems + 1)), HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace pram::trace
