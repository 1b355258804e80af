#include "simulator/inputs/notation.hpp"

#include <algorithm>

#include "simulator/inputs/option_text.hpp"

namespace pram {

Notation notation_of(const Header& header, const std::string& name) {
  for (const Note& note : header.notes) {
    const std::vector<std::string> names = inputs::split(note.text, ' ');
    if (std::find(names.begin(), names.end(), name) == names.end()) continue;
    if (note.key == "text") return Notation::text;
    if (note.key == "digits") return Notation::digits;
  }
  return Notation::numbers;
}

std::optional<std::string> as_text(const Data& data, Notation notation) {
  if (notation == Notation::numbers || data.bounds.size() != 1 || data.type.scalar != Scalar::integer ||
      std::find(data.garbage.begin(), data.garbage.end(), true) != data.garbage.end()) {
    return std::nullopt;
  }
  const bool is_digits = notation == Notation::digits;
  std::string text;
  for (const Word word : data.words) {
    if (word < (is_digits ? 0 : ' ') || word > (is_digits ? 9 : '~')) return std::nullopt;
    text += static_cast<char>(is_digits ? '0' + word : word);
  }
  return text;
}

std::string note_text(const Header& header, std::string_view key) {
  for (const Note& note : header.notes) {
    if (note.key == key) return note.text;
  }
  return "";
}

}  // namespace pram
