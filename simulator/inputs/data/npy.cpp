// The .npy format: a magic string, a version, the length of a header, a Python dictionary, and packed cells.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "simulator/inputs/data/formats.hpp"
#include "simulator/inputs/data/text.hpp"
#include "simulator/inputs/option_text.hpp"

namespace pram::inputs {
namespace {

struct Layout {
  char kind = 0;  // b, i, u or f
  std::size_t size = 0;
  bool big_endian = false, by_columns = false;
  std::vector<Bounds> bounds;
  std::string_view cells;
};

[[noreturn]] void refuse_damage() { throw std::invalid_argument("this .npy file is damaged or cut short"); }

std::uint64_t unsigned_value(std::string_view bytes, bool big_endian) {
  std::uint64_t value = 0;
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? k : bytes.size() - 1 - k]);
  }
  return value;
}

// The text between `open` and `close` that follows the key.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t begin = header.find(open, header.find(':', header.find(key)));
  const std::size_t end = begin == std::string_view::npos ? begin : header.find(close, begin + 1);
  if (end == std::string_view::npos) refuse_damage();
  return header.substr(begin + 1, end - begin - 1);
}

void read_cell_type(std::string_view name, Layout& layout) {
  constexpr std::string_view kKnown = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f4 f8";
  if (name.size() != 3 || kKnown.find(name.substr(1)) % 3 != 0 ||
      kKnown.find(name.substr(1)) > kKnown.size()) {
    throw std::invalid_argument(
        fmt::format("its cells have the type {}; save integers, float32 or float64", in_backticks(name)));
  }
  layout.big_endian = name[0] == '>';
  layout.kind = name[1];
  layout.size = name[2] - '0';
}

Layout read_layout(std::string_view bytes) {
  if (bytes.size() < 12) refuse_damage();
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  const std::uint64_t length = unsigned_value(bytes.substr(8, start - 8), false);
  if (length > bytes.size() - start) refuse_damage();
  const std::string_view header = bytes.substr(start, length);
  Layout layout{.cells = bytes.substr(start + length)};
  if (header.find('[') != std::string_view::npos) {
    throw std::invalid_argument(
        "it is a structured array, of records with named fields; save one field, as in numpy.save(FILE, "
        "table['score'])");
  }
  read_cell_type(entry(header, "descr", '\'', '\''), layout);
  layout.by_columns = trim(entry(header, "fortran_order", ' ', ',')) == "True";
  std::uint64_t size = layout.size;
  for (const std::string& part : split(std::string(entry(header, "shape", '(', ')')), ',')) {
    if (trim(part).empty()) continue;
    layout.bounds.push_back({0, parse_count(part)});
    if (__builtin_mul_overflow(size, layout.bounds.back().length, &size)) refuse_damage();
  }
  if (size != layout.cells.size()) refuse_damage();
  return layout;
}

double real_value(std::uint64_t bits, std::size_t size) {
  if (size == 8) return Number{static_cast<Word>(bits), true}.real();
  const auto narrow = static_cast<std::uint32_t>(bits);
  float value = 0;
  std::memcpy(&value, &narrow, sizeof value);
  return value;
}

Number cell(const Layout& layout, std::size_t index) {
  const std::uint64_t bits =
      unsigned_value(layout.cells.substr(index * layout.size, layout.size), layout.big_endian);
  const std::size_t spare = 64 - 8 * layout.size;
  if (layout.kind == 'i') return {static_cast<Word>(bits << spare) >> spare};
  if (layout.kind != 'f') {
    if (bits <= INT64_MAX) return {static_cast<Word>(bits)};
    throw std::invalid_argument(fmt::format("cell {}: {}", index, why_not_a_number(std::to_string(bits))));
  }
  const double real = real_value(bits, layout.size);
  if (std::isnan(real))
    throw std::invalid_argument(fmt::format("cell {}: {}", index, why_not_a_number("NaN")));
  return Number::of_real(real);
}

// The columns [first, last) that are wanted, and the shape that they make.
std::pair<std::int64_t, std::int64_t> choose_columns(const Layout& layout, const Expected& expected,
                                                     const std::string& column, Cells& cells) {
  const auto rank = static_cast<int>(layout.bounds.size());
  const std::int64_t columns = rank == 2 ? layout.bounds[1].length : 1;
  cells.bounds = layout.bounds;
  if (rank == expected.rank && rank <= 2 && column.empty()) return {0, columns};
  if (rank != 2 || expected.rank != 1) {
    throw std::invalid_argument(fmt::format("its array has {} dimensions, and the input has {}{}", rank,
                                            expected.rank,
                                            column.empty() ? "" : "; no column can be picked"));
  }
  cells.bounds.pop_back();
  if (column == "all") {
    cells.bounds[0].length *= columns;
  } else if (!column.empty() && parse_count(column, 1) <= columns) {
    return {parse_count(column) - 1, parse_count(column)};
  } else if (column.empty() && columns == expected.width) {
    cells.shape = flat_shape(columns);
  } else {
    throw std::invalid_argument(
        fmt::format("it has {} columns; pick one, as in @FILE:1, or take @FILE:all", columns));
  }
  return {0, columns};
}

}  // namespace

Cells read_npy(std::string_view bytes, const Expected& expected, const std::string& column) {
  const Layout layout = read_layout(bytes);
  Cells cells;
  const auto [first, last] = choose_columns(layout, expected, column, cells);
  if (layout.cells.empty()) return cells;
  const std::int64_t rows = layout.bounds.empty() ? 1 : layout.bounds[0].length;
  const std::int64_t columns = layout.bounds.size() == 2 ? layout.bounds[1].length : 1;
  for (std::int64_t r = 0; r < rows; ++r) {
    for (std::int64_t c = first; c < last; ++c)
      cells.add(cell(layout, layout.by_columns ? c * rows + r : r * columns + c));
  }
  return cells;
}

}  // namespace pram::inputs
