#include "simulator/analysis/classify.hpp"

#include <gtest/gtest.h>

#include <algorithm>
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
  for (const char* text : {"1", "log* n", "log log n", "log n / log log n", "log n", "log n log log n",
                           "log^2 n", "sqrt n", "n / log n", "n", "n log* n", "n log log n", "n log n",
                           "n log^2 n", "n sqrt n", "n^2", "n^2 log n", "n^3", "exponential"}) {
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
  EXPECT_EQ(growth("O(n lg* n)"), growth("n log* n"));
  EXPECT_EQ(growth("O(2^n)"), kExponential);
  EXPECT_EQ(growth("n^1.5"), growth("n √n"));
  EXPECT_EQ(growth("n^(1/2)"), growth("sqrt(n)"));
}

TEST(Growth, RefusesWhatIsNotOneClass) {
  for (const char* text : {"", "n + P", "k n", "n/P", "log", "n^", "(n", "log*", "log log log n", "1^n"}) {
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
  for (int doublings = 10; doublings <= 24; ++doublings) {
    EXPECT_EQ(class_of([](double n) { return std::ceil(lg(lg(n))) + 50; }, doublings), "log log n");
    EXPECT_EQ(class_of([](double n) { return n * std::floor(lg(lg(n))) + 9 * n; }, doublings), "n log log n");
  }
  EXPECT_EQ(class_of([](double n) { return std::ceil(std::log10(n)); }), "log n");
  EXPECT_EQ(class_of([](double n) { return n > 16 ? 7 : 3; }), "1");
}

// Either the class is named, or it is among those left open.
void expect_allowed(const Classification& found, const char* truth, const std::string& what) {
  EXPECT_EQ(std::count(found.candidates.begin(), found.candidates.end(), growth(truth)), 1) << what;
}

TEST(Classify, NeverTakesAWideBaseForLogLogN) {
  for (const double base : {5, 12, 16, 40, 64, 90, 150, 256, 300, 1000}) {
    for (const int doublings : {14, 17, 20}) {
      const auto rounds = [=](double n) { return std::ceil(lg(n) / lg(base) - 1e-9); };
      const std::string what = std::to_string(base) + " to 2^" + std::to_string(doublings);
      expect_allowed(classify(measure([&](double n) { return 3 * rounds(n) + 2; }, doublings)), "log n",
                     what);
      expect_allowed(classify(measure([&](double n) { return n * (rounds(n) + 1); }, doublings)), "n log n",
                     what);
    }
  }
}

TEST(Classify, KnowsLogStar) {
  const auto log_star = [](double n) {
    double rounds = 0;
    for (; n > 1; n = std::ceil(lg(n))) ++rounds;
    return rounds;
  };
  EXPECT_EQ(class_of(log_star, 20), "log* n");
  for (int doublings = 8; doublings <= 16; ++doublings)
    expect_allowed(classify(measure(log_star, doublings)), "log* n", std::to_string(doublings));
}

Measurements at_sizes(const Count& count, std::int64_t step, std::int64_t last) {
  Measurements measurements;
  for (std::int64_t n = step; n <= last; n += step)
    measurements.push_back({n, count(static_cast<double>(n))});
  return measurements;
}

TEST(Classify, TellsExponentialsFromPowersAndFactorials) {
  const Classification found = classify(at_sizes([](double n) { return n * std::pow(3, n); }, 2, 24));
  EXPECT_EQ(found.growth, kExponential);
  EXPECT_NEAR(found.base, 3, 0.2);
  EXPECT_EQ(found.at_most(growth("n^4")), Answer::no);
  EXPECT_EQ(found.at_most(growth("2^n")), Answer::undecided);
  EXPECT_FALSE(classify(at_sizes([](double n) { return std::pow(n, 7); }, 2, 24)).growth);
  EXPECT_FALSE(classify(at_sizes([](double n) { return std::tgamma(n + 1); }, 1, 12)).growth);
}

TEST(Classify, BelievesOnlyPolynomialsAtEvenlySpacedSizes) {
  EXPECT_EQ(classify(at_sizes([](double n) { return n * (n + 1) / 2; }, 100, 900)).formula,
            "1/2 n^2 + 1/2 n");
  const Classification rounded = classify(at_sizes([](double n) { return n * std::ceil(lg(n)); }, 100, 900));
  EXPECT_FALSE(rounded.growth);
  EXPECT_EQ(rounded.obstacle, Classification::Obstacle::sizes_too_close);
}

TEST(Classify, TakesTheWorseOfThePowersAndTheSizesBetween) {
  const auto both = [](const Count& count) {
    Measurements all;
    for (const Measurement& m : measure(count, 16)) {
      const std::int64_t between = size_above(m.size);
      all.push_back(m);
      if (m.size >= 4) all.push_back({between, count(static_cast<double>(between))});
    }
    return all;
  };
  const auto remainder = [](double n) { return n - std::exp2(std::floor(lg(n))); };
  const Measurements serial = both([&](double n) { return 50 * std::floor(lg(n)) + remainder(n); });
  EXPECT_EQ(to_string(classify(serial).growth), "n");
  EXPECT_TRUE(classify(serial).is_worse_between);
  EXPECT_FALSE(check_bound(serial, kLog).is_within);
  const Measurements dearer = both([&](double n) { return std::ceil(lg(n)) * (remainder(n) > 0 ? 5 : 1); });
  EXPECT_EQ(to_string(classify(dearer).growth), "log n");
  EXPECT_TRUE(classify(dearer).formula_needs_powers);
  EXPECT_TRUE(check_bound(dearer, kLog).is_within);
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
  EXPECT_EQ(chunks.formula, "1/8 n + 3");
  EXPECT_EQ(chunks.formula_from, 8);
  EXPECT_EQ(classify(measure([](double n) { return n * (n + 1) * (n + 2) / 6; }, 10)).formula,
            "1/6 n^3 + 1/2 n^2 + 1/3 n");
}

TEST(Classify, IsUndecidedWhereTheCountsCannotTell) {
  EXPECT_EQ(class_of([](double n) { return n; }, 4), "undecided");
  EXPECT_EQ(class_of([](double n) { return std::floor(std::pow(n, 0.7)); }), "undecided");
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
