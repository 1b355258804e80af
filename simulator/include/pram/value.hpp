// The values that go into a run and come out of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace pram {

// One number as the machine stores it. Its type says how to read the bits.
using Word = std::int64_t;

// `extended` is an integer that may be infinite; `symbol` belongs to the symbolic operator.
enum class Scalar : std::uint8_t { unknown, integer, extended, real, symbol };

// The one that the other widens to.
constexpr Scalar wider(Scalar a, Scalar b) {
  for (const Scalar scalar : {Scalar::symbol, Scalar::real, Scalar::extended, Scalar::integer}) {
    if (a == scalar || b == scalar) return scalar;
  }
  return Scalar::unknown;
}

// A scalar, or a tuple if it has fields.
struct Type {
  Scalar scalar = Scalar::unknown;
  std::vector<Type> fields;

  bool is_tuple() const { return !fields.empty(); }
  bool is_unknown() const { return !is_tuple() && scalar == Scalar::unknown; }
  std::size_t width() const;           // the number of scalars in it
  std::vector<Scalar> leaves() const;  // those scalars, left to right
  bool operator==(const Type& other) const { return scalar == other.scalar && fields == other.fields; }
};

// The narrowest type that holds both, or nothing if their tuple shapes differ.
std::optional<Type> widest(const Type& a, const Type& b);

// What a cell has gathered under the symbolic operator.
struct Symbol {
  // a[first] ⊕ ... ⊕ a[last], counted from 0; or a number that the program used in place of an operand.
  struct Piece {
    std::int64_t first = 0, last = 0;
    bool is_number = false;  // then `first` is the number
  };
  // The earliest ⊕ behind this value whose operands were not neighbours, in order.
  struct BadJoin {
    std::int64_t step = 0;
    int line = 0;
    Piece left, right;
  };
  std::vector<Piece> pieces;  // none for the identity, one for a well-formed value
  bool truncated = false;     // there were too many pieces to list
  std::optional<BadJoin> bad_join;
};

// A cell of garbage memory that was never written.
struct Garbage {};

// Infinity is a `double` here, whatever the type of its array.
struct Value : std::variant<Garbage, std::int64_t, double, Symbol, std::vector<Value>> {
  using variant::variant;
  template <class T>
  const T* get_if() const {
    return std::get_if<T>(static_cast<const variant*>(this));
  }
};

// As a program would write it: 3, 2.5, inf, (1, 2), a0..a3, and ? for garbage.
std::string to_string(const Value& value);

constexpr std::size_t kMostDimensions = 4;

struct Bounds {
  std::int64_t first = 0, length = 0;
  bool operator==(const Bounds&) const = default;
};

struct SymbolTable;

// A scalar (no bounds) or an array, packed. Cells are in row-major order.
struct Data {
  std::vector<Bounds> bounds;  // the `first` of an input is ignored: the program's header decides it
  Type type;
  std::vector<Word> words;    // all the cells' first fields, then all their second fields, and so on
  std::vector<bool> garbage;  // empty, or one flag for each cell
  std::shared_ptr<const SymbolTable> symbols;

  static Data scalar(const Value& value);
  static Data integers(std::vector<std::int64_t> cells);
  static Data reals(const std::vector<double>& cells);
  // Takes the widest type of the cells. Throws std::invalid_argument, with a message for the user, if tuple
  // shapes differ or an integer would lose digits on becoming real. Set `bounds` afterwards for two
  // dimensions.
  static Data array(const std::vector<Value>& cells);

  std::size_t size() const;  // the number of cells; 1 for a scalar
  Value at(std::size_t cell) const;
};

}  // namespace pram
