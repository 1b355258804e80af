// Exercise files as lecturers write them, rightly and wrongly.
#include <gmock/gmock.h>

#include "simulator/classroom/checker.hpp"

namespace pram::classroom {
namespace {

using testing::HasSubstr;

Files with(Files changes) {
  changes.merge(exercise_template());
  return changes;
}

Verdict check_with(const Files& files, const std::string& answer) {
  return Checker(read_exercise("homework", files)).check({"answer.pram", answer});
}

std::string complaint(const Files& changes) {
  try {
    check_with(with(changes), exercise_template().at("solution.pram"));
    return "none";
  } catch (const ExerciseError& fault) {
    return fault.what();
  }
}

TEST(ExerciseFiles, AMistakeIsNamedWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"\nspam = \"log n\"", "exercise.toml:2: there is no key `spam`; did you mean `span`?"},
      {"work = \"n + 1\"", "exercise.toml:1: the work `n + 1` is not a growth class"},
      {"work = n", "exercise.toml:1:"},
      {"title = “Sums”", "straight quotes"},
      {"model = \"CRCW\"", "exercise.toml:1: `model`"},
      {"allow = [\"scna\"]", "did you mean `scan`?"},
      {"largest = 127", "from 128 to 1048576"},
      {"powers_of_two = \"yes\"", "true or false"},
      {"[points]\nwork = -1", "exercise.toml:2: `work` takes a number from 0"},
      {"[[trial]]\nhints = []", "exercise.toml:2: there is no [[trial]] key `hints`"},
      {"[[trial]]\nset.B = \"i\"", "`B`, which is no input or parameter"},
      {"[[trial]]\nset.A = \"1 div (n - 3)\"", "the formula `1 div (n - 3)` fails at n = 3"},
      {"[[trial]]\ncrashes = \"any\"", "needs a `param P`"}};
  for (const auto& [toml, message] : cases)
    EXPECT_THAT(complaint({{"exercise.toml", toml}}), HasSubstr(message));
  EXPECT_EQ(complaint({{"exercise.toml", "largest = 128"}}), "none");
}

TEST(ExerciseFiles, AnotherEncodingIsNamed) {
  EXPECT_THAT(complaint({{"statement.md", "Sums\ncaf\xE9\n"}}),
              HasSubstr("statement.md:2: this file is in an encoding"));
  EXPECT_THAT(complaint({{"exercise.toml", std::string("\xFF\xFEt\0", 4)}}), HasSubstr("UTF-16"));
}

TEST(ExerciseFiles, ABrokenProgramIsTheExercisesFaultAndNotTheAnswers) {
  EXPECT_THAT(complaint({{"starter.pram", "input A[n"}}), HasSubstr("starter.pram is not a valid program"));
  EXPECT_THAT(complaint({{"reference.pram", "input A[n]\noutput A\n"}}),
              HasSubstr("lacks the starter's `output count`"));
  EXPECT_THAT(complaint({{"check.pram", "input total\n"}}), HasSubstr("check.pram:1: there is no `total`"));
}

TEST(Trials, AnInputGivenInFullIsTried) {
  const std::string answer = exercise_template().at("reference.pram") + "if A[0] == 1234:\n  count := 0\n";
  EXPECT_TRUE(check_with(with({{"exercise.toml", ""}}), answer).passed);
  const Verdict verdict = check_with(with({{"exercise.toml", "[[trial]]\nset.A = [1234, 0, 5]"}}), answer);
  EXPECT_EQ(verdict.findings[kOutput].summary, "count is 0, and should be 2 (n = 3)");
}

TEST(Trials, SizesCanBeKeptToPowersOfTwo) {
  const std::string answer =
      exercise_template().at("solution.pram") + "assert n >= 4 and n == 2^floor(lg n)\n";
  EXPECT_FALSE(check_with(with({{"exercise.toml", "smallest = 4"}}), answer).passed);
  EXPECT_TRUE(
      check_with(with({{"exercise.toml", "smallest = 4\npowers_of_two = true\nwork = \"n\""}}), answer)
          .passed);
}

TEST(Trials, RealsMayDifferByRounding) {
  const std::string header = "input A[n]\noutput count\ncount := 0\n";
  const Files files = with({{"exercise.toml", "largest = 128\n[[trial]]\nset.A = \"random(1, 99) / 7\""},
                            {"reference.pram", header + "for i in 0 .. n - 1:\n  count := count + A[i]\n"}});
  const std::string backwards = header + "for i in n - 1 downto 0:\n  count := count + A[i]\n";
  EXPECT_TRUE(check_with(files, backwards).passed);
  EXPECT_FALSE(check_with(files, backwards + "count := count + 0.001\n").passed);
}

TEST(Judges, SeeAnOverwrittenInputUnderAnotherName) {
  const std::string header = "input A[n]\noutput A\n";
  const Files files =
      with({{"exercise.toml", "largest = 128"},
            {"starter.pram", header},
            {"check.pram", "input old_A[n], A[n]\nassert A[0] > old_A[0], \"it must rise\"\n"}});
  EXPECT_TRUE(check_with(files, header + "A[0] := A[0] + 5\n").passed);
  EXPECT_THAT(check_with(files, header).findings[kOutput].summary, HasSubstr("it must rise"));
}

}  // namespace
}  // namespace pram::classroom
