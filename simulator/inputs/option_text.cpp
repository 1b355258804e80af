#include "simulator/inputs/option_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "simulator/inputs/data/number.hpp"
#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

std::vector<std::string> adversary_names() { return {"none", "rate", "leaders", "half"}; }

std::int64_t parse_digits(std::string digits, const std::string& text) {
  std::erase(digits, '_');
  std::int64_t value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value);
  if (error == std::errc::result_out_of_range) throw std::invalid_argument(text + " is too large");
  if (error != std::errc{} || end != last) {
    throw std::invalid_argument(fmt::format("`{}` is not a whole number, such as 4096, 1e6 or 2^20", text));
  }
  return value;
}

std::int64_t times_power(std::int64_t factor, std::int64_t base, std::int64_t exponent,
                         const std::string& text) {
  if (base < 0) throw std::invalid_argument(text + " is negative");
  if (exponent < 0) throw std::invalid_argument(text + " is not a whole number");
  // After 64 turns the product has overflowed, or will never change again.
  for (std::int64_t turn = 0; turn < std::min<std::int64_t>(exponent, 64); ++turn) {
    if (__builtin_mul_overflow(factor, base, &factor)) throw std::invalid_argument(text + " is too large");
  }
  return factor;
}

// 2.5e7 is worked out as 25 × 10^6, so that no digit is rounded.
std::int64_t parse_scientific(std::string digits, std::int64_t exponent, const std::string& text) {
  if (const std::size_t point = digits.find('.'); point != std::string::npos && exponent >= 0) {
    digits.erase(digits.find_last_not_of('0') + 1);
    exponent -= static_cast<std::int64_t>(digits.erase(point, 1).size() - point);
  }
  return times_power(parse_digits(digits, text), 10, exponent, text);
}

std::int64_t parse_integer(const std::string& text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string::npos) return parse_digits(text, text);
  const std::string left = text.substr(0, mark);
  const std::int64_t exponent = parse_digits(text.substr(mark + (text[mark + 1] == '+' ? 2 : 1)), text);
  return text[mark] == '^' ? times_power(1, parse_digits(left, text), exponent, text)
                           : parse_scientific(left, exponent, text);
}

void add_present(const std::string& item, std::vector<std::int64_t>& present) {
  constexpr std::int64_t kMostPresent = 1 << 24;
  const std::size_t mark = std::min(item.find(".."), item.find('-', 1));
  if (mark == std::string::npos) return present.push_back(parse_count(item));
  const std::int64_t first = parse_count(item.substr(0, mark));
  const std::int64_t last = parse_count(item.substr(mark + (item[mark] == '.' ? 2 : 1)));
  if (last < first) throw std::invalid_argument(fmt::format("the range {} is empty", item));
  if (last - first >= kMostPresent - static_cast<std::int64_t>(present.size())) {
    throw std::invalid_argument(fmt::format("it can list at most {} processors", kMostPresent));
  }
  for (std::int64_t k = 0; k <= last - first; ++k) present.push_back(first + k);
}

double parse_chance(const std::string& text) {
  const std::optional<Number> number = parse_number(text);
  if (number && number->real() >= 0 && number->real() <= 1) return number->real();
  throw std::invalid_argument(fmt::format("{} is not a chance from 0 to 1", in_backticks(text)));
}

}  // namespace

std::int64_t parse_count(const std::string& text, std::int64_t least) {
  const std::int64_t value = parse_integer(std::string(trim(text)));
  if (value < least)
    throw std::invalid_argument(fmt::format("{} is too small: the least is {}", text, least));
  return value;
}

std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  for (std::size_t k = 0; k < choices.size(); ++k) {
    if (same_letters(text, choices[k])) return k;
  }
  throw std::invalid_argument(fmt::format("`{}` is not one of {}", text, fmt::join(choices, ", ")));
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::vector<std::string> model_names() {
  std::vector<std::string> names;
  for (int k = 0; k <= static_cast<int>(Model::max); ++k)
    names.emplace_back(to_string(static_cast<Model>(k)));
  return names;
}

Model parse_model_name(const std::string& text) {
  return static_cast<Model>(parse_choice(text, model_names()));
}

std::vector<std::int64_t> parse_present(const std::string& text) {
  if (trim(text).empty()) throw std::invalid_argument("at least one processor must be present");
  std::vector<std::int64_t> present;
  for (const std::string& item : split(text, ',')) add_present(item, present);
  std::sort(present.begin(), present.end());
  present.erase(std::unique(present.begin(), present.end()), present.end());
  return present;
}

std::vector<Failure> parse_failures(const std::string& text) {
  std::vector<Failure> failures;
  for (const std::string& item : split(text, ',')) {
    const std::vector<std::string> parts = split(item, '@');
    if (parts.size() != 2)
      throw std::invalid_argument(in_backticks(item) + " is not PROCESSOR@STEP, such as 4@3");
    failures.push_back({parse_count(parts[0]), parse_count(parts[1])});
    if (failures.back().step == 0) throw std::invalid_argument("steps count from 1, so there is no step 0");
  }
  return failures;
}

Adversary parse_adversary(const std::string& text) {
  constexpr double kUsualChance = 0.05;
  const std::size_t colon = text.find(':');
  const std::size_t kind = parse_choice(text.substr(0, colon), adversary_names());
  return {static_cast<Adversary::Kind>(kind),
          colon == std::string::npos ? kUsualChance : parse_chance(text.substr(colon + 1))};
}

std::vector<std::string> cost_model_names() { return {"pram", "scan", "fork-join"}; }

CostModel parse_cost_model(const std::string& text) {
  return static_cast<CostModel>(parse_choice(text, cost_model_names()));
}

std::string present_text(const std::vector<std::int64_t>& present) {
  return fmt::format("{}", fmt::join(present, ","));
}

std::string failures_text(const std::vector<Failure>& failures) {
  std::string text;
  for (const Failure& failure : failures)
    text += fmt::format("{}{}@{}", text.empty() ? "" : ",", failure.processor, failure.step);
  return text;
}

std::string adversary_text(const Adversary& adversary) {
  const std::string name = adversary_names().at(static_cast<std::size_t>(adversary.kind));
  return adversary.kind == Adversary::Kind::none ? name : fmt::format("{}:{}", name, adversary.rate);
}

std::string cost_model_text(CostModel model) {
  return cost_model_names().at(static_cast<std::size_t>(model));
}

}  // namespace pram::inputs
