// Growth classes, their spellings and their order.
#pragma once

#include <compare>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace pram {

// n^power × (log n)^logs × (log log n)^log_logs × (log* n)^log_stars. A class that grows faster compares
// greater.
struct Growth {
  double power = 0;
  int logs = 0, log_logs = 0, log_stars = 0;

  auto operator<=>(const Growth&) const = default;  // NOLINT(modernize-use-nullptr): it sees a 0 as a pointer
};

inline constexpr Growth kLogStar{0, 0, 0, 1}, kLogLog{0, 0, 1}, kLog{0, 1};
// c^n, for any c above 1.
inline constexpr Growth kExponential{std::numeric_limits<double>::infinity()};

inline Growth operator*(const Growth& a, const Growth& b) {
  return {a.power + b.power, a.logs + b.logs, a.log_logs + b.log_logs, a.log_stars + b.log_stars};
}

// "1", "log* n", "log log n", "log^2 n", "sqrt n", "n log n", "n sqrt n", "n^2", "exponential", ...
std::string to_string(const Growth& growth);

// "undecided" if there is no class.
std::string to_string(const std::optional<Growth>& growth);

// Takes those spellings, and the textbooks' too: "O(n lg n)", "log² n", "√n", "n*log(n)", "n^1.5", "2^n".
// Anything else, such as a sum or a second variable, gives nothing.
std::optional<Growth> parse_growth(std::string_view text);

}  // namespace pram
