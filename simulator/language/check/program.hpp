// The checked program: a typed tree in which every name is resolved and every rule of the language has been
// applied. Parameters and sizes are still symbols. It refers to no syntax, and never changes once it is made.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "pram/diagnostic.hpp"
#include "pram/value.hpp"
#include "simulator/language/syntax/ast.hpp"
#include "simulator/language/syntax/builtins.hpp"

namespace pram::checked {

using ast::Operator;

// Spans with this file lie in no source: they are in the text of an option, such as --op.
constexpr int kNoFile = -1;

struct Variable {
  enum class Role : std::uint8_t {
    local,
    constant,  // a parameter of the header, or a size that an input brings in
    input,
    output,
    fn_parameter,
    result,  // of a call, on its way to the caller
  };
  std::string name;
  Span span;
  std::size_t number = 0;  // its position in Program::variables
  Role role = Role::local;
  std::size_t rank = 0;  // its dimensions, if it names an array
  Type type;             // of its value, or of its array's cells
  int level = 0;         // 0 at the top level, and 1 more in a routine and in each parfor

  bool is_mutable = false;         // else it is only a name for the one value that it is given
  bool may_be_unassigned = false;  // it is used outside the block that first assigns it, and is 0 until then
  bool is_global = false;          // a scalar of the header that a procedure or a fn uses
  bool is_cell = false;            // it lives in shared memory throughout, since spawned calls can reach it

  bool is_in_header() const { return role == Role::input || role == Role::output; }
};

// Whether something is data. In a recursive procedure that depends on the arguments, so a Variant answers it.
using Fact = std::uint32_t;
constexpr Fact kKnown = 0;

struct FnCall;

struct Expr {
  enum class Kind : std::uint8_t {
    omitted,      // a part of a range
    doubtful,     // it depends on something that was refused, so this tree is never run
    number,       //
    text,         // `name`, to be printed
    variable,     // a value, or a whole array
    index,        // variable[operands]: a cell, or with ranges among them a slice
    position,     // the cell of `variable` at the operands, counted from 0 and known to be within it
    range,        // operands: first, last, stride. It counts down if `op` is `subtract`.
    tuple,        //
    unary,        // op operands[0]
    binary,       // operands[0] op operands[1]
    comparison,   // a chain: operands[k] comparisons[k] operands[k + 1]
    conditional,  // if operands[0] then operands[1] else operands[2]
    builtin,      // `op` stands here only for the symbolic operator, with no operands for its identity
    fn,           // fn(operands)
    no_identity,  // fails if it is reached
  };
  Kind kind = Kind::omitted;
  Span span;
  std::vector<Expr> operands;
  Variable* variable = nullptr;
  FnCall* fn = nullptr;
  Operator op = Operator::add;
  Builtin builtin = Builtin::op;
  std::vector<Operator> comparisons;
  Number number;
  std::string name;
  std::size_t rank = 0;  // if it is an array
  Type type;

  // Of a variable.
  Fact is_data = kKnown;    // as it is read, or after it is assigned
  bool is_foreign = false;  // other processors can reach it here, so as data it is a shared cell
};

// A fn is checked anew for each call, with the types of that call's arguments.
struct FnCall {
  std::string name;              // empty for an operator that an option gave
  std::vector<Expr> parameters;  // variables, and tuples of parameters
  Expr body;
};

struct Statement;
using Block = std::vector<Statement>;

// The top level, a procedure's body or a parfor's: it owns variables, and ends with an implied sync.
struct Scope {
  std::vector<Variable*> variables;
  Block body;
  bool spawns = false;
};

enum class Cost : std::uint8_t {
  step,
  header,  // a step if it reads shared memory
  free,    // its reads are not even counted
};

// Evaluates all the values, and then gives each to its target: a variable, a cell, or a tuple of targets.
// A variable that is given an array becomes a name for it.
struct Assign {
  Cost cost = Cost::step;
  std::vector<Expr> targets, values;
};

struct NewArray {
  Variable* variable = nullptr;
  Span span;
  std::vector<Expr> dimensions;  // ranges, or lengths
};

struct Allocate {
  Cost cost = Cost::header;
  std::vector<NewArray> arrays;
};

// Numbers one dimension of a parameter or an input by its declared bounds, and fits them to its length.
struct Fit {
  // One operation of the upper bound, as in 2*n + 1, to be undone on the way in to its new name.
  struct Inverse {
    enum class Kind : std::uint8_t { add, subtract, subtract_from, divide, lg };
    Kind kind;
    Expr operand;
  };
  Variable* array = nullptr;
  std::size_t dimension = 0;
  std::string declaration;         // as it was written
  Variable* first_name = nullptr;  // takes the first index that the array had
  Expr first;                      // if omitted, the array keeps its own
  bool is_length = false;          // the upper bound counts cells, as in A[n]
  std::vector<Inverse> inverses;
  Variable* size = nullptr;  // the new name, if there is one
  Expr upper;                // else the bound to be checked, unless it is omitted
};

// The slices of one assignment.
struct RequireEqualLengths {
  std::vector<Expr> arrays;
};

struct If {
  struct Arm {
    Block body;
    bool opens_with_test = false;  // which it takes while the other arms wait
    bool spawns = false;
    bool is_elif = false;  // an `else` that holds only an `if`
  };
  Expr test;
  Arm then, otherwise;
  bool has_routine_calls = false;
};

struct While {
  Block calls;  // those of the test
  Expr test;
  Block body;
  bool is_stuck = false;  // nothing in it changes what its test reads, or leaves it
};

struct For {
  Variable* index = nullptr;
  Expr range;
  Block body;
  bool may_idle = false;  // a turn can pass with no step, and then costs one
};

struct Parfor {
  // The header evaluates it, for an axis of this parfor or of one nested in it.
  struct Range {
    Variable* name = nullptr;
    Expr range;
  };
  struct Axis {
    Variable* index = nullptr;
    Variable* range = nullptr;  // null for `processors`; for a position, the slice that is walked along
  };
  // A variable of the starting processor's that the body uses.
  struct Outer {
    Variable* variable = nullptr;
    std::optional<Span> assignment;  // the first in the body
    Fact is_data = kKnown;           // then it is a shared cell while the parfor runs
  };
  std::vector<Range> ranges;
  std::vector<Axis> axes;
  std::vector<Outer> outer;
  Scope scope;
};

struct Procedure;

struct Call {
  Span span;
  Procedure* callee = nullptr;
  std::vector<Expr> arguments;  // one for each of the callee's parameters
  std::vector<Fact> are_data;   // likewise
  Variable* result = nullptr;   // if it is wanted
  std::size_t number = 0;       // of a routine's call: its position in Variant::callees
};

// The cells among the targets are chosen in the call's step. Assigning them is a step of the spawned call's.
struct Spawn {
  Call call;
  std::optional<Expr> target;
  std::vector<const Variable*> top_level_names;  // that the call uses, while the top level goes on
};

struct Sync {};

struct Return {
  std::optional<Expr> value;
  bool is_last = false;  // it ends the procedure's text
};

struct Phase {
  std::vector<Expr> name;
  Block body;
};

struct Assert {
  Expr test;
  std::string why;
};

struct Print {
  std::vector<Expr> pieces;
};

struct Statement {
  Span span;
  std::variant<Assign, Allocate, Fit, RequireEqualLengths, If, While, For, Parfor, Call, Spawn, Sync, Return,
               Phase, Assert, Print>
      action;
};

// A procedure as one place calls it, with that place's types. Most run as if they were written out there, so
// that their callers stay in lock step. A recursive or spawned one is a routine, which has a frame of its
// own.
struct Procedure {
  std::string name;
  Span span;
  Span caller;  // the line of the program's own file that led here
  bool is_routine = false, is_primitive = false;
  bool is_result_wanted = false, returns_early = false, may_end_without_result = false;
  bool is_called_back = false;        // by itself, or by a routine that it calls
  bool is_result_doubtful = false;    // no `return` that gives one could be checked
  std::vector<Variable*> parameters;  // those that take a value or an array; a fn is no longer passed
  Variable* result = nullptr;
  Scope scope;
};

// Why a variable is data.
struct Origin {
  enum class Reason : std::uint8_t { assigned, input, assigned_by_parfor };
  Reason reason = Reason::assigned;
  Span span;
};

// A routine, or the top level, for one combination of known and data arguments.
struct Variant {
  const Procedure* procedure = nullptr;
  std::vector<const Origin*> origins;  // by fact; null for what is known
  std::vector<const Variant*> callees;

  bool holds(Fact is_data) const { return origins[is_data] != nullptr; }
  bool is_shared(const Expr& variable) const { return variable.is_foreign && holds(variable.is_data); }
};

// Gives a parameter or a size its value.
struct Constant {
  enum class Source : std::uint8_t {
    option,
    default_,
    missing_parameter,
    missing_input,  // a size of an input that has no value yet
  };
  Variable* variable = nullptr;
  Source source = Source::option;
  Expr value;  // the default
};

// With no dimensions it is a scalar.
struct Input : NewArray {
  bool is_symbolic = false;  // its cells are a0, a1, ..., whatever it is given
};

// In the order in which they depend on one another.
struct HeaderLine {
  Span span;
  std::variant<Constant, Fit, Input, Allocate> action;
};

struct Program {
  std::vector<Diagnostic> errors;  // if there are any, the rest is incomplete
  std::vector<HeaderLine> header;
  Procedure top;
  std::vector<const Variable*> outputs;
  std::deque<Variant> variants;               // the top level's is first
  const Variable* processor_count = nullptr;  // `param P`
  bool spawns = false;
  bool forks = false;  // it spawns, or several processors may call a routine together

  // The tree points into these.
  std::deque<Variable> variables;
  std::deque<FnCall> fn_calls;
  std::deque<Procedure> procedures;
  std::deque<Origin> origins;
};

// + - * / and ^, whose type follows their operands'.
inline bool is_arithmetic(Operator op) {
  return op == Operator::add || op == Operator::subtract || op == Operator::multiply ||
         op == Operator::divide || op == Operator::power;
}

// For std::visit.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// Gives a variable another value until the end of the scope, however that is left.
template <class T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  ~Override() { variable_ = std::move(saved_); }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  T& variable_;
  T saved_;
};

// The blocks inside a statement, without the bodies of the procedures that it calls.
std::vector<Block*> blocks_of(Statement& statement);

// The variables and cells that a target names, from left to right.
template <class Target, class Visit>
void for_each_leaf(Target& target, Visit visit) {
  if (target.kind != Expr::Kind::tuple) return visit(target);
  for (auto& part : target.operands) for_each_leaf(part, visit);
}

}  // namespace pram::checked
