#include "simulator/inputs/data/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <version>

#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

bool holds_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](auto word) { return same_letters(text, word); });
}

// What programs write for a missing value.
bool is_missing_mark(std::string_view text) {
  return is_any_of(text, {"nan", "-nan", "n/a", "na", "<na>", "null", "none", "absent", "missing", "\"\"",
                          "-", "--", "?", "#n/a", "#name?"}) ||
         (text.starts_with('#') && (text.ends_with('!') || text.starts_with("###")));
}

// `fits` is false for a real that is too large, or so small that it would become 0.
struct Real {
  double value = 0;
  bool is_well_formed = false, fits = false;
};

Real parse_real(std::string_view text) {
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return {value, !text.empty() && end == text.data() + text.size() && std::isfinite(value),
          error == std::errc{}};
#else  // as under emscripten
  const std::string copy(text);
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(copy.c_str(), &end);
  return {value, !text.empty() && holds_only(text, "0123456789.eE+-") && *end == '\0',
          errno == 0 || (value != 0 && std::isfinite(value))};
#endif
}

std::optional<Number> parse_word(std::string_view text) {
  if (same_letters(text, "nil")) return Number{-1};
  if (is_any_of(text, {"true", "np.True_"})) return Number{1};
  if (is_any_of(text, {"false", "np.False_"})) return Number{0};
  const bool negative = text.starts_with('-');
  if (!is_any_of(text.substr(negative), {"inf", "infinity", "∞"})) return std::nullopt;
  return Number::of_real(negative ? -HUGE_VAL : HUGE_VAL);
}

// Signs as a word processor or a PDF writes them.
std::optional<Number> parse_with_odd_sign(std::string_view text) {
  for (const std::string_view sign : {"+", "−", "–"}) {
    if (!text.starts_with(sign)) continue;
    const std::string_view rest = text.substr(sign.size());
    if (rest.empty() || !(is_digit(rest[0]) || rest[0] == '.' || is_any_of(rest, {"inf", "∞"}))) break;
    return parse_number(sign == "+" ? std::string(rest) : std::string("-").append(rest));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Number> parse_number(std::string_view text) {
  std::int64_t integer = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), integer);
  const std::string_view rest = text.substr(end - text.data());
  if (rest.empty()) return error == std::errc{} ? std::optional(Number{integer}) : std::nullopt;
  // A real would round 9007199254740993.0.
  const bool is_long = error == std::errc{} && (integer > (1LL << 53) || integer < -(1LL << 53));
  if (is_long && rest[0] == '.' && holds_only(rest.substr(1), "0")) return Number{integer};
  if (const Real real = parse_real(text); real.is_well_formed && real.fits) {
    // As in a program, 1e9 is an integer.
    const bool is_integer =
        rest[0] != '.' && holds_only(rest, "0123456789eE+") && std::abs(real.value) < 0x1p53;
    return is_integer ? Number{static_cast<Word>(real.value)} : Number::of_real(real.value);
  }
  const std::optional<Number> word = parse_word(text);
  return word ? word : parse_with_odd_sign(text);
}

std::optional<Number> parse_number(std::string_view text, Decimal decimal) {
  if (decimal == Decimal::unsaid) return parse_number(text);
  const char mark = decimal == Decimal::comma ? ',' : '.', group = mark == ',' ? '.' : ',';
  std::string whole(text.substr(0, text.find(mark)));
  const std::string_view fraction = text.substr(whole.size());
  if (whole.find(group) != std::string::npos && !groups_thousands(whole, group)) return std::nullopt;
  std::erase(whole, group);
  return parse_number(fraction.empty() ? whole : whole.append(".").append(fraction.substr(1)));
}

bool groups_thousands(std::string_view text, char mark) {
  text.remove_prefix(std::min(text.find_first_not_of("+-−"), text.size()));
  if (text.size() < 5 || text.size() % 4 == 0 || text[0] == '0') return false;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if ((text.size() - k) % 4 == 0 ? text[k] != mark : !is_digit(text[k])) return false;
  }
  return true;
}

bool resembles_value(std::string_view field) {
  const std::size_t start = field.find_first_not_of("+-.(~<>=$£€−' ");
  const bool is_full_width = field.starts_with("\xef\xbc");
  return (start < field.size() && is_digit(field[start])) || is_full_width || is_missing_mark(field) ||
         parse_number(field);
}

std::string why_not_a_number(std::string_view text) {
  if (text.empty()) return "a value is missing";
  const std::string shown = in_backticks(text);
  if (text == "..." || text == "…") {
    return shown +
           " stands for values that were left out in printing; save the whole array, as numpy.savetxt does";
  }
  if (is_missing_mark(text)) return shown + " marks a missing value; every cell needs a number";
  if (parse_number(text))
    return shown + " has a point that groups no thousands, and --decimal-comma is given";
  if (parse_real(text.substr(text[0] == '+')).is_well_formed)
    return shown + " is out of the range of a 64-bit " +
           (holds_only(text, "+-0123456789") ? "integer" : "real");
  if (holds_only(text, "-0123456789., '\u00a0\u202f") && is_digit(text.back()) &&
      text.find('-', 1) == std::string_view::npos) {
    return "the marks in " + shown +
           " may be decimal, group thousands or separate values; write 1234.5, or give --decimal-comma for "
           "1.234,5 or --decimal-point for \"1,234.5\"";
  }
  return shown + " is not a number";
}

}  // namespace pram::inputs
