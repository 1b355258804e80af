// The state of the pass, and its functions by file.
#pragma once

#include <map>

#include "simulator/language/emit/cycles.hpp"
#include "simulator/language/emit/emit.hpp"
#include "simulator/language/emit/numbers.hpp"

namespace pram::emit {

using checked::Block;
using checked::Cost;
using checked::Expr;
using checked::Operator;
using checked::Override;
using checked::Variable;

struct Array {
  struct Dimension {
    Ref first, length, stride;  // the stride is in bytes
  };
  Ref base;  // the address of the first cell
  std::vector<Dimension> dimensions;

  // The base comes first.
  std::vector<Ref*> refs() {
    std::vector<Ref*> all{&base};
    for (Dimension& dimension : dimensions)
      all.insert(all.end(), {&dimension.first, &dimension.length, &dimension.stride});
    return all;
  }
};

// A value or an array. A range is held as a term of three fields: its first value, its stride and its count.
using Entity = std::variant<Term, Array>;

struct Range {
  Ref first, stride, count;
  Ref last;  // as it was written, and only until the step ends
};

// Where a variable is.
struct Binding {
  Entity entity;
  std::optional<Ref> cell;  // its address, while it is in shared memory
  int trace_id = -1;
  std::optional<Ref> token;  // if a trace knows it from another frame
};

// The statement whose reads and writes are being numbered.
struct Step {
  Cost cost = Cost::free;
  Span span;
  std::vector<int> shared_reads;  // their sites
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> reads_by_text;
  int shared_writes = 0;
};

// A statement that lanes can leave early by `return`. They meet the others at its end.
struct Enclosure {
  int end = 0;
  bool has_return = false;
};

// The top level, or one call of a procedure.
struct Activation {
  const checked::Procedure* procedure = nullptr;
  int call = machine::Place::kNoCall;
  std::vector<Enclosure> enclosures;
  std::optional<Ref> outermost_phase;
  std::optional<Ref> is_running;  // 0 in the lanes that have returned
};

// A routine whose code is still to come.
struct Routine {
  const checked::Variant* variant = nullptr;
  int layout = 0;
  std::vector<bool> has_token;  // for each parameter
};

// A variable or a cell on the left of `:=`, with what it is to be given.
struct Target {
  const Expr* expr = nullptr;
  Term value;
  std::optional<Ref> address;  // of an array's cell
};

struct Emitter {
  const checked::Program& program;
  const std::vector<Source>& sources;
  const Options& options;
  Goal goal;
  Model model;

  Builder builder;
  Numbers numbers{builder};
  Executable executable;
  std::vector<Binding> bindings{program.variables.size()};
  const checked::Variant* variant = &program.variants.front();
  Activation top{&program.top};
  Activation* activation = &top;
  Step step;
  Cycles cycles;
  std::optional<Ref> spawned;   // the slot that keeps the current scope's spawned calls
  std::optional<Span> fn_call;  // the outermost
  std::map<const checked::Variant*, int> layouts;
  std::vector<Routine> routines;
  bool has_pending_returns = false;  // lanes that have returned are among those that just met
  int statement_line = 0;
  int random_calls = 0, forks = 0;

  Binding& binding(const Variable& variable) { return bindings[variable.number]; }
  machine::Code& code() { return builder.code(); }
  bool runs() const { return goal != Goal::shapes && goal != Goal::check; }
  bool takes_notes() const { return goal == Goal::trace && step.cost == Cost::step; }
  std::string_view text(Span span) const;

  // Says where the instructions that follow come from.
  void at(Span span, Purpose purpose = Purpose::number, std::string subject = {});
  void begin(Cost cost, Span span);
  void end();
};

// emit.cpp
// Nothing can be put before an `elif`, so that has the line of its `if`.
void emit_block(Emitter& emitter, const Block& block, bool is_elif = false);
machine::View view_of(Emitter& emitter, const Entity& entity, const Type& type);
int emit_text(Emitter& emitter, const std::vector<Expr>& pieces, const std::string& separator, Span span);

// header.cpp
void emit_header(Emitter& emitter);

// variables.cpp
void make_room(Emitter& emitter, const checked::Scope& scope, bool is_frame_fresh);
// An array's base comes first.
std::vector<Ref*> refs_of(Entity& entity);
Entity blank(const Variable& variable);
void give(Emitter& emitter, const Variable& variable, const Entity& value);
void hand_over(Emitter& emitter, const Variable& variable, const Entity& value);
Term read_variable(Emitter& emitter, const Expr& expr);
void move_to_cell(Emitter& emitter, const Variable& variable);
void move_from_cell(Emitter& emitter, const Variable& variable, bool has_changed);

// accesses.cpp
Term load(Emitter& emitter, Ref address, const Type& type);
void store(Emitter& emitter, Ref address, const Term& value);
Term read_cell(Emitter& emitter, Ref address, const Expr& expr);
void write_cell(Emitter& emitter, Ref address, const Expr& expr, const Term& value);
Ref new_token(Emitter& emitter, const Variable& variable);
Ref token_of(Emitter& emitter, const Variable& variable);
void note_read(Emitter& emitter, Ref token, Term& value);
void note_write(Emitter& emitter, Ref token, const Term& value);

// expressions.cpp
Term term(Emitter& emitter, const Expr& expr);
Entity entity(Emitter& emitter, const Expr& expr);
Term truth(Emitter& emitter, const Expr& expr);
Term whole(Emitter& emitter, const Expr& expr, Purpose purpose, Rounding rounding = Rounding::exact);
// Fails in every lane that gets here.
void fail(Emitter& emitter, Span span, std::string message);

// arrays.cpp
Array locate(Emitter& emitter, const Expr& expr);
Array kept(Emitter& emitter, Array array);
Range range(Emitter& emitter, const Expr& expr, const Array::Dimension* defaults = nullptr);
Range kept(Emitter& emitter, Range range);
std::vector<Array::Dimension> extents(Emitter& emitter, const checked::NewArray& array);
void allocate(Emitter& emitter, const checked::NewArray& array, std::vector<Array::Dimension> dimensions,
              const Data* input = nullptr);
Ref fit_bounds(Emitter& emitter, const checked::Fit& fit, Ref own_first, Ref length);
void emit_action(Emitter& emitter, const checked::Allocate& action, Span span);
void emit_action(Emitter& emitter, const checked::Fit& action, Span span);
void emit_action(Emitter& emitter, const checked::RequireEqualLengths& action, Span span);

// assignments.cpp
void match(const Expr& target, const Term& value, std::vector<Target>& targets);
void locate_targets(Emitter& emitter, std::vector<Target>& targets);
void commit(Emitter& emitter, std::vector<Target> targets);
void emit_action(Emitter& emitter, const checked::Assign& action, Span span);

// control.cpp
void enclose(Emitter& emitter, const std::function<void(int end)>& body);
void pass_returns_outwards(Emitter& emitter);
// All of a test but the instruction that ends its step.
Ref emit_test(Emitter& emitter, const Expr& test, Span span);
void with_implied_sync(Emitter& emitter, bool spawns, const std::function<void()>& body);
void require_no_result_wanted(Emitter& emitter, Span span);
void emit_action(Emitter& emitter, const checked::While& action, Span span);
void emit_action(Emitter& emitter, const checked::For& action, Span span);
void emit_action(Emitter& emitter, const checked::Phase& action, Span span);
void emit_action(Emitter& emitter, const checked::Return& action, Span span);
void emit_action(Emitter& emitter, const checked::Sync& action, Span span);

// branches.cpp
void emit_action(Emitter& emitter, const checked::If& action, Span span);

// masking.cpp
bool can_mask(Emitter& emitter, const checked::If& branch);
void emit_masked(Emitter& emitter, const checked::If& branch, Span span);

// parallel.cpp
void emit_action(Emitter& emitter, const checked::Parfor& action, Span span);

// calls.cpp
void emit_action(Emitter& emitter, const checked::Call& action, Span span);
void emit_action(Emitter& emitter, const checked::Spawn& action, Span span);
void emit_routine(Emitter& emitter, const Routine& routine);

}  // namespace pram::emit
