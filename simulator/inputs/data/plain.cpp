#include "simulator/inputs/data/plain.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "eight characters are read as one number");

// A sign, two runs of sixteen digits, a point and a separator can be looked at without a test for the end.
constexpr std::size_t kSlack = 48;
constexpr auto kPowersOfTen = [] {
  std::array<std::uint64_t, 16> powers{1};
  for (std::size_t k = 1; k < powers.size(); ++k) powers[k] = 10 * powers[k - 1];
  return powers;
}();
// A shorter line may be one number with its thousands grouped, which the general reader tells apart.
constexpr std::size_t kLongLine = 1024;

std::uint64_t eight_bytes(const char* at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

struct Digits {
  std::uint64_t value = 0;
  int count = 0;
};

// Up to eight, found and converted without a branch for each.
inline Digits leading_digits(const char* at) {
  std::uint64_t digits = eight_bytes(at) ^ 0x3030303030303030;
  const std::uint64_t others =
      ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;  // bytes above 9
  const int count = others == 0 ? 8 : __builtin_ctzll(others) / 8;
  if (count == 0) return {};
  digits <<= 64 - 8 * count;
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
  return {(digits * 10000 + (digits >> 32)) & 0xffffffff, count};
}

// Up to sixteen, which cannot overflow.
inline Digits leading_number(const char* at) {
  const Digits high = leading_digits(at);
  if (high.count < 8) return high;
  const Digits low = leading_digits(at + 8);
  return {high.value * kPowersOfTen[low.count] + low.value, 8 + low.count};
}

struct Token {
  Number number;
  std::size_t length = 0;  // 0 if there is no number
};

// Up to fifteen digits and their power of ten are exact as reals, so one division rounds correctly.
inline Token short_number(const char* at) {
  const bool is_negative = *at == '-';
  const Digits whole = leading_number(at + is_negative);
  if (whole.count == 0) return {};
  const std::size_t point = is_negative + whole.count;
  const auto integer = static_cast<Word>(whole.value);
  if (at[point] != '.') return {{is_negative ? -integer : integer}, point};
  const Digits fraction = leading_number(at + point + 1);
  if (whole.count + fraction.count > 15) return {};
  const auto scale = static_cast<Word>(kPowersOfTen[fraction.count]);
  const double real =
      static_cast<double>(integer * scale + static_cast<Word>(fraction.value)) / static_cast<double>(scale);
  return {Number::of_real(is_negative ? -real : real), point + 1 + fraction.count};
}

Token any_number(std::string_view text, char end) {
  const std::size_t length = text.find(end);
  if (length == std::string_view::npos) return {};
  const std::optional<Number> number = parse_number(text.substr(0, length));
  return number ? Token{*number, length} : Token{};
}

std::string_view first_separator(std::string_view line) {
  const std::string_view rest = line.substr(std::min(line.find_first_not_of("+-.0123456789eE"), line.size()));
  for (const std::string_view separator : {", ", "; ", ",", ";", " ", "\t"}) {
    if (rest.starts_with(separator)) return separator;
  }
  return "";
}

}  // namespace

std::size_t add_plain_numbers(std::string_view text, std::string_view separator, Cells& cells) {
  const char first = separator.front(), last = separator.back();
  std::size_t at = 0;
  while (at + kSlack < text.size()) {
    Token token = short_number(text.data() + at);
    if (token.length == 0 || text[at + token.length] != first)
      token = any_number(text.substr(at, kSlack - 1), first);
    if (token.length == 0 || text[at + token.length + separator.size() - 1] != last) break;
    cells.add(token.number);
    at += token.length + separator.size();
  }
  return at;
}

std::optional<Cells> read_plain_line(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::string_view separator = first_separator(text);
  if (text.size() < kLongLine || separator.empty()) return std::nullopt;
  Cells cells;
  cells.reserve(count_of(separator.front(), text) + 1);
  text.remove_prefix(add_plain_numbers(text, separator, cells));
  if (text.size() > kSlack) return std::nullopt;
  const std::string padded = std::string(text).append(separator).append(kSlack, '\0');
  if (add_plain_numbers(padded, separator, cells) != text.size() + separator.size()) return std::nullopt;
  cells.bounds = {{0, static_cast<std::int64_t>(cells.count())}};
  return cells;
}

}  // namespace pram::inputs
