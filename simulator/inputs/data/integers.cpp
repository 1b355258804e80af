#include "simulator/inputs/data/integers.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "eight characters are read as one number");

// A sign, sixteen digits and a separator can be looked at without a test for the end of the text.
constexpr std::size_t kSlack = 32;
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
  static constexpr std::array<std::uint64_t, 9> kScale{1,       10,        100,        1000,       10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  const Digits high = leading_digits(at);
  if (high.count < 8) return high;
  const Digits low = leading_digits(at + 8);
  return {high.value * kScale[low.count] + low.value, 8 + low.count};
}

std::string_view first_separator(std::string_view line) {
  const std::string_view rest = line.substr(std::min(line.find_first_not_of("-0123456789"), line.size()));
  for (const std::string_view separator : {", ", "; ", ",", ";", " ", "\t"}) {
    if (rest.starts_with(separator)) return separator;
  }
  return "";
}

}  // namespace

std::size_t add_integers(std::string_view text, std::string_view separator, Cells& cells) {
  const char first = separator.front(), last = separator.back();
  std::size_t at = 0;
  while (at + kSlack < text.size()) {
    const bool is_negative = text[at] == '-';
    const Digits digits = leading_number(text.data() + at + is_negative);
    const std::size_t end = at + is_negative + digits.count;
    if (digits.count == 0 || text[end] != first || text[end + separator.size() - 1] != last) break;
    const auto value = static_cast<Word>(digits.value);
    cells.add({is_negative ? -value : value});
    at = end + separator.size();
  }
  return at;
}

std::optional<Cells> read_line_of_integers(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::string_view separator = first_separator(text);
  if (text.size() < kLongLine || separator.empty()) return std::nullopt;
  Cells cells;
  cells.reserve(count_of(separator.front(), text) + 1);
  text.remove_prefix(add_integers(text, separator, cells));
  if (text.size() > kSlack) return std::nullopt;
  const std::string padded = std::string(text).append(separator).append(kSlack, '\0');
  if (add_integers(padded, separator, cells) != text.size() + separator.size()) return std::nullopt;
  cells.bounds = {{0, static_cast<std::int64_t>(cells.count())}};
  return cells;
}

}  // namespace pram::inputs
