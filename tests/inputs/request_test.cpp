// From a line of options to the options of a run.
#include "simulator/request/request.hpp"

#include <gmock/gmock.h>

#include "programs/library.hpp"
#include "simulator/inputs/option_text.hpp"
#include "simulator/request/option_table.hpp"

namespace pram::request {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kProgram = R"(
#: example --set A=3,1,7 --set key=5 -P 8 --present 3,4 --fail 3@2
input A[n]
input key
output A
parfor p in processors:
  let x := key ⊕ key
)";

Options prepare(const std::string& line, const std::string& text = kProgram) {
  Request request;
  set_options(request, line);
  return prepare_run(Program({"test.pram", text}, library_loader()), request, library_loader());
}

std::string refusal(const std::string& line, const std::string& text = kProgram) {
  try {
    prepare(line, text);
    return "";
  } catch (const Refusal& refused) {
    EXPECT_EQ(refused_result(refused).status, Status::invalid);
    return render(refused.diagnostic, {});
  } catch (const FailedRun& refused) {
    EXPECT_EQ(refused.result.status, Status::invalid);
    return render(refused.result.errors.at(0), refused.sources);
  }
}

TEST(Request, ACountWithAPointIsExact) {
  EXPECT_EQ(inputs::parse_count("2.5e7"), 25'000'000);
  EXPECT_EQ(inputs::parse_count("9.007199254740993e15"), 9'007'199'254'740'993);
}

TEST(Request, EveryOptionIsPrintedAsItWasRead) {
  const std::map<std::string_view, std::string> texts = {
      {"--set", "'Text=a b'"},      {"--op", "max"},
      {"--model", "CRCW-sum"},      {"--memory", "garbage"},
      {"--present", "3,4"},         {"--fail", "4@3,3@9"},
      {"--adversary", "half:0.25"}, {"--cost-model", "fork-join"}};
  EXPECT_EQ(command_words({}), "");
  for (const OptionEntry& entry : option_table()) {
    std::string line = " " + std::string(entry.name);
    if (!entry.placeholder.empty()) line += " " + (texts.count(entry.name) > 0 ? texts.at(entry.name) : "7");
    Request request;
    set_options(request, line);
    EXPECT_EQ(command_words(request), line);
  }
}

TEST(Request, AnExampleCannotChangeALimit) {
  EXPECT_THAT(refusal("", "#: example -n 4 --max-cells 1e12\ninput A[n]\n"),
              HasSubstr("cannot change a limit"));
}

TEST(Request, CountsAreWrittenInSeveralWays) {
  for (const char* line : {"-n 1000", "-n=1_000", "-n 1e3", "-n 10^3", "-n 1.0e3", "-n 0.010E+5"})
    EXPECT_EQ(prepare(line).size, 1000);
  for (const char* line : {"-n -1", "-n 1.5", "-n 2^64", "-n 1e-1", "-n 2.55e1", "-n 1.000", "-n 9.3e18",
                           "-n .e1", "-n ten", "-n"}) {
    EXPECT_THAT(refusal(line), HasSubstr("-n")) << line;
  }
}

TEST(Request, MachineOptions) {
  const Options options = prepare(
      "-n 1 -P 9 --present 7,0..2,2 --fail 1@3 --fail 2@4,7@5 --adversary leaders:0.5 --model crcw-MAX "
      "--memory garbage --cost-model fork-join --keep-going");
  EXPECT_EQ(options.present, (std::vector<std::int64_t>{0, 1, 2, 7}));
  ASSERT_EQ(options.failures.size(), 3);
  EXPECT_EQ(options.failures[2].processor, 7);
  EXPECT_EQ(options.failures[2].step, 5);
  EXPECT_EQ(options.adversary.kind, Adversary::Kind::leaders);
  EXPECT_EQ(options.adversary.rate, 0.5);
  EXPECT_EQ(options.model, Model::max);
  EXPECT_EQ(options.garbage, true);
  EXPECT_EQ(options.cost_model, CostModel::fork_join);
  EXPECT_TRUE(options.keep_going);
}

TEST(Request, WrongOptionsNameTheirCause) {
  EXPECT_THAT(refusal("--fail 4"), HasSubstr("4@3"));
  EXPECT_THAT(refusal("--fail 4@0"), HasSubstr("count from 1"));
  EXPECT_THAT(refusal("--present 5..3"), HasSubstr("empty"));
  EXPECT_THAT(refusal("--present 0..1e12"), HasSubstr("at most"));
  EXPECT_THAT(refusal("--adversary rate:2"), HasSubstr("from 0 to 1"));
  EXPECT_THAT(refusal("--model CRCW"), HasSubstr("CRCW-common"));
  EXPECT_THAT(refusal("--set keys=1"), HasSubstr("did you mean `key`"));
  EXPECT_THAT(refusal("--set A"), HasSubstr("NAME=VALUE"));
  EXPECT_THAT(refusal("--set A=@marks.csv"), HasSubstr("files cannot be read"));
  EXPECT_THAT(refusal("--colour"), HasSubstr("`--colour`"));
}

TEST(Example, FillsInWhatIsLeftOpen) {
  const Options whole = prepare("");
  EXPECT_THAT(whole.values.at("A").words, ElementsAre(3, 1, 7));
  EXPECT_EQ(whole.processors, 8);
  EXPECT_EQ(whole.failures.size(), 1);

  const Options other_key = prepare("--set key=9");
  EXPECT_THAT(other_key.values.at("A").words, ElementsAre(3, 1, 7));
  EXPECT_THAT(other_key.values.at("key").words, ElementsAre(9));
}

TEST(Example, KeepsItsCrashesOffAnotherMachine) {
  const Options options = prepare("-P 2");
  EXPECT_THAT(options.values.at("A").words, ElementsAre(3, 1, 7));
  EXPECT_FALSE(options.present);
  EXPECT_TRUE(options.failures.empty());
}

TEST(Example, PlaysNoPartOnceThereIsData) {
  EXPECT_FALSE(prepare("-n 5").present);
  EXPECT_EQ(prepare("-n 5").values.at("A").size(), 5);
  EXPECT_THAT(refusal("--set A=1,2"), HasSubstr("`key` has no value"));
  EXPECT_EQ(prepare("--set A=1,2 --seed 1").values.count("key"), 1);
}

TEST(Example, GivesWayToAnOperatorOnTuples) {
  EXPECT_EQ(prepare("--op affine").values.at("A").type.width(), 2);
}

TEST(Example, CannotReadAFile) {
  EXPECT_THAT(refusal("", "#: example --set A=@marks.csv\ninput A[n]\n"), HasSubstr("cannot read a file"));
}

TEST(Request, AnOperatorMustBeAssociativeUnlessWaived) {
  const std::string line = "--op 'fn minus(a, b) = a - b'";
  EXPECT_THAT(refusal(line), HasSubstr("not-associative"));
  EXPECT_EQ(refusal(line + " --unchecked-op"), "");
  EXPECT_EQ(refusal("--op 'fn larger(a, b) = max(a, b)'"), "");
}

}  // namespace
}  // namespace pram::request
