#include "simulator/analysis/staircase.hpp"

#include <algorithm>
#include <cmath>

namespace pram {
namespace {

// Places are values of lg n. The smallest sizes have quirks of their own.
constexpr double kEarliestLastRise = 3, kLastQuirk = 4;

struct Stairs {
  std::vector<double> rises;  // the place just before each
  double flat = 0;            // from the last rise to the largest size
  double slack = 0;           // how well a place is known: the distance between sizes
  bool is_ragged = false;    // the earlier counts are no staircase, and not for a quirk of the smallest sizes
  bool grew_before = false;  // they grew in some other way

  // From the rise before. With `back` 0, that of the last rise.
  double gap(std::size_t back) const {
    const std::size_t at = rises.size() - 1 - back;
    return rises[at] - (at == 0 ? 0 : rises[at - 1]);
  }
};

double place_of(const Measurement& m) { return std::log2(static_cast<double>(m.size)); }

// Walks back from the largest size for as long as each change is either next to nothing or one round.
Stairs find_stairs(const Measurements& rounds) {
  constexpr double kLeastRound = 0.5;
  const auto change = [&](std::size_t k) { return rounds[k].count - rounds[k - 1].count; };
  std::size_t last = rounds.size() - 1;
  while (last > 0 && change(last) < kLeastRound) --last;
  if (last == 0 || place_of(rounds[last - 1]) < kEarliestLastRise) return {};
  Stairs stairs{.flat = place_of(rounds.back()) - place_of(rounds[last - 1])};
  bool has_flat = false;
  for (std::size_t k = rounds.size() - 1; k > 0; --k) {
    const double height = change(k) / change(last), place = place_of(rounds[k - 1]);
    const bool is_flat = std::abs(height)<(k > last ? 0.15 : 0.3), is_rise = height> 0.6 && height < 1.6;
    if (!is_flat && !is_rise && k + 1 >= last) return {};
    if (!is_flat && !is_rise) {
      stairs.is_ragged = place >= kLastQuirk;
      stairs.grew_before = height > 0 && place >= 2;
      break;
    }
    // Alone, a rise from n = 2 to 4 is no sign of a pattern.
    const bool is_quirk = place < 2 && stairs.rises.size() < 2;
    if (is_rise && !is_quirk) stairs.rises.insert(stairs.rises.begin(), place);
    has_flat = has_flat || is_flat;
    stairs.slack = std::max(stairs.slack, place_of(rounds[k]) - place);
  }
  return has_flat ? stairs : Stairs{};
}

bool may_be_log(const Stairs& stairs) {
  double least = stairs.gap(0), most = least;
  for (std::size_t back = 1; back < 3 && back + 1 < stairs.rises.size(); ++back) {
    least = std::min(least, stairs.gap(back));
    most = std::max(most, stairs.gap(back));
  }
  return most - least <= stairs.slack && stairs.flat <= most + stairs.slack;
}

bool may_be_log_log(const Stairs& stairs) {
  const double last = stairs.gap(0), before = stairs.gap(1);
  if (stairs.rises.size() == 2) return 2 * last >= before && stairs.flat <= 3 * last + stairs.slack;
  return last > before + stairs.slack && last >= 1.5 * before && last <= 3.3 * before &&
         stairs.flat <= 2 * last + stairs.slack;
}

// Its next rise is always out of reach, so it mostly looks like a constant that was reached in stages.
bool may_be_log_star(const Stairs& stairs) {
  const bool is_early = stairs.rises.back() < 6;
  return is_early || stairs.gap(0) >= 3 * stairs.gap(1) || stairs.flat > 2 * stairs.gap(0) + stairs.slack;
}

bool is_surely_log_star(const Stairs& stairs) {
  return stairs.rises.size() >= 3 && stairs.gap(0) >= 5 * stairs.gap(1) && stairs.gap(1) > stairs.slack;
}

std::vector<Growth> factors_of(const Stairs& stairs) {
  std::vector<Growth> any = {Growth{}, kLogStar, kLogLog, kLog};
  const bool has_ended = stairs.flat > stairs.rises.back() + stairs.slack;
  if (stairs.is_ragged || stairs.rises.size() == 1) {
    if (has_ended && (stairs.grew_before || stairs.rises.size() > 1)) return {Growth{}, kLogStar};
    return has_ended || stairs.is_ragged ? std::vector<Growth>{} : any;
  }
  if (is_surely_log_star(stairs)) return {kLogStar};
  std::vector<Growth> factors;
  if (may_be_log_star(stairs)) factors = {Growth{}, kLogStar};
  if (may_be_log_log(stairs)) factors.push_back(kLogLog);
  if (may_be_log(stairs)) factors.push_back(kLog);
  // Two rises are no pattern: they may be two thresholds in the program.
  if (stairs.rises.size() == 2 && (may_be_log_log(stairs) || may_be_log(stairs))) return any;
  return factors.empty() ? any : factors;
}

}  // namespace

std::vector<Growth> staircase_classes(const Measurements& rounds, const Growth& step) {
  const Stairs stairs = find_stairs(rounds);
  if (stairs.rises.empty()) return {};
  std::vector<Growth> classes = factors_of(stairs);
  for (Growth& each : classes) each = step * each;
  return classes;
}

}  // namespace pram
