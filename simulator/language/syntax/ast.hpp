// A program as it was written, with the textbooks' spellings folded into one. No name is resolved here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pram/diagnostic.hpp"
#include "pram/simulator.hpp"

namespace pram::ast {

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  div,
  mod,
  power,
  combine,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
  logical_not,
  negate,
  floor,
  ceil,
};

struct Expr {
  enum class Kind : std::uint8_t {
    omitted,  // a part of a range that was left out
    integer,  // `1e9` too
    real,
    text,  // only in `print` and in a phase's name; `name` holds it
    name,  // true, false, nil, inf (for ∞) and identity too: a program's own names hide them
    tuple,
    unary,        // operators[0] operands[0]; ⌊x⌋ and ⌈x⌉ too
    binary,       // operands[0] operators[0] operands[1]
    comparison,   // a chain: operands[k] operators[k] operands[k + 1]
    conditional,  // if operands[0] then operands[1] else operands[2]
    call,         // name(operands); `lg n` and `log n` too
    index,        // name[operands]; an operand may be a range
    range,        // operands: first, last, stride, each possibly omitted. `a downto b` sets `downward`.
  };
  Kind kind = Kind::omitted;
  Span span;
  std::string name;
  std::int64_t integer = 0;
  double real = 0;
  bool downward = false;  // the stride, 1 if omitted, is subtracted
  std::vector<Operator> operators;
  std::vector<Expr> operands;
  int height = 1;  // of the tree from here down, which limits.hpp bounds
};

// `A`, `A[n]` or `A[1..n, m]`. A dimension is a range with no stride, or else a length.
struct Declaration {
  std::string name;
  Span span;
  std::vector<Expr> dimensions;
};

// `i in a..b by s`, or `p in processors`.
struct Loop {
  std::string name;
  Span span;
  Expr range;  // of kind `range`, with its first and last; omitted for `processors`
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  enum class Kind : std::uint8_t {
    assign,  // targets := values. A target is a name, an index or a tuple of targets. `let` sets is_let.
    call,    // values[0]
    spawn,   // [targets :=] spawn values[0]
    sync,
    if_,      // values[0], body, otherwise; `elif` is an `otherwise` that holds one `if`
    while_,   // values[0], body
    for_,     // loops[0], body. The parser nests `for i in .., j in ..`.
    parfor,   // loops, body
    array,    // arrays; `let T[1..n]` too
    return_,  // values: none or one. `return a, b` gives a tuple.
    swap,     // values: two expressions, normally array names
    phase,    // values: the name's pieces, text and the expressions between braces; body
    assert_,  // values[0], and an optional text in values[1]
    print,    // values
  };
  Kind kind = Kind::sync;
  Span span;  // for a statement with a body, its header alone
  bool is_let = false;
  std::vector<Expr> targets, values;
  std::vector<Loop> loops;
  std::vector<Declaration> arrays;
  Block body, otherwise;
};

struct Proc {
  std::string name;
  Span span;  // the name
  std::vector<Declaration> parameters;
  Block body;
};

struct Fn {
  std::string name;
  Span span;                     // the name
  std::vector<Expr> parameters;  // names, and tuples of parameters
  Expr body;
};

// `input A[n], key` gives one of these for each name. They keep the order in which they were written.
struct HeaderItem {
  enum class Kind : std::uint8_t { input, output, param };
  Kind kind = Kind::input;
  Declaration declaration;
  Expr value;  // of a param; omitted if it has no default
};

struct Use {
  std::string name;  // may hold hyphens, as in `use three-phase`
  Span span;
};

struct Module {
  std::optional<Model> model;
  std::optional<bool> garbage;
  std::vector<HeaderItem> header;
  std::vector<Use> uses;
  std::vector<Note> notes;
  std::vector<Proc> procs;
  std::vector<Fn> fns;
  Block body;
};

}  // namespace pram::ast
