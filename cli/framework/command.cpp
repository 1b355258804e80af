#include "cli/framework/command.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace pram::cli {
namespace {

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

std::int64_t parse_integer(const std::string& text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string::npos) return parse_digits(text, text);
  const std::int64_t left = parse_digits(text.substr(0, mark), text);
  const std::int64_t exponent = parse_digits(text.substr(mark + 1), text);
  return text[mark] == '^' ? times_power(1, left, exponent, text) : times_power(left, 10, exponent, text);
}

}  // namespace

Command& Command::subcommand(std::string name, std::string about) {
  return subcommands.emplace_back(Command{std::move(name), std::move(about)});
}

void Command::argument(std::string name, std::string help, std::string& target, bool required) {
  parameters.push_back({Parameter::Kind::argument, std::move(name), "", std::move(help), group,
                        [&target](const std::string& text) { target = text; }, required});
}

void Command::arguments(std::string name, std::string help, std::vector<std::string>& target, bool required) {
  parameters.push_back({Parameter::Kind::arguments, std::move(name), "", std::move(help), group,
                        [&target](const std::string& text) { target.push_back(text); }, required});
}

void Command::flag(std::string names, std::string help, bool& target) {
  parameters.push_back({Parameter::Kind::flag, std::move(names), "", std::move(help), group,
                        [&target](const std::string&) { target = true; }});
}

void Command::json_flag(bool& target) { flag("--json", "Print the result as one JSON object", target); }

void Command::option(std::string names, std::string placeholder, std::string help, Setter set) {
  parameters.push_back({Parameter::Kind::option, std::move(names), std::move(placeholder), std::move(help),
                        group, std::move(set)});
}

void Command::option(std::string names, std::string placeholder, std::string help, std::string& target) {
  option(std::move(names), std::move(placeholder), std::move(help),
         [&target](const std::string& text) { target = text; });
}

void Command::count(std::string names, std::string help, std::int64_t& target, std::int64_t least) {
  option(std::move(names), "N", std::move(help),
         [&target, least](const std::string& text) { target = parse_count(text, least); });
}

void Command::count(std::string names, std::string help, std::optional<std::int64_t>& target,
                    std::int64_t least) {
  option(std::move(names), "N", std::move(help),
         [&target, least](const std::string& text) { target = parse_count(text, least); });
}

std::int64_t parse_count(const std::string& text, std::int64_t least) {
  const std::int64_t value = parse_integer(text);
  if (value < least)
    throw std::invalid_argument(fmt::format("{} is too small: the least is {}", text, least));
  return value;
}

std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  for (std::size_t k = 0; k < choices.size(); ++k) {
    if (strcasecmp(text.c_str(), choices[k].c_str()) == 0) return k;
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

}  // namespace pram::cli
