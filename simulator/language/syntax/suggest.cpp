#include "simulator/language/syntax/suggest.hpp"

#include <algorithm>
#include <numeric>

#include "simulator/language/syntax/characters.hpp"

namespace pram {
namespace {

// The insertions, deletions, replacements and swaps of neighbours that turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row[b.size()];
}

}  // namespace

// Letter case is free, and one edit is allowed for every three letters.
std::optional<std::string> closest_name(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongest = 64;  // the distance takes quadratic time
  if (name.size() > kLongest) return std::nullopt;
  const std::string wanted = syntax::lower_case(name);
  std::optional<std::string> best;
  std::size_t least = kLongest;
  for (const std::string& candidate : candidates) {
    if (candidate == name || candidate.size() > 2 * name.size() + 1) continue;
    const std::size_t distance = edit_distance(wanted, syntax::lower_case(candidate));
    if (distance >= least || distance > std::max(name.size(), candidate.size()) / 3) continue;
    best = candidate;
    least = distance;
  }
  return best;
}

std::string suggestion(const std::string& name, const std::vector<std::string>& candidates,
                       std::string otherwise) {
  const std::optional<std::string> closest = closest_name(name, candidates);
  return closest ? "did you mean `" + *closest + "`?" : std::move(otherwise);
}

}  // namespace pram
