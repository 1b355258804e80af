#include "simulator/inputs/generate_text.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>
#include <utility>

namespace pram {
namespace {

bool is_marked(const Header& header, std::string_view key, const std::string& name) {
  for (const Note& note : header.notes) {
    if (note.key != key) continue;
    std::istringstream words(note.text);
    for (std::string word; words >> word;) {
      if (word == name) return true;
    }
  }
  return false;
}

Data parse_bytes(std::string_view typed) {
  std::vector<std::int64_t> cells;
  cells.reserve(typed.size());
  for (const char letter : typed) cells.push_back(static_cast<unsigned char>(letter));
  return Data::integers(std::move(cells));
}

Data parse_digits(const std::string& name, std::string_view typed) {
  constexpr std::string_view separators = ",[] \t\r\n";
  std::vector<std::int64_t> cells;
  cells.reserve(typed.size());
  for (const char letter : typed) {
    if (letter >= '0' && letter <= '9') {
      cells.push_back(letter - '0');
    } else if (separators.find(letter) == std::string_view::npos) {
      throw std::invalid_argument(
          fmt::format("`{}` is a string of the digits 0 to 9, but something else follows its first {} digits",
                      name, cells.size()));
    }
  }
  return Data::integers(std::move(cells));
}

// The characters `offset + cell`, if all of them lie from `lowest` to `highest`.
std::optional<std::string> characters(const Data& data, char offset, char lowest, char highest) {
  if (data.bounds.size() != 1 || data.type.scalar != Scalar::integer) return std::nullopt;
  std::string text;
  for (std::size_t cell = 0; cell < data.words.size(); ++cell) {
    const Word word = data.words[cell];
    const bool is_garbage = !data.garbage.empty() && data.garbage[cell];
    if (is_garbage || word < lowest - offset || word > highest - offset) return std::nullopt;
    text.push_back(static_cast<char>(offset + word));
  }
  return text;
}

}  // namespace

std::optional<Data> parse_text_input(const Header& header, const std::string& name, std::string_view typed) {
  if (is_marked(header, "text", name)) return parse_bytes(typed);
  if (is_marked(header, "digits", name)) return parse_digits(name, typed);
  return std::nullopt;
}

std::optional<std::string> show_as_text(const Header& header, const std::string& name, const Data& data) {
  if (is_marked(header, "text", name)) return characters(data, 0, ' ', '~');
  if (is_marked(header, "digits", name)) return characters(data, '0', '0', '9');
  return std::nullopt;
}

}  // namespace pram
