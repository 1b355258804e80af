// Every program's header, checked against measurements of the program.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "programs/library.hpp"
#include "simulator/analysis/classify.hpp"
#include "simulator/inputs/notation.hpp"
#include "simulator/request/option_table.hpp"
#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

std::string note(const std::string& name, const std::string& key) {
  return note_text(library_program(name).header(), key);
}

// A claim may have several variables, and a growth class has one. So a claim is measured along lines on
// which some variables grow together and the rest stay fixed.
struct Line {
  std::string growing = "n";  // a letter for each variable
  std::function<Options(std::int64_t size)> options = [](std::int64_t size) { return sized(size); };
  std::int64_t largest = 1 << 14;
};

Options with_number(Options options, const std::string& name, std::int64_t value) {
  options.values[name] = Data::scalar(value);
  return options;
}

std::vector<Line> lines_for(const std::string& name) {
  using Size = std::int64_t;
  if (name.starts_with("three-phase")) {
    return {{"n", [](Size n) { return Options{.size = 4 * n, .processors = 4}; }},
            {"nP", [](Size n) { return Options{.size = n, .processors = n}; }}};
  }
  if (name == "enumerate" || name.starts_with("zero-before-use")) {
    return {{"P", [](Size p) { return Options{.processors = p, .present = Ints{0}}; }},
            {"kP", [](Size p) { return Options{.processors = p}; }}};
  }
  if (name == "allocate") {
    return {{"n",
             [](Size n) {
               return given({{"Count", Ints(n, 0)}});
             }},
            {"m", [](Size m) {
               return given({{"Count", {m}}});
             }}};
  }
  // The worst case has every cell in the last class.
  if (name == "categorize") {
    return {{"n",
             [](Size n) {
               return given({{"Class", Ints(n, 4)}});
             }},
            {"k",
             [](Size k) {
               return with_number(given({{"Class", Ints(8, k - 1)}}), "k", k);
             },
             1 << 10}};
  }
  if (name == "radix-sort") {
    return {{"n",
             [](Size n) {
               return given({{"A", Ints(n, 255)}});
             }},
            {"b",
             [](Size b) {
               return given({{"A", Ints(8, (Size{1} << b) - 1)}});
             },
             32}};
  }
  return {Line{}};
}

// The class of a claim such as "n/P + log P", where the variables in `growing` are all n.
Growth class_along(std::string claim, const std::string& growing) {
  if (const std::size_t slash = claim.find('/'); slash != std::string::npos) claim.replace(slash, 1, " / ");
  std::istringstream words(claim + " +");
  Growth largest, term;
  std::string logs;
  int sign = 1;
  for (std::string word; words >> word;) {
    if (word == "+") {
      largest = std::max(largest, std::exchange(term, {}));
    } else if (word == "/") {
      sign = -1;
    } else if (word.starts_with("log")) {
      logs += word + " ";
    } else {
      const bool grows = word != "expected" && growing.find(word[0]) != std::string::npos;
      const std::optional<Growth> factor = parse_growth(grows ? logs + "n" + word.substr(1) : "1");
      if (!factor) throw std::runtime_error("cannot read the claim " + claim);
      term = {term.power + sign * factor->power, term.logs + sign * factor->logs,
              term.log_logs + sign * factor->log_logs};
      logs.clear();
      sign = 1;
    }
  }
  return largest;
}

struct Counts {
  std::vector<Measurement> work, span;
  Model model = Model::erew;  // the strongest that a run needed
};

Counts measure(const std::string& name, const Line& line) {
  constexpr double kEnoughWork = 1.5e6;
  const int runs = library_program(name).header().uses_random ? 8 : 1;
  Counts counts;
  for (std::int64_t size = 2; size <= line.largest; size *= 2) {
    Measurement work{size, 0, runs}, span = work;
    Options options = line.options(size);
    for (options.seed = 1; options.seed <= static_cast<std::uint64_t>(runs); ++options.seed) {
      const Result result = succeed(name, options).result;
      work.count += static_cast<double>(result.costs.work) / runs;
      span.count += static_cast<double>(result.costs.span) / runs;
      counts.model = std::max(counts.model, result.weakest_model);
    }
    counts.work.push_back(work);
    counts.span.push_back(span);
    if (work.count > kEnoughWork) break;
  }
  return counts;
}

// Noise can leave a neighbouring class open, and lg lg n hardly moves within any size that can be run.
bool may_be_undecided(const std::string& claim) {
  return claim.ends_with("expected") || claim.find("log log") != std::string::npos;
}

void expect_class(const std::string& claim, const Line& line, const std::vector<Measurement>& counts) {
  if (claim == "measured") return;  // these have tests of their own
  const Classification found = classify(counts);
  const std::vector<Growth> open = found.growth ? std::vector{*found.growth} : found.candidates;
  std::ostringstream evidence;
  evidence << claim << ", growing " << line.growing << ':';
  for (const Measurement& point : counts) evidence << ' ' << point.count;
  for (const Growth& growth : open) evidence << " [" << to_string(growth) << ']';
  EXPECT_EQ(std::count(open.begin(), open.end(), class_along(claim, line.growing)), 1) << evidence.str();
  EXPECT_LE(open.size(), may_be_undecided(claim) ? 3 : 1) << evidence.str();
}

class Library : public testing::TestWithParam<std::string> {};

TEST_P(Library, HasTheModelWorkAndSpanThatItClaims) {
  const std::string& name = GetParam();
  Model needed = Model::erew;
  for (const Line& line : lines_for(name)) {
    const Counts counts = measure(name, line);
    expect_class(note(name, "work"), line, counts.work);
    expect_class(note(name, "span"), line, counts.span);
    needed = std::max(needed, counts.model);
  }
  // In lock step the tiles of `lookback-scan` never meet: its header gives the model that real tiles need.
  const Model claimed = name == "lookback-scan" ? Model::erew : library_program(name).header().model;
  EXPECT_EQ(to_string(needed), to_string(claimed));
}

TEST_P(Library, RunsWithNoOptionAndWithASizeAlone) {
  const Program& program = library_program(GetParam());
  for (const char* words : {"", "-n 37"}) {
    request::Request typed;
    request::set_options(typed, words);
    EXPECT_EQ(attempt(program, request::prepare_run(program, typed, library_loader())).fault(), "") << words;
  }
}

// Under `memory garbage` a cell that is read before it is written is a violation.
TEST_P(Library, ReliesOnCleanMemoryOnlyIfThatIsItsSubject) {
  const std::string& name = GetParam();
  Options options{.size = 37, .garbage = true};
  if (name == "write-all") options.processors = 2;
  EXPECT_EQ(attempt(name, options).result.status,
            name == "enumerate" || name == "write-all" ? Status::violation : Status::ok);
}

TEST_P(Library, IsDescribedInItsHeaderAndInTheManual) {
  const std::string& name = GetParam();
  const Strings topics = library_topics();
  EXPECT_NE(std::find(topics.begin(), topics.end(), note(name, "topic")), topics.end());
  EXPECT_NE(note(name, "example"), "");
  std::ostringstream manual, row;
  manual << std::ifstream(PRAM_SOURCE_DIR "/docs/library.md").rdbuf();
  row << "| `" << name << "` | " << note(name, "about") << " | "
      << to_string(library_program(name).header().model) << " | " << note(name, "work") << " | "
      << note(name, "span") << " |";
  EXPECT_NE(manual.str().find(row.str()), std::string::npos) << row.str();
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Library, testing::ValuesIn(library_names()), test_name);

TEST(Claims, MaxLoglogTakesARoundOfLinearWorkEachTimeNIsSquared) {
  std::int64_t rounds = 0;
  for (const std::int64_t n : {2, 4, 16, 256, 65536}) {
    Ints keys(n);
    std::iota(keys.begin(), keys.end(), 0);
    const Costs costs = succeed("max-loglog", given({{"A", keys}})).result.costs;
    EXPECT_EQ(costs.span, 9 * ++rounds + 4);
    EXPECT_GE(costs.work, n * rounds);
    EXPECT_LE(costs.work, 5 * n * rounds + 10);
  }
}

TEST(Claims, LookbackScanHasLinearWorkAndSquareRootSpan) {
  for (const std::int64_t tile : {32, 128, 512}) {
    const Outcome run = succeed("lookback-scan", sized(tile * tile));
    const std::int64_t walk = std::llround(std::sqrt(2 * tile));  // each move of the walk takes four steps
    EXPECT_EQ(run.phase("look-back").span, 4 * walk + 1);
    EXPECT_EQ(run.result.costs.span, 2 * tile + 4 * walk + 5);
    EXPECT_LE(run.result.costs.work, 3 * tile * tile);
  }
}

// One round labels a plain image, and a second finds that nothing has changed.
TEST(Claims, ARoundOfLabelComponentsHasLinearWorkAndLogarithmicSpan) {
  const Counts counts =
      measure("label-components", {"n", [](std::int64_t side) {
                                     Options options = given({{"Image", Ints(side * side, 1)}});
                                     options.values["Image"].bounds = {{0, side}, {0, side}};
                                     return options;
                                   }});
  expect_class("n^2", {}, counts.work);
  expect_class("log n", {}, counts.span);
}

TEST(Claims, AreReadAlongALine) {
  EXPECT_EQ(to_string(class_along("n/P + log P", "n")), "n");
  EXPECT_EQ(to_string(class_along("n/P + log P", "nP")), "log n");
  EXPECT_EQ(to_string(class_along("k log^2 P expected", "kP")), "n log^2 n");
}

}  // namespace
}  // namespace pram::test
