#include "simulator/inputs/data/plain.hpp"

#include <algorithm>

#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

// A shorter line may be one number with its thousands grouped, which the general reader tells apart.
constexpr std::size_t kLongLine = 1024;

// Up to fifteen digits and their power of ten are exact as reals, so one division rounds correctly.
inline std::optional<Number> short_number(const char*& at, const char* last) {
  const bool is_negative = *at == '-';
  const char* const start = at += is_negative;
  std::uint64_t digits = 0, scale = 1;
  for (; at < last && is_digit(*at); ++at) digits = 10 * digits + (*at - '0');
  if (at == start || at - start > 18) return std::nullopt;
  const Word sign = is_negative ? -1 : 1;
  if (at == last || *at != '.') return Number{sign * static_cast<Word>(digits)};
  for (++at; at < last && is_digit(*at); ++at, scale *= 10) digits = 10 * digits + (*at - '0');
  if (at - start > 16) return std::nullopt;
  return Number::of_real(static_cast<double>(sign) * static_cast<double>(digits) /
                         static_cast<double>(scale));
}

}  // namespace

std::size_t add_plain_numbers(std::string_view text, std::string_view separator, Cells& cells) {
  const char *at = text.data(), *const last = at + text.size();
  for (const char* end = at; at < last; at = end += separator.size()) {
    std::optional<Number> number = short_number(end, last);
    if (!number || end == last || *end != separator.front()) {
      end = std::find(end, last, separator.front());
      number = parse_number(std::string_view(at, end - at));
    }
    if (!number || last - end < std::ssize(separator) || end[separator.size() - 1] != separator.back()) break;
    cells.add(*number);
  }
  return at - text.data();
}

std::optional<Cells> read_plain_line(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::size_t end = text.find_first_not_of("+-.0123456789eE");
  if (text.size() < kLongLine || end >= text.size() - 1 ||
      std::string_view(",; \t").find(text[end]) == std::string_view::npos)
    return std::nullopt;
  const std::string_view separator = text.substr(end, text[end + 1] == ' ' ? 2 : 1);
  // Points that may group thousands are for the general reader to weigh.
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    const std::size_t start = text.find_last_of(separator, point) + 1;
    if (groups_thousands(text.substr(start, text.find_first_of(separator, point) - start), '.'))
      return std::nullopt;
  }
  Cells cells;
  cells.reserve(std::count(text.begin(), text.end(), separator.front()) + 1);
  text.remove_prefix(add_plain_numbers(text, separator, cells));
  const std::optional<Number> last = parse_number(text);
  if (!last) return std::nullopt;
  cells.add(*last);
  cells.bounds = {{0, static_cast<std::int64_t>(cells.count())}};
  return cells;
}

}  // namespace pram::inputs
