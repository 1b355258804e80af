#include "simulator/inputs/generate_kinds.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pram {
namespace {

using Cells = std::vector<std::int64_t>;
constexpr std::int64_t kNil = -1;

// SplitMix64. The distributions of <random> differ between standard libraries, and a seed must not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) { state_ = next(); }

  // From 0 to `most`, both included.
  std::uint64_t up_to(std::uint64_t most) {
    const unsigned __int128 drawn = next();
    return static_cast<std::uint64_t>((drawn * most + drawn) >> 64);
  }

 private:
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

std::int64_t number_or(const GenerateRequest& request, std::int64_t otherwise) {
  return request.numbers.empty() ? otherwise : request.numbers[0];
}

Cells uniform(std::size_t count, std::uint64_t seed, std::int64_t low, std::int64_t high) {
  require(count == 0 || low <= high, "its range holds no value");
  const auto first = static_cast<std::uint64_t>(low), width = static_cast<std::uint64_t>(high) - first;
  Dice dice(seed);
  Cells cells(count);
  for (std::int64_t& cell : cells) cell = static_cast<std::int64_t>(first + dice.up_to(width));
  return cells;
}

// With `gap` 0 this is the Fisher-Yates shuffle of 0 .. count - 1. With 1 no cell may stay where it is,
// which gives Sattolo's: a permutation that is a single cycle.
Cells shuffled(std::size_t count, Dice& dice, std::size_t gap = 0) {
  Cells cells(count);
  std::iota(cells.begin(), cells.end(), 0);
  for (std::size_t left = count; left > 1; --left)
    std::swap(cells[left - 1], cells[dice.up_to(left - 1 - gap)]);
  return cells;
}

// Each node hangs from one of the last few before it, in a shuffled order. That makes the trees deep, so a
// program that merely walks up to the root does not look fast.
Cells parents(std::size_t count, std::uint64_t seed, std::size_t extra_roots) {
  constexpr std::size_t kReach = 4;
  Dice dice(seed);
  const Cells order = shuffled(count, dice);
  Cells parent(count, kNil);
  for (std::size_t k = 1; k < count; ++k)
    parent[order[k]] = order[k - 1 - dice.up_to(std::min(k, kReach) - 1)];
  for (std::size_t k = 0; k < extra_roots && count > 0; ++k) parent[dice.up_to(count - 1)] = kNil;
  return parent;
}

Cells degrees(const Cells& parent) {
  Cells degree(parent.size());
  for (const std::int64_t node : parent) {
    if (node != kNil) ++degree[node];
  }
  return degree;
}

Data make_operands(const GenerateRequest& request) {
  if (request.operand_width == 1) return Data::integers(uniform(request.cells, request.seed, 0, 9));
  // A zero in a map or a matrix would wipe out all that came before it, and so hide a wrong scan.
  Data data = Data::integers(uniform(request.cells * request.operand_width, request.seed, 1, 9));
  data.type = Type{Scalar::unknown, std::vector<Type>(request.operand_width, Type{Scalar::integer})};
  if (request.op != "affine" && request.op != "matrix") return data;
  // Exact products must not overflow. The maps x -> ±x + b do not commute either, and are the matrices (±1 b;
  // 0 1).
  for (std::size_t k = 0; k < request.cells; ++k) {
    data.words[k] = data.words[k] % 2 == 0 ? -1 : 1;
    if (request.op == "affine") continue;
    data.words[2 * request.cells + k] = 0;
    data.words[3 * request.cells + k] = 1;
  }
  return data;
}

Data make_range(const GenerateRequest& request) {
  return Data::integers(uniform(request.cells, request.seed, request.numbers[0], request.numbers[1]));
}

Data make_below(const GenerateRequest& request) {
  return Data::integers(
      uniform(request.cells, request.seed, 0, std::max<std::int64_t>(request.numbers[0], 0) - 1));
}

Data make_bits(const GenerateRequest& request) {
  const std::int64_t bits = request.numbers[0];
  require(bits >= 0 && bits <= 63, "a key can have from 0 to 63 bits");
  return Data::integers(uniform(request.cells, request.seed, 0, INT64_MAX >> (63 - bits)));
}

// Few enough large factors leave room in 64 bits for a sum of digits times their products.
Data make_factors(const GenerateRequest& request) {
  constexpr std::int64_t kMostLargeFactors = 16;
  if (request.numbers[0] <= kMostLargeFactors)
    return Data::integers(uniform(request.cells, request.seed, 2, 9));
  Cells signs = uniform(request.cells, request.seed, 0, 1);
  for (std::int64_t& cell : signs) cell = 2 * cell - 1;
  return Data::integers(std::move(signs));
}

Data make_numeral(const GenerateRequest& request) {
  const std::int64_t base = request.numbers[0];
  require(base >= 1, "a base must be 1 or more");
  Cells digits = uniform(request.cells, request.seed, 0, base - 1);
  std::int64_t room = std::int64_t{1} << 60;
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    room /= base;
    if (room == 0) *digit = 0;
  }
  return Data::integers(std::move(digits));
}

// Whole thousandths, since one division rounds in the same way everywhere.
Data make_reals(const GenerateRequest& request) {
  constexpr std::int64_t kScale = 1000, kLargest = 1'000'000'000'000;
  const std::int64_t low = request.numbers[0], high = request.numbers[1];
  require(std::min(low, high) >= -kLargest && std::max(low, high) <= kLargest,
          "its ends must be within 1e12 of 0");
  const Cells thousandths = uniform(request.cells, request.seed, low * kScale, high * kScale);
  std::vector<double> cells(thousandths.begin(), thousandths.end());
  for (double& cell : cells) cell /= kScale;
  return Data::reals(cells);
}

Data make_flags(const GenerateRequest& request) {
  const std::int64_t percent = number_or(request, 50);
  require(percent >= 0 && percent <= 100, "a percentage must be from 0 to 100");
  Cells cells = uniform(request.cells, request.seed, 0, 99);
  for (std::int64_t& cell : cells) cell = cell < percent;
  return Data::integers(std::move(cells));
}

Data make_sorted(const GenerateRequest& request) {
  Cells cells = uniform(request.cells, request.seed, 0, 3);
  std::partial_sum(cells.begin(), cells.end(), cells.begin());
  return Data::integers(std::move(cells));
}

Data make_count(const GenerateRequest& request) {
  const std::int64_t first = number_or(request, 0);
  require(first <= INT64_MAX - static_cast<std::int64_t>(request.cells), "its values would overflow");
  Cells cells(request.cells);
  std::iota(cells.begin(), cells.end(), first);
  return Data::integers(std::move(cells));
}

// Links count from the first index of their own array.
Data indices(Cells cells, const GenerateRequest& request) {
  if (request.first_index != 0) {
    for (std::int64_t& cell : cells) cell = cell == kNil ? kNil : cell + request.first_index;
  }
  return Data::integers(std::move(cells));
}

Data make_permutation(const GenerateRequest& request) {
  Dice dice(request.seed);
  return indices(shuffled(request.cells, dice), request);
}

Data make_list(const GenerateRequest& request) {
  Dice dice(request.seed);
  Cells next = shuffled(request.cells, dice, 1);
  if (!next.empty()) next[dice.up_to(next.size() - 1)] = kNil;
  return indices(std::move(next), request);
}

Data make_tree(const GenerateRequest& request) {
  return indices(parents(request.cells, request.run_seed, 0), request);
}

Data make_forest(const GenerateRequest& request) {
  return indices(parents(request.cells, request.seed, 3), request);
}

Data make_tree_degrees(const GenerateRequest& request) {
  return Data::integers(degrees(parents(request.cells, request.run_seed, 0)));
}

Data make_tree_children(const GenerateRequest& request) {
  const Cells parent = parents(request.cells + 1, request.run_seed, 0);
  Cells end = degrees(parent);
  std::partial_sum(end.begin(), end.end(), end.begin());
  Cells children(request.cells);
  for (std::size_t node = parent.size(); node-- > 0;) {
    if (parent[node] != kNil) children[--end[parent[node]]] = static_cast<std::int64_t>(node);
  }
  return indices(std::move(children), request);
}

Data make_text(const GenerateRequest& request) {
  const std::string letters = request.letters.empty() ? "abcdefghijklmnopqrstuvwxyz    " : request.letters;
  Cells cells = uniform(request.cells, request.seed, 0, static_cast<std::int64_t>(letters.size()) - 1);
  for (std::int64_t& cell : cells) cell = static_cast<unsigned char>(letters[cell]);
  return Data::integers(std::move(cells));
}

// Most pixels copy a neighbour, which makes blobs.
Data make_image(const GenerateRequest& request) {
  constexpr std::int64_t kColours = 3, kCopies = 5;
  const std::size_t row = request.row_length;
  Cells cells = uniform(request.cells, request.seed, 0, kColours + 2 * kCopies - 1);
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::int64_t drawn = cells[at];
    if (drawn >= kColours + kCopies && at >= row) {
      cells[at] = cells[at - row];
    } else {
      cells[at] = drawn >= kColours && at % row > 0 ? cells[at - 1] : drawn % kColours;
    }
  }
  return Data::integers(std::move(cells));
}

}  // namespace

std::span<const GenerateKind> generate_kinds() {
  static constexpr std::array<GenerateKind, 18> kKinds{{
      {"operands", "", 0, 0, false, make_operands},
      {"range", "LOW HIGH", 2, 2, false, make_range},
      {"below", "N", 1, 1, false, make_below},
      {"bits", "B", 1, 1, false, make_bits},
      {"factors", "N", 1, 1, false, make_factors},
      {"numeral", "BASE", 1, 1, false, make_numeral},
      {"reals", "LOW HIGH", 2, 2, false, make_reals},
      {"flags", "[PERCENT]", 0, 1, false, make_flags},
      {"sorted", "", 0, 0, false, make_sorted},
      {"count", "[FIRST]", 0, 1, false, make_count},
      {"permutation", "", 0, 0, false, make_permutation},
      {"list", "", 0, 0, false, make_list},
      {"tree", "", 0, 0, false, make_tree},
      {"forest", "", 0, 0, false, make_forest},
      {"tree-degrees", "", 0, 0, false, make_tree_degrees},
      {"tree-children", "", 0, 0, false, make_tree_children},
      {"text", "[LETTERS]", 0, 0, true, make_text},
      {"image", "", 0, 0, false, make_image},
  }};
  return kKinds;
}

}  // namespace pram
