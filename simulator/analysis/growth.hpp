// Growth classes, their spellings and their order.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace pram {

// n^power × (log n)^logs × (log log n)^log_logs. A class that grows faster compares greater.
struct Growth {
  double power = 0;
  int logs = 0, log_logs = 0;

  auto operator<=>(const Growth&) const = default;  // NOLINT(modernize-use-nullptr): it sees a 0 as a pointer
};

// "1", "log log n", "log^2 n", "sqrt n", "n log n", "n sqrt n", "n^2", "n / log n", ...
std::string to_string(const Growth& growth);

// "undecided" if there is no class.
std::string to_string(const std::optional<Growth>& growth);

// Takes those spellings, and the textbooks' too: "O(n lg n)", "log² n", "√n", "n*log(n)", "n^1.5".
// Anything else, such as a sum or a second variable, gives nothing.
std::optional<Growth> parse_growth(std::string_view text);

}  // namespace pram
