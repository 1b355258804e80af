// The first pass: from syntax to the checked tree. It resolves each name, tells arrays from values, puts
// calls before the statements that hold them, and gives each call a procedure of its own. Types and facts are
// left for the later passes. Each function throws Refusal to give up on its statement.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "simulator/language/check/check.hpp"
#include "simulator/language/check/errors.hpp"
#include "simulator/language/check/names.hpp"
#include "simulator/language/check/operators.hpp"
#include "simulator/language/check/walk.hpp"
#include "simulator/text/refusal.hpp"
#include "simulator/text/words.hpp"

namespace pram::checked {

// A procedure with the ranks of its arguments, and the functions among them.
using Usage = std::pair<const Definition*, std::string>;

// The routines that can call one another.
using Recursion = std::map<Usage, Procedure*>;

// What a program shows too late: after a place that had to assume one value, and not an array.
struct Hindsight {
  std::set<std::string> array_outputs;
  std::map<Usage, std::size_t> result_ranks;
  bool was_wrong = false;
};

// The top level, or a procedure, while its body is being resolved.
struct Activation {
  Procedure* procedure = nullptr;
  Usage usage;
  int file = 0, level = 0;
  std::shared_ptr<Recursion> recursion;
  Names names;
  std::map<const ast::Expr*, Variable*> call_results;  // null where it is doubtful
  bool knows_result_rank = false;
  bool has_returned = false;  // on every path to here

  const Definition* definition() const { return usage.first; }
};

struct OpenFn {
  const ast::Fn* fn = nullptr;
  int file = 0;
  std::vector<Variable*> parameters;
  const OpenFn* outer = nullptr;
};

struct OpenParfor {
  Parfor* parfor = nullptr;
  int outer_level = 0;
  std::map<const Variable*, std::size_t> positions;  // in Parfor::outer
};

struct Resolver {
  const Modules& modules;
  const Signature& signature;
  const RunOperator* op;  // null while the uncalled procedures are checked, for no run in particular
  Program& program;
  Errors& errors;
  Hindsight& hindsight;

  Activation top{&program.top};
  Activation* activation = &top;
  Scope* scope = &program.top.scope;
  Block* out = &program.top.scope.body;  // where statements go
  const OpenFn* fn = nullptr;
  std::vector<OpenParfor*> parfors;         // of the current routine, or of the top level
  std::map<const ast::Expr*, Expr> walked;  // the slices of the current assignment, each with its cell
  std::set<const Definition*> resolved;
  std::vector<const Variable*>* used_by_spawn = nullptr;
  int level = 0;
  bool is_in_routine = false, is_in_processors = false, is_in_arm = false;
  std::size_t spawns = 0;         // so far, in the current scope
  std::size_t routine_calls = 0;  // so far
  int depth = 0;
  std::int64_t parts = 0;

  Names& names() const { return activation->names; }
  int file() const { return fn != nullptr ? fn->file : activation->file; }
  template <class Action>
  void add(Span span, Action action) {
    out->push_back({span, std::move(action)});
  }
};

// header.cpp
void resolve_program(Resolver& resolver);

// lookup.cpp
Override<int> descend(Resolver& resolver, Span span);
Name* find_name(const Resolver& resolver, const std::string& text);
Name* find_assignable(const Resolver& resolver, const std::string& text);
std::optional<Function> find_function(const Resolver& resolver, const std::string& text);
const Definition* find_procedure(const Resolver& resolver, const ast::Expr& call);
// A doubtful name may be one that hides the program's own.
bool may_be_function(const Resolver& resolver, const std::string& text);
Variable& new_variable(Resolver& resolver, const std::string& name, Span span, std::size_t rank = 0);
Name& declare(Resolver& resolver, const std::string& text, Span span, std::size_t rank = 0);
Expr refer_to(Resolver& resolver, Variable& variable, Span span, bool is_assigned = false);
Expr refer_to(Resolver& resolver, const Name& name, Span span, bool is_assigned = false);

// hints.cpp
[[noreturn]] void refuse_unknown(const Resolver& resolver, const ast::Expr& expr);

// expressions.cpp
Expr resolve_value(Resolver& resolver, const ast::Expr& expr);
Expr resolve_value_or_array(Resolver& resolver, const ast::Expr& expr);
Expr resolve_index(Resolver& resolver, const ast::Expr& expr);
bool names_array(const Resolver& resolver, const ast::Expr& expr);

// functions.cpp
Expr resolve_function_call(Resolver& resolver, const ast::Expr& call);
Expr apply_operator(Resolver& resolver, std::vector<Expr> operands, Span span);
Expr resolve_identity(Resolver& resolver, Span span);
void resolve_uncalled_fn(Resolver& resolver, const Definition& definition);

// bounds.cpp
Expr resolve_range(Resolver& resolver, const ast::Expr& range, bool may_omit_ends = false);
std::vector<Expr> resolve_dimensions(Resolver& resolver, const ast::Declaration& declaration);
using DeclareSize = std::function<Variable*(const ast::Expr& name)>;
Fit resolve_fit(Resolver& resolver, const ast::Declaration& declaration, std::size_t dimension,
                const DeclareSize& declare_size);

// assignments.cpp
void resolve_assignment(Resolver& resolver, const ast::Stmt& stmt);
void resolve_swap(Resolver& resolver, const ast::Stmt& stmt);
void resolve_new_arrays(Resolver& resolver, const ast::Stmt& stmt);
Expr resolve_targets(Resolver& resolver, const ast::Stmt& stmt);
Expr name_array(Resolver& resolver, const ast::Expr& target, std::size_t rank, bool is_let);
void doubt_targets(Resolver& resolver, const ast::Stmt& stmt);

// statements.cpp
// Reports what `part` refuses, so that the rest is checked too. Returns whether all went well.
bool attempt(Resolver& resolver, const std::function<void()>& part);
void resolve_block(Resolver& resolver, const ast::Block& statements, Block& out);
void resolve_scope(Resolver& resolver, Scope& scope, const std::function<void()>& body);
// `body` declares the indices.
void add_parfor(Resolver& resolver, Span span, Parfor parfor, const std::function<void(Parfor&)>& body);
void require_may_start(const Resolver& resolver, Span span);

// calls.cpp
void run_calls(Resolver& resolver, const ast::Expr& expr, bool may_be_skipped = false);
void run_calls(Resolver& resolver, const std::vector<ast::Expr>& exprs);
void resolve_call(Resolver& resolver, const ast::Expr& expr, bool is_wanted);
void resolve_spawn(Resolver& resolver, const ast::Stmt& stmt);
void resolve_return(Resolver& resolver, const ast::Stmt& stmt);
void resolve_uncalled_procedure(Resolver& resolver, const Definition& definition);

}  // namespace pram::checked
