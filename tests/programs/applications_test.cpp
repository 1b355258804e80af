// The programs that build on the scans, each against a serial reference.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "tests/programs/harness.hpp"

namespace pram::test {
namespace {

void at_awkward_sizes(const std::string& name, const std::function<void(const Outcome&)>& check,
                      std::int64_t largest = INT64_MAX) {
  for (const std::int64_t n : awkward_sizes()) {
    for (std::uint64_t seed = 1; seed <= 3 && n <= largest; ++seed) {
      SCOPED_TRACE(testing::Message() << name << " -n " << n << " --seed " << seed);
      check(succeed(name, sized(n, seed)));
    }
  }
}

void expect_refusal(const std::string& name, const Options& options, const std::string& reason) {
  const std::string fault = attempt(name, options).fault();
  EXPECT_NE(fault.find(reason), std::string::npos) << name << " said: " << fault;
}

Ints bytes(const std::string& text) { return {text.begin(), text.end()}; }

Ints where(const Ints& cells, const Ints& keys, std::int64_t key) {
  Ints kept;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (keys[i] == key) kept.push_back(cells[i]);
  }
  return kept;
}

Ints joined(Ints first, const Ints& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Ints sorted(Ints cells) {
  std::sort(cells.begin(), cells.end());
  return cells;
}

// Packing

TEST(Packing, Compact) {
  at_awkward_sizes("compact", [](const Outcome& run) {
    EXPECT_EQ(run.integers("B"), where(run.input("A"), run.input("F"), 1));
    EXPECT_EQ(run.integer("count"), run.output("B").size());
  });
}

TEST(Packing, Split) {
  at_awkward_sizes("split", [](const Outcome& run) {
    const Ints cells = run.input("A"), flags = run.input("F");
    EXPECT_EQ(run.integers("A"), joined(where(cells, flags, 0), where(cells, flags, 1)));
  });
}

TEST(Packing, AnyNumberButZeroIsAFlag) {
  const Options options = given({{"A", {1, 2, 3, 4}}, {"F", {5, 0, -1, 0}}});
  EXPECT_EQ(succeed("compact", options).integers("B"), (Ints{1, 3}));
  EXPECT_EQ(succeed("split", options).integers("A"), (Ints{2, 4, 1, 3}));
  EXPECT_EQ(succeed("segmented-scan", options).integers("A"), (Ints{1, 3, 3, 7}));
}

TEST(Packing, Allocate) {
  at_awkward_sizes("allocate", [](const Outcome& run) {
    Ints owners, offsets;
    std::int64_t task = 0;
    for (const std::int64_t count : run.input("Count")) {
      owners.insert(owners.end(), count, task++);
      for (std::int64_t offset = 0; offset < count; ++offset) offsets.push_back(offset);
    }
    EXPECT_EQ(run.integers("Owner"), owners);
    EXPECT_EQ(run.integers("Offset"), offsets);
  });
  expect_refusal("allocate", given({{"Count", {2, -1}}}), "cannot be negative");
}

TEST(Packing, Categorize) {
  at_awkward_sizes("categorize", [](const Outcome& run) {
    Ints grouped, counts;
    for (std::int64_t kind = 0; kind < 5; ++kind) {
      const Ints group = where(run.input("A"), run.input("Class"), kind);
      grouped = joined(grouped, group);
      counts.push_back(std::ssize(group));
    }
    EXPECT_EQ(run.integers("B"), grouped);
    EXPECT_EQ(run.integers("Count"), counts);
  });
  expect_refusal("categorize", given({{"A", {1, 2}}, {"Class", {0, 5}}}), "from 0 to k - 1");
}

// Sorting and merging

Strings sorts() { return {"radix-sort", "quicksort", "segmented-quicksort", "bitonic-sort"}; }

TEST(Sorting, GeneratedKeys) {
  for (const std::string& name : sorts()) {
    at_awkward_sizes(name, [](const Outcome& run) { EXPECT_EQ(run.integers("A"), sorted(run.input("A"))); });
  }
}

TEST(Sorting, EqualOrderedNegativeAndExtremeKeys) {
  const std::vector<Ints> inputs{Ints(21, 4),
                                 Ints(3, 0),
                                 {1, 2, 3, 4, 5, 6, 7},
                                 {7, 6, 5, 4, 3},
                                 {-1, -8, -3, -1},
                                 {3, -4, 0, 4, -5, 3},
                                 {INT64_MAX, 0, INT64_MIN, -1, INT64_MAX - 1, 1}};
  for (const std::string& name : sorts()) {
    for (const Ints& keys : inputs)
      EXPECT_EQ(succeed(name, given({{"A", keys}})).integers("A"), sorted(keys)) << name;
  }
}

TEST(Sorting, ComparisonSortsTakeReals) {
  Options options;
  options.values["A"] = Data::reals({2.5, -1, 0.25, 2.5, 0});
  for (const char* name : {"quicksort", "segmented-quicksort", "bitonic-sort"}) {
    EXPECT_EQ(succeed(name, options).reals("A"), (Reals{-1, 0, 0.25, 2.5, 2.5})) << name;
  }
}

TEST(Sorting, Merge) {
  const auto check = [](const Outcome& run) {
    EXPECT_EQ(run.integers("C"), sorted(joined(run.input("A"), run.input("B"))));
  };
  at_awkward_sizes("merge", check);
  for (const Ints& other : {Ints{}, Ints{-5}, Ints{20, 20, 20}, Ints{1000, 1001}}) {
    for (const char* name : {"A", "B"}) {
      Options options = given({{name, other}});
      options.size = 37;
      check(succeed("merge", options));
    }
  }
  expect_refusal("merge", given({{"A", {1, 2}}, {"B", {4, 3}}}), "B must be sorted");
}

// Lists and trees

Ints predecessors(const Ints& next) {
  Ints previous(next.size(), kNil);
  for (std::int64_t node = 0; node < std::ssize(next); ++node) {
    if (next[node] != kNil) previous[next[node]] = node;
  }
  return previous;
}

struct Walks {
  Ints lengths, ends;
};

// From every node, follows the links as far as they go.
Walks walk(const Ints& links) {
  Walks walks{Ints(links.size()), Ints(links.size())};
  std::iota(walks.ends.begin(), walks.ends.end(), 0);
  for (std::size_t node = 0; node < links.size(); ++node) {
    for (std::int64_t& at = walks.ends[node]; links[at] != kNil; at = links[at]) ++walks.lengths[node];
  }
  return walks;
}

TEST(Lists, ReverseList) {
  at_awkward_sizes("reverse-list", [](const Outcome& run) {
    EXPECT_EQ(run.integers("Prev"), predecessors(run.input("Next")));
  });
}

TEST(Lists, Ranks) {
  for (const char* name : {"list-rank", "list-rank-optimal"}) {
    at_awkward_sizes(name, [](const Outcome& run) {
      EXPECT_EQ(run.integers("Rank"), walk(predecessors(run.input("Next"))).lengths);
    });
    EXPECT_EQ(succeed(name, given({{"Next", {2, kNil, kNil, 1, 3}}})).integers("Rank"), (Ints{0, 2, 1, 1, 0}))
        << "two lists in one array";
    expect_refusal(name, given({{"Next", {1, 2, 0, kNil}}}), "cycle");
  }
}

TEST(Trees, ForestRoots) {
  at_awkward_sizes("forest-roots", [](const Outcome& run) {
    EXPECT_EQ(run.integers("Root"), walk(run.input("Parent")).ends);
  });
  EXPECT_EQ(succeed("forest-roots", given({{"Parent", {0, 0, 1, 3}}})).integers("Root"), (Ints{0, 0, 0, 3}));
  expect_refusal("forest-roots", given({{"Parent", {1, 0}}}), "cycle");
}

TEST(Trees, Depths) {
  at_awkward_sizes("tree-depth", [](const Outcome& run) {
    const Ints degrees = run.input("Degree"), children = run.input("Children");
    Ints parents(degrees.size(), kNil);
    auto child = children.begin();
    for (std::int64_t node = 0; node < std::ssize(degrees); ++node) {
      for (std::int64_t k = 0; k < degrees[node]; ++k) parents[*child++] = node;
    }
    EXPECT_EQ(run.integers("Depth"), walk(parents).lengths);
  });
  expect_refusal("tree-depth", given({{"Degree", {1, 0, 0}}, {"Children", {1, 2}}}), "must add up");
}

// Scans in disguise

// x[i] = a[i] x[i-1] + b[i], modulo `modulus` unless that is 0.
Ints solve_recurrence(const Ints& a, const Ints& b, std::int64_t x = 0, std::int64_t modulus = 0) {
  Ints values;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const __int128 exact = static_cast<__int128>(a[i]) * x + b[i];
    x = static_cast<std::int64_t>(modulus == 0 ? exact : (exact % modulus + modulus) % modulus);
    EXPECT_TRUE(modulus != 0 || x == exact);
    values.push_back(x);
  }
  return values;
}

std::int64_t last_or_zero(const Ints& cells) { return cells.empty() ? 0 : cells.back(); }

TEST(Recurrence, OfIntegers) {
  at_awkward_sizes("recurrence", [](const Outcome& run) {
    EXPECT_EQ(run.integers("X"), solve_recurrence(run.input("A"), run.input("B")));
  });
}

TEST(Recurrence, IsExactWhereOnlyTheMapsOverflow) {
  Options options = given({{"A", Ints(200, 2)}, {"B", Ints(200, -1)}});
  options.values["x0"] = Data::scalar(std::int64_t{1});
  EXPECT_EQ(succeed("recurrence", options).integers("X"), Ints(200, 1));
}

TEST(Recurrence, StopsRatherThanReduce) {
  Options power = given({{"C", {0, 0, 0, 0, 1}}});
  power.values["x"] = Data::scalar(std::int64_t{100'000});
  EXPECT_EQ(attempt("polynomial", power).result.errors.at(0).code, "overflow");
  for (const std::size_t digits : {19, 20, 64}) {
    EXPECT_EQ(attempt("decode-digits", given({{"D", Ints(digits, 2)}})).result.status, Status::error)
        << digits;
  }
  expect_refusal("recurrence", given({{"A", {1}}, {"B", {INT64_MAX}}}), "modulus");
}

TEST(Recurrence, TakesTheModulusThatItIsGiven) {
  const Ints a{-3, INT64_MAX, INT64_MIN, -987'654'321'987'654'321, 5, 1LL << 60, -(1LL << 60)};
  const Ints b{2, INT64_MIN, -1, INT64_MAX, 0, 7, -9};
  for (const std::int64_t modulus : Ints{1, 10, 1'000'000'007, (1LL << 61) - 1}) {
    Options options = given({{"A", a}, {"B", b}});
    options.values["x0"] = Data::scalar(std::int64_t{11});
    options.values["modulus"] = Data::scalar(modulus);
    EXPECT_EQ(succeed("recurrence", options).integers("X"), solve_recurrence(a, b, 11, modulus)) << modulus;
  }
}

TEST(Recurrence, OfRealsIsNotReduced) {
  Options options = given({{"A", Ints(200, 2)}});
  options.values["B"] = Data::reals(Reals(200, 0.5));
  EXPECT_DOUBLE_EQ(succeed("recurrence", options).reals("X").back(), std::ldexp(1, 199));
  options = given({{"B", Ints(200, 1)}});
  options.values["A"] = Data::reals(Reals(200, 1.5));
  EXPECT_NEAR(succeed("recurrence", options).reals("X").back() / std::pow(1.5, 200), 2, 1e-12);
}

TEST(Recurrence, DecodeDigits) {
  at_awkward_sizes("decode-digits", [](const Outcome& run) {
    const Ints digits = run.input("D"), values = solve_recurrence(Ints(digits.size(), 10), digits);
    EXPECT_EQ(run.integers("V"), values);
    EXPECT_EQ(run.integer("value"), last_or_zero(values));
  });
  EXPECT_EQ(succeed("decode-digits", given({{"D", Ints(18, 9)}})).integer("value"), 999'999'999'999'999'999);
  expect_refusal("decode-digits", given({{"D", {1, 10}}}), "less than the base");
}

TEST(Recurrence, Polynomial) {
  at_awkward_sizes("polynomial", [](const Outcome& run) {
    const Ints c = run.input("C"), highest_first(c.rbegin(), c.rend());
    EXPECT_EQ(run.integer("value"),
              last_or_zero(solve_recurrence(Ints(c.size(), run.input("x")[0]), highest_first)));
  });
}

TEST(Recurrence, Tridiagonal) {
  const auto check = [](const Outcome& run) {
    const Ints l = run.input("L"), d = run.input("D"), u = run.input("U"), r = run.input("R");
    const Reals x = run.reals("X");
    ASSERT_EQ(x.size(), r.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double left = i > 0 ? l[i] * x[i - 1] : 0, right = i + 1 < x.size() ? u[i] * x[i + 1] : 0;
      ASSERT_NEAR(left + d[i] * x[i] + right, r[i], 1e-9) << "row " << i;
    }
  };
  at_awkward_sizes("tridiagonal", check);
  check(succeed("tridiagonal", sized(20'000)));
  expect_refusal("tridiagonal", given({{"L", {0, 1}}, {"D", {1, 1}}, {"U", {1, 0}}, {"R", {1, 2}}}),
                 "pivot is 0");
  Options tiny_pivot = given({{"L", {0, 1}}, {"U", {1, 0}}, {"R", {1, 2}}});
  tiny_pivot.values["D"] = Data::reals({1e-20, 1});
  expect_refusal("tridiagonal", tiny_pivot, "rounding has ruined");
  const Ints sides(50'000, -1);
  succeed("tridiagonal", given({{"L", sides}, {"D", Ints(sides.size(), 2)}, {"U", sides}, {"R", sides}}));
}

TEST(Strings, Compare) {
  const auto check = [](const Outcome& run) {
    const Ints a = run.input("A"), b = run.input("B");
    EXPECT_EQ(run.integer("order"), (a > b) - (a < b));
    EXPECT_EQ(run.integer("position"),
              std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  };
  at_awkward_sizes("string-compare", check);
  for (const char* a : {"", "scan", "scans", "scat"}) {
    for (const char* b : {"", "scan", "t"})
      check(succeed("string-compare", given({{"A", bytes(a)}, {"B", bytes(b)}})));
  }
}

Ints add_digits(Ints a, Ints b) {
  Ints sum;
  for (std::int64_t carry = 0; !a.empty() || !b.empty() || carry > 0; carry /= 10) {
    for (Ints* digits : {&a, &b}) {
      carry += last_or_zero(*digits);
      if (!digits->empty()) digits->pop_back();
    }
    sum.insert(sum.begin(), carry % 10);
  }
  return sum;
}

TEST(Strings, BigAdd) {
  const auto check = [](const Outcome& run) {
    EXPECT_EQ(run.integers("Sum"), add_digits(run.input("A"), run.input("B")));
  };
  at_awkward_sizes("big-add", check);
  check(succeed("big-add", given({{"A", Ints(37, 9)}, {"B", {1}}})));
  check(succeed("big-add", given({{"A", {}}, {"B", {9, 9}}})));
  expect_refusal("big-add", given({{"A", {1, 12}}, {"B", {1}}}), "digit");
}

std::int64_t next_state(std::int64_t state, std::int64_t letter) {
  enum : std::int64_t { blank, name, number, quoted, symbol };
  if (letter == '"') return state == quoted ? symbol : quoted;
  if (state == quoted) return quoted;
  if (letter >= '0' && letter <= '9') return state == name ? name : number;
  if (letter >= 'a' && letter <= 'z') return name;
  return letter == ' ' ? blank : symbol;
}

TEST(Strings, Lex) {
  at_awkward_sizes("lex", [](const Outcome& run) {
    Ints states;
    for (const std::int64_t letter : run.input("Text"))
      states.push_back(next_state(last_or_zero(states), letter));
    EXPECT_EQ(run.integers("State"), states);
  });
  EXPECT_EQ(succeed("lex", given({{"Text", bytes(R"(x1 =+42"a 7"b)")}})).integers("Starts"),
            (Ints{1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 0, 0, 1}));
}

TEST(Pictures, LineOfSight) {
  at_awkward_sizes("line-of-sight", [](const Outcome& run) {
    const Ints height = run.input("Height");
    Ints visible(height.size(), 1);
    for (std::int64_t far = 2; far < std::ssize(height); ++far) {
      for (std::int64_t near = 1; near < far; ++near) {
        if ((height[near] - height[0]) * far >= (height[far] - height[0]) * near) visible[far] = 0;
      }
    }
    EXPECT_EQ(run.integers("Visible"), visible);
  });
}

// Floods each region from its first pixel, with that pixel's number.
Ints flood_regions(const Ints& image, std::int64_t columns) {
  const std::int64_t pixels = std::ssize(image);
  Ints labels(pixels);
  for (std::int64_t first = 0; first < pixels; ++first) {
    for (Ints waiting{first}; !waiting.empty();) {
      const std::int64_t at = waiting.back();
      waiting.pop_back();
      if (at < 0 || at >= pixels || labels[at] != 0 || image[at] == 0 || image[at] != image[first]) continue;
      labels[at] = first + 1;
      waiting.insert(waiting.end(), {at - columns, at + columns});
      if (at % columns > 0) waiting.push_back(at - 1);
      if (at % columns < columns - 1) waiting.push_back(at + 1);
    }
  }
  return labels;
}

Data matrix(std::int64_t rows, std::int64_t columns, const Ints& cells) {
  Data data = Data::integers(cells);
  data.bounds = {{0, rows}, {0, columns}};
  return data;
}

TEST(Pictures, LabelComponents) {
  const auto check = [](const Outcome& run) {
    EXPECT_EQ(run.integers("Label"), flood_regions(run.input("Image"), run.output("Label").bounds[1].length));
  };
  at_awkward_sizes("label-components", check, 37);
  Options snake;
  snake.values["Image"] = matrix(3, 7, {1, 0, 1, 1, 1, 0, 1, 1, 0, 1, 2, 1, 0, 1, 1, 1, 1, 2, 1, 1, 1});
  check(succeed("label-components", snake));
}

// Concurrent access

TEST(ConcurrentAccess, Or) {
  at_awkward_sizes("or", [](const Outcome& run) {
    const Ints flags = run.input("A");
    EXPECT_EQ(run.integer("result"), std::count(flags.begin(), flags.end(), 1) > 0);
  });
}

TEST(ConcurrentAccess, Maximum) {
  for (const char* name : {"max-all-pairs", "max-loglog"}) {
    at_awkward_sizes(name, [](const Outcome& run) {
      const Ints keys = sorted(run.input("A"));
      EXPECT_EQ(run.printed("largest"), Strings{keys.empty() ? "-inf" : std::to_string(keys.back())});
    });
    EXPECT_EQ(succeed(name, given({{"A", {-9, -4, -7, -4, -3}}})).integer("largest"), -3);
  }
}

TEST(ConcurrentAccess, MatrixProduct) {
  const auto check = [](const Outcome& run) {
    const Ints a = run.input("A"), b = run.input("B");
    const std::vector<Bounds>& shape = run.options.values.at("B").bounds;
    const std::int64_t inner = shape[0].length, columns = shape[1].length;
    Ints product(run.options.values.at("A").bounds[0].length * columns);
    for (std::int64_t at = 0; at < std::ssize(product); ++at) {
      for (std::int64_t k = 0; k < inner; ++k)
        product[at] += a[at / columns * inner + k] * b[k * columns + at % columns];
    }
    EXPECT_EQ(run.integers("C"), product);
  };
  at_awkward_sizes("matrix-product", check, 17);
  check(succeed("matrix-product",
                {.values = {{"A", matrix(1, 3, {1, -2, 3})}, {"B", matrix(3, 2, {1, 2, 3, 4, 5, 6})}}}));
  check(succeed("matrix-product", {.values = {{"A", matrix(2, 0, {})}, {"B", matrix(0, 3, {})}}}));
}

}  // namespace
}  // namespace pram::test
