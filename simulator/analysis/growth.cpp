#include "simulator/analysis/growth.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

namespace pram {
namespace {

std::string power_text(double power) {
  if (power == 0.5) return "sqrt n";
  if (power == 1) return "n";
  if (power == 1.5) return "n sqrt n";
  return fmt::format("n^{:.3g}", power);
}

std::string log_text(int logs) { return logs == 1 ? "log n" : fmt::format("log^{} n", logs); }

std::string log_log_text(int log_logs) {
  return log_logs == 1 ? "log log n" : fmt::format("(log log n)^{}", log_logs);
}

// The factors whose exponents have the given sign.
std::string factors(const Growth& growth, int sign) {
  std::vector<std::string> parts;
  if (growth.power * sign > 0) parts.push_back(power_text(growth.power * sign));
  if (growth.logs * sign > 0) parts.push_back(log_text(growth.logs * sign));
  if (growth.log_logs * sign > 0) parts.push_back(log_log_text(growth.log_logs * sign));
  if (growth.log_stars * sign > 0) parts.emplace_back("log* n");
  return parts.empty() ? "1" : fmt::format("{}", fmt::join(parts, " "));
}

// One spelling for each idea, with no spaces or multiplication signs. The star of log* becomes @.
std::string normalised(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {" ", ""},  {"\t", ""},    {"g*", "g@"},   {"*", ""},   {"·", ""},   {"×", ""},    {"theta", "o"},
      {"Θ", "o"}, {"√", "sqrt"}, {"log2", "lg"}, {"²", "^2"}, {"³", "^3"}, {"lg", "log"}};
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const auto& [from, to] : kSpellings) {
    for (auto at = result.find(from); at != std::string::npos; at = result.find(from, at + to.size())) {
      result.replace(at, from.size(), to);
    }
  }
  return result.starts_with("o(") ? result.substr(1) : result;
}

class GrowthParser {
 public:
  explicit GrowthParser(std::string text) : text_(std::move(text)) {}

  std::optional<Growth> parse() {
    if (text_.size() > 100) return std::nullopt;
    if (is_exponential()) return kExponential;
    const Growth growth = quotient();
    return failed_ || at_ != text_.size() ? std::nullopt : std::optional(growth);
  }

 private:
  // "exponential", or a number above 1 to the power n, with or without brackets around it.
  bool is_exponential() const {
    const bool has_brackets = text_.starts_with('(') && text_.ends_with(')');
    const std::string text = has_brackets ? text_.substr(1, text_.size() - 2) : text_;
    char* rest = nullptr;
    return text == "exponential" || (std::strtod(text.c_str(), &rest) > 1 && std::string_view(rest) == "^n");
  }

  // quotient: product ["/" product]
  Growth quotient() {
    const Growth above = product();
    return take("/") ? above * raised(product(), -1) : above;
  }

  // product: (atom exponent)+
  Growth product() {
    Growth growth;
    do {
      const Growth base = atom();
      growth = growth * raised(base, exponent());
    } while (!failed_ && at_ < text_.size() && text_[at_] != ')' && text_[at_] != '/');
    return growth;
  }

  // atom: "1" | "n" | "(" quotient ")" | "sqrt" atom | "log@" atom | "log" exponent atom
  Growth atom() {
    if (take("1")) return {};
    if (take("n")) return {1};
    if (take("sqrt")) return raised(atom(), 0.5);
    if (take("log@")) return require(atom().power > 0) ? kLogStar : Growth{};
    if (take("log")) {
      const double times = exponent();
      return raised(logarithm(atom()), times);
    }
    if (!require(take("("))) return {};
    const Growth inner = quotient();
    require(take(")"));
    return inner;
  }

  // exponent: ["^" (number | "(" number ["/" number] ")")]
  double exponent() {
    if (!take("^")) return 1;
    if (!take("(")) return number();
    const double above = number(), below = take("/") ? number() : 1;
    return require(take(")") && below > 0) ? above / below : 1;
  }

  double number() {
    const std::size_t end = std::min(text_.find_first_not_of("0123456789.", at_), text_.size());
    const std::string digits = text_.substr(at_, end - at_);
    at_ = end;
    require(!digits.empty());
    return std::strtod(digits.c_str(), nullptr);
  }

  Growth logarithm(const Growth& of) {
    require(of.power > 0 || of.logs > 0);
    return of.power > 0 ? Growth{0, 1, 0} : Growth{0, 0, 1};
  }

  Growth raised(const Growth& base, double by) {
    const double logs = base.logs * by, log_logs = base.log_logs * by;
    const auto is_small_whole = [](double x) { return x == std::floor(x) && std::abs(x) < 100; };
    if (!require(is_small_whole(logs) && is_small_whole(log_logs) && (base.log_stars == 0 || by == 1)))
      return {};
    return {base.power * by, static_cast<int>(logs), static_cast<int>(log_logs), base.log_stars};
  }

  bool take(std::string_view word) {
    const bool found = text_.compare(at_, word.size(), word) == 0;
    if (found) at_ += word.size();
    return found;
  }

  bool require(bool condition) {
    failed_ = failed_ || !condition;
    return condition;
  }

  std::string text_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace

std::string to_string(const Growth& growth) {
  if (growth == kExponential) return "exponential";
  const std::string above = factors(growth, 1), below = factors(growth, -1);
  return below == "1" ? above : above + " / " + below;
}

std::string to_string(const std::optional<Growth>& growth) {
  return growth ? to_string(*growth) : "undecided";
}

std::optional<Growth> parse_growth(std::string_view text) { return GrowthParser(normalised(text)).parse(); }

}  // namespace pram
