#include "simulator/analysis/classify.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace pram {
namespace {

using Count = std::function<double(double)>;

double lg(double n) { return std::log2(n); }

std::vector<Measurement> measure(const Count& count, int doublings) {
  std::vector<Measurement> measurements;
  for (int k = 1; k <= doublings; ++k) measurements.push_back({std::int64_t{1} << k, count(std::exp2(k))});
  return measurements;
}

std::string class_of(const Count& count, int doublings = 16) {
  return to_string(classify(measure(count, doublings)).growth);
}

Growth growth(const char* text) { return parse_growth(text).value(); }

TEST(Growth, SpellingsRoundTripAndAreOrdered) {
  Growth previous{-1};
  for (const char* text :
       {"1", "log log n", "log n / log log n", "log n", "log n log log n", "log^2 n", "sqrt n", "n / log n",
        "n", "n log log n", "n log n", "n log^2 n", "n sqrt n", "n^2", "n^2 log n", "n^3"}) {
    EXPECT_EQ(to_string(growth(text)), text);
    EXPECT_LT(previous, growth(text)) << text;
    previous = growth(text);
  }
}

TEST(Growth, TakesTheTextbooksSpellings) {
  for (const char* text :
       {"O(n lg n)", "Θ(n·log n)", "n*log(n)", "Theta(N LOG N)", "n log2 n", "log n * n"}) {
    EXPECT_EQ(to_string(parse_growth(text)), "n log n") << text;
  }
  for (const char* text : {"log² n", "(lg n)^2", "log(n)^2", "lg^2(n)"}) {
    EXPECT_EQ(to_string(parse_growth(text)), "log^2 n") << text;
  }
  EXPECT_EQ(growth("n^1.5"), growth("n √n"));
  EXPECT_EQ(growth("n^(1/2)"), growth("sqrt(n)"));
}

TEST(Growth, RefusesWhatIsNotOneClass) {
  for (const char* text : {"", "n + P", "k n", "n/P", "log", "n^", "(n", "log* n", "log log log n", "2^n"}) {
    EXPECT_FALSE(parse_growth(text)) << text;
  }
}

TEST(Classify, SeesPastLargeLowerOrderTerms) {
  for (const int doublings : {10, 20}) {
    EXPECT_EQ(class_of([](double n) { return n * lg(n) + 1000 * n; }, doublings), "n log n");
    EXPECT_EQ(class_of([](double n) { return n + 500 * lg(n) * lg(n); }, doublings), "n");
    EXPECT_EQ(class_of([](double n) { return n * n + 1e4 * n; }, doublings), "n^2");
    EXPECT_EQ(class_of([](double n) { return std::floor(std::sqrt(n)) + 100 * lg(n); }, doublings), "sqrt n");
    EXPECT_EQ(class_of([](double n) { return lg(n) + 1000; }, doublings), "log n");
  }
}

TEST(Classify, NamesStaircases) {
  for (int doublings = 8; doublings <= 24; ++doublings) {
    EXPECT_EQ(class_of([](double n) { return std::ceil(lg(lg(n))) + 50; }, doublings), "log log n");
    EXPECT_EQ(class_of([](double n) { return n * std::floor(lg(lg(n))) + 9 * n; }, doublings), "n log log n");
  }
  EXPECT_EQ(class_of([](double n) { return std::ceil(std::log10(n)); }), "log n");
  EXPECT_EQ(class_of([](double n) { return n > 16 ? 7 : 3; }), "1");
}

TEST(Classify, DoesNotTakeASlowApproachToALimitForLogLogN) {
  const std::string found = class_of([](double n) { return std::round(n * (5 - 9 / (2 + lg(n)))); }, 20);
  EXPECT_TRUE(found == "n" || found == "undecided") << found;
}

TEST(Classify, IsNotFooledByAThresholdNearTheLargestSize) {
  const std::string found = class_of([](double n) { return n + 2 + std::max(0.0, n - 3000); });
  EXPECT_TRUE(found == "n" || found == "undecided") << found;
}

TEST(Classify, GivesTheExactFormula) {
  const Classification scan = classify(measure([](double n) { return 2 * n - lg(n) - 2; }, 12));
  EXPECT_EQ(scan.formula, "2 n - lg n - 2");
  const Classification chunks = classify(measure([](double n) { return std::ceil(n / 8) + 3; }, 12));
  EXPECT_EQ(chunks.formula, "0.125 n + 3");
  EXPECT_EQ(chunks.formula_from, 8);
}

TEST(Classify, IsUndecidedWhereTheCountsCannotTell) {
  EXPECT_EQ(class_of([](double n) { return n; }, 4), "undecided");
  EXPECT_EQ(class_of([](double n) { return std::floor(std::pow(n, 0.7)); }), "undecided");
  EXPECT_EQ(class_of([](double n) { return std::exp2(n); }, 5), "undecided");
  EXPECT_FALSE(classify({{100, 7}, {101, 7}, {102, 7}, {103, 7}, {104, 7}, {105, 7}}).growth);
  EXPECT_FALSE(classify({{512, 4}, {1024, 4}, {2048, 4}, {4096, 4}, {8192, 4}}).growth);
}

TEST(Classify, ComparesWithABound) {
  const Classification linear = classify(measure([](double n) { return 5000 * n + 3; }, 10));
  const Classification doubling = classify(measure([](double n) { return n * lg(n) - n + 1; }, 10));
  EXPECT_EQ(linear.at_most(growth("n")), Answer::yes);
  EXPECT_EQ(doubling.at_most(growth("n")), Answer::no);
  const Classification odd = classify(measure([](double n) { return std::floor(std::pow(n, 0.7)); }, 16));
  EXPECT_EQ(odd.at_most(growth("n")), Answer::yes);
  EXPECT_EQ(odd.at_most(growth("log n")), Answer::no);
  EXPECT_EQ(Classification{}.at_most(growth("n")), Answer::undecided);
}

TEST(Classify, IsMostlyRightAndNeverWrongUnderNoise) {
  std::mt19937_64 random(7);
  const auto jitter = [&] { return 1 + (static_cast<double>(random() % 2001) - 1000) / 30000; };
  const std::pair<std::string, Count> cases[] = {
      {"log n", [](double n) { return 9 * lg(n) + 4; }},
      {"log^2 n", [](double n) { return 4 * lg(n) * (lg(n) + 3); }},
      {"n", [](double n) { return 20 * n; }},
      {"n log n", [](double n) { return 6 * n * (lg(n) + 1); }}};
  int named = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const auto& truth = cases[trial % 4];
    const std::string found = class_of([&](double n) { return std::round(truth.second(n) * jitter()); });
    if (found == "undecided") continue;
    EXPECT_EQ(found, truth.first);
    ++named;
  }
  EXPECT_GE(named, 32);
}

}  // namespace
}  // namespace pram
