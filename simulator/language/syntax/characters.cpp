#include "simulator/language/syntax/characters.hpp"

#include <array>

namespace pram::syntax {
namespace {

bool between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

struct LookAlikes {
  std::u32string_view signs;
  std::string_view plain;
};

constexpr LookAlikes kLookAlikes[] = {
    {U"−‐‑‒–—﹣－", "-"}, {U"×·⋅∗∙", "*"}, {U"÷∕⁄", "/"}, {U"←⟵≔", ":="}, {U"≠", "!="},  {U"≤⩽≦", "<="},
    {U"≥⩾≧", ">="},       {U"⊕⨁", "⊕"},    {U"…‥", ".."}, {U"ˆ", "^"},    {U"∧", "and"}, {U"∨", "or"},
    {U"¬", "not"},        {U"∈", "in"},    {U"∞", "∞"},   {U"⌊", "⌊"},    {U"⌋", "⌋"},   {U"⌈", "⌈"},
    {U"⌉", "⌉"},          {U"∶", ":"},     {U"≪", "<<"},  {U"≫", ">>"},   {U"∣", "|"},
};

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

bool is_space(char32_t c) {
  return among(c, U" \t\u00A0\u1680\u202F\u205F\u3000") || between(c, 0x2000, 0x200A);
}

bool is_invisible(char32_t c) {
  return among(c, U"\f\u00AD\uFEFF") || between(c, 0x200B, 0x200F) || between(c, 0x2060, 0x2064) ||
         between(c, 0xFE00, 0xFE0F);
}

bool is_control(char32_t c) {
  return c < 0x20 || between(c, 0x7F, 0x9F) || between(c, 0x2028, 0x202E) || between(c, 0x2066, 0x2069);
}

// Whole blocks of Unicode count as letters, which admits every alphabet without a table of each.
bool is_letter(char32_t c) {
  if (c < 0x80) return between(c, 'a', 'z') || between(c, 'A', 'Z') || c == '_';
  return among(c, U"ªµºℎℓ") || (between(c, 0xC0, 0x2AF) && !among(c, U"×÷")) ||
         (between(c, 0x300, 0x1FFF) && !is_space(c)) || between(c, 0x3040, 0xD7FF) ||
         between(c, 0xFB00, 0xFB06) || between(c, 0x1D400, 0x1D7CB);
}

bool is_double_quote(char32_t c) { return among(c, U"\"“”„‟″«»"); }
bool is_single_quote(char32_t c) { return among(c, U"'‘’‚‛′"); }

std::string plain_letters(char32_t c) {
  constexpr std::array kLigatures{"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
  if (between(c, 0xFB00, 0xFB06)) return kLigatures[c - 0xFB00];
  if (c == U'ℎ') return "h";
  if (!between(c, 0x1D400, 0x1D6A3)) return {};
  const char32_t place = (c - 0x1D400) % 52;  // each style has A to Z, then a to z
  return {static_cast<char>(place < 26 ? 'A' + place : 'a' + place - 26)};
}

std::string_view plain_symbol(char32_t c) {
  for (const LookAlikes& row : kLookAlikes) {
    if (among(c, row.signs)) return row.plain;
  }
  return {};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

}  // namespace pram::syntax
