#include "simulator/text/characters.hpp"

#include <array>

namespace pram {
namespace {

std::size_t character_width(char32_t c) {
  if (is_invisible(c) || between(c, 0x300, 0x36F)) return 0;
  const bool wide = between(c, 0x2E80, 0xD7A3) || between(c, 0xFF01, 0xFF60) || between(c, 0x1F300, 0x1FAFF);
  return wide ? 2 : 1;
}

}  // namespace

Character character_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return {};
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead, 1};
  constexpr Character kStray{0xFFFD, 1, false};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || at + size > text.size()) return kStray;
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t k = 1; k < size; ++k) {
    const auto byte = static_cast<unsigned char>(text[at + k]);
    if ((byte & 0xC0) != 0x80) return kStray;
    code = code << 6 | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  if (code < kLeast[size] || code > 0x10FFFF || between(code, 0xD800, 0xDFFF)) return kStray;
  return {code, size};
}

std::size_t stray_byte(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    if (!c.valid) return at;
    at += c.size;
  }
  return std::string_view::npos;
}

std::string without_stray_bytes(std::string_view text) {
  std::string clean;
  for (std::size_t at = 0; (at = stray_byte(text)) != std::string_view::npos; text.remove_prefix(at + 1))
    clean.append(text.substr(0, at)).append("?");
  return clean.append(text);
}

bool is_invisible(char32_t c) {
  return c == '\f' || c == 0xAD || c == 0xFEFF || between(c, 0x200B, 0x200F) || between(c, 0x2060, 0x2064) ||
         between(c, 0xFE00, 0xFE0F);
}

bool is_control(char32_t c) {
  return c < 0x20 || between(c, 0x7F, 0x9F) || between(c, 0x2028, 0x202E) || between(c, 0x2066, 0x2069);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  bool in_colour_code = false;
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    if (c.code == '\x1b') in_colour_code = true;
    if (!in_colour_code) width += character_width(c.code);
    if (c.code == 'm') in_colour_code = false;
    at += c.size;
  }
  return width;
}

std::size_t column_in_line(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  std::size_t column = 1;
  for (std::size_t k = before.find_last_of("\r\n") + 1; k < before.size();) {
    const Character c = character_at(before, k);
    if (c.code != 0xFEFF) ++column;
    k += c.size;
  }
  return column;
}

}  // namespace pram
