#include "simulator/language/syntax/characters.hpp"

#include <array>

namespace pram::syntax {
namespace {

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

bool is_space(char32_t c) {
  return among(c, U" \t\u00A0\u1680\u202F\u205F\u3000") || between(c, 0x2000, 0x200A);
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
