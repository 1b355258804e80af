#include "pram/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "simulator/machine/cells.hpp"

namespace pram {
namespace {

void append_leaves(const Type& type, std::vector<Scalar>& leaves) {
  if (!type.is_tuple()) leaves.push_back(type.scalar);
  for (const Type& field : type.fields) append_leaves(field, leaves);
}

std::string to_string(const Symbol& symbol) {
  if (symbol.pieces.empty() && !symbol.truncated) return "identity";
  std::vector<std::string> pieces;
  for (const Symbol::Piece& piece : symbol.pieces) {
    if (piece.is_number) {
      pieces.push_back(std::to_string(piece.first));
    } else {
      pieces.push_back(piece.first == piece.last ? fmt::format("a{}", piece.first)
                                                 : fmt::format("a{}..a{}", piece.first, piece.last));
    }
  }
  if (symbol.truncated) pieces.emplace_back("...");
  return fmt::format("{}", fmt::join(pieces, " ⊕ "));
}

Type type_of(const Value& value) {
  if (const auto* real = value.get_if<double>()) return {std::isinf(*real) ? Scalar::extended : Scalar::real};
  const auto* fields = value.get_if<std::vector<Value>>();
  if (fields == nullptr) return {Scalar::integer};
  Type type;
  for (const Value& field : *fields) type.fields.push_back(type_of(field));
  return type;
}

Word word_of(const Value& value, Scalar scalar) {
  if (const auto* real = value.get_if<double>()) {
    if (scalar == Scalar::real) return machine::as_word(*real + 0.0);
    return *real > 0 ? machine::kInfinity : -machine::kInfinity;
  }
  const auto* integer = value.get_if<std::int64_t>();
  if (integer == nullptr) throw std::invalid_argument(to_string(value) + " is not a number");
  const std::optional<Word> word = machine::widen(*integer, Scalar::integer, scalar);
  if (!word) {
    throw std::invalid_argument(
        fmt::format("{} would lose digits beside the real numbers in its array", *integer));
  }
  return *word;
}

void pack(const Value& value, const Type& type, Word*& word, std::size_t plane) {
  if (const auto* fields = value.get_if<std::vector<Value>>()) {
    for (std::size_t k = 0; k < fields->size(); ++k) pack((*fields)[k], type.fields[k], word, plane);
  } else {
    *word = word_of(value, type.scalar);
    word += plane;
  }
}

}  // namespace

std::size_t Type::width() const {
  std::size_t total = 0;
  for (const Type& field : fields) total += field.width();
  return is_tuple() ? total : 1;
}

std::vector<Scalar> Type::leaves() const {
  std::vector<Scalar> result;
  append_leaves(*this, result);
  return result;
}

std::optional<Type> widest(const Type& a, const Type& b) {
  if (a.is_unknown()) return b;
  if (b.is_unknown()) return a;
  if (a.fields.size() != b.fields.size()) return std::nullopt;
  Type type{wider(a.scalar, b.scalar)};
  for (std::size_t k = 0; k < a.fields.size(); ++k) {
    std::optional<Type> field = widest(a.fields[k], b.fields[k]);
    if (!field) return std::nullopt;
    type.fields.push_back(std::move(*field));
  }
  return type;
}

std::string to_string(const Value& value) {
  if (const auto* integer = value.get_if<std::int64_t>()) return std::to_string(*integer);
  if (const auto* real = value.get_if<double>()) return fmt::format("{}", *real);
  if (const auto* symbol = value.get_if<Symbol>()) return to_string(*symbol);
  const auto* fields = value.get_if<std::vector<Value>>();
  if (fields == nullptr) return "?";
  std::string text;
  for (const Value& field : *fields) text += (text.empty() ? "(" : ", ") + to_string(field);
  return text + ")";
}

Data Data::scalar(const Value& value) {
  Data data = array({value});
  data.bounds.clear();
  return data;
}

Data Data::integers(std::vector<std::int64_t> cells) {
  Data data{{{0, static_cast<std::int64_t>(cells.size())}}, {Scalar::integer}};
  data.words = std::move(cells);
  return data;
}

Data Data::reals(const std::vector<double>& cells) {
  Data data{{{0, static_cast<std::int64_t>(cells.size())}}, {Scalar::real}};
  data.words.reserve(cells.size());
  for (const double cell : cells) data.words.push_back(machine::as_word(cell + 0.0));
  return data;
}

Data Data::array(const std::vector<Value>& cells) {
  Data data{{{0, static_cast<std::int64_t>(cells.size())}}, {}};
  for (const Value& cell : cells) {
    std::optional<Type> type = widest(data.type, type_of(cell));
    if (!type) {
      throw std::invalid_argument(fmt::format("{} and {} differ in shape, so they cannot share an array",
                                              to_string(cells[0]), to_string(cell)));
    }
    data.type = std::move(*type);
  }
  data.words.resize(cells.size() * data.type.width());
  for (std::size_t k = 0; k < cells.size(); ++k) {
    Word* word = &data.words[k];
    pack(cells[k], data.type, word, cells.size());
  }
  return data;
}

std::size_t Data::size() const {
  std::size_t cells = 1;
  for (const Bounds& dimension : bounds) cells *= static_cast<std::size_t>(dimension.length);
  return cells;
}

Value Data::at(std::size_t cell) const {
  if (!garbage.empty() && garbage[cell]) return Garbage{};
  return machine::decode(type, &words[cell], size(), symbols.get());
}

}  // namespace pram
