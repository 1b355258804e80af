// One pass over a program, which checks it and writes its code. The member functions are grouped by file, in
// the order below.
//
// A procedure that is not recursive is expanded where it is called, so that its callers stay in lock step and
// its indices stay lines. A recursive or spawned one gets code of its own, which runs for one lane.
#pragma once

#include <utility>

#include "simulator/language/compiler/compile.hpp"
#include "simulator/language/compiler/operators.hpp"
#include "simulator/language/compiler/refusal.hpp"
#include "simulator/language/compiler/scopes.hpp"
#include "simulator/language/compiler/walk.hpp"

namespace pram::compiler {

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

class Lowering {
 public:
  Lowering(const Modules& modules, const Options& options, Goal goal, const RunOperator& op,
           Knowledge& knowledge);
  Compilation run();

 private:
  using Expr = ast::Expr;
  using Stmt = ast::Stmt;
  using Body = std::function<void()>;
  using Flows = std::vector<Flow>;
  using Assignments = std::vector<std::pair<Target, Term>>;

  // A header takes a step only if it reads shared memory. An assertion's reads are not even counted.
  enum class Cost : std::uint8_t { step, header, free };
  struct Statement {
    Cost cost = Cost::free;
    Span span;
    int reads = 0, writes = 0;
    std::vector<std::pair<const Facts*, int>> read;  // what was read, and by which site
  };
  struct FnCall {
    const ast::Fn* fn;
    int file;
    std::vector<std::pair<std::string, Term>> arguments;
    const FnCall* outer;
    Span span;  // of the outermost call
  };
  struct OpenParfor {
    int outer_level;
    Facts* facts;
  };
  // The inside of a parfor: its frames and variables end with it, however it is left.
  class OpenScope {
   public:
    OpenScope(Lowering& lowering, Facts& shared);
    ~OpenScope();
    OpenScope(const OpenScope&) = delete;
    OpenScope& operator=(const OpenScope&) = delete;

   private:
    Lowering& lowering_;
    std::size_t variables_;
    Override<int> block_;
  };
  struct Axis {
    const ast::Loop* loop;  // null for a slice
    std::optional<Range> range;
  };
  struct Slices {
    std::map<const Expr*, Array> views;
    std::vector<Ref> positions;
  };
  struct Routine {
    int layout = 0;
    Facts* result = nullptr;
    std::vector<Ref> arguments;
    bool is_primitive = false;
  };
  struct Argument {
    Entity entity;
    std::optional<Ref> token;
  };
  // How a declaration's bounds treat the names in them.
  struct Binder {
    std::function<bool(const std::string&)> is_new;
    std::function<void(const Expr&, Ref)> bind;
  };

  // lowering.cpp: statements, and what they all need
  void block(const ast::Block& statements);
  void nested_block(const ast::Block& statements);
  void statement(const Stmt& stmt);
  void report(Diagnostic diagnostic);
  void begin(Cost cost, Span span);
  void end();
  void at(Span span, Purpose purpose = Purpose::number, std::string subject = {});
  Override<int> descend(Span span);
  Facts& facts(const void* node) { return knowledge_.about(instance_->context, node); }
  void widen(Facts& facts, const Type& type, const std::string& holder);
  void assertion(const Stmt& stmt);
  int text(const std::vector<Expr>& pieces, const std::string& separator);
  machine::View view(const Entity& entity);

  // header.cpp
  void header();
  void check_given_names();
  void bind_parameter(const ast::HeaderItem& item);
  void bind_constant(const std::string& name, Span span, const Term& value);
  void bind_size(const Expr& name, const Term& value);
  void bind_sizes(const ast::Declaration& input, const Data* data, bool only_plain);
  void declare_input(const ast::Declaration& input);
  void declare_output(const ast::Declaration& output);
  void declare_header_scalar(const ast::Declaration& declaration, const Term& value);
  Term constant(const Expr& expr);
  void require_constants(const std::vector<Ref>& refs, Span span);
  void find_processor_count();
  void collect_outputs();

  // names.cpp
  Variable* find_local(const std::string& name);
  Variable* find(const std::string& name);
  Variable* find_assignable(const std::string& name);
  [[noreturn]] void refuse_unknown(const Expr& expr);
  Variable& add_variable(const std::string& name, const void* node, Span span);
  Variable& declare(const std::string& name, const void* node, Span span, const Entity& value);
  void give(Variable& variable, const Entity& value, bool is_first);
  void give_array(Variable& variable, Array array, bool is_first);
  void use(Variable& variable, Span span);
  Term read(Variable& variable, Span span);
  bool is_shared(const Variable& variable) const;
  void share(const Variable& variable, bool is_assigned);
  Flows flows() const;
  void restore_flows(const Flows& other);
  void merge_flows(const Flows& other);

  // accesses.cpp
  int add_site(bool is_write, bool is_shared, const Type& type);
  Term load(Ref address, const Type& type);
  Term read_cell(Ref address, const Facts& cells, const Variable* variable);
  void write_cell(Ref address, Facts& cells, const Term& value, const Variable* variable);
  void move_to_cell(Variable& variable, bool has_value = true);
  void move_from_cell(Variable& variable);
  bool takes_notes() const { return goal_ == Goal::trace && statement_.cost == Cost::step; }
  Ref token(Variable& variable);
  void note_read(Variable& variable, Term& value);
  void note_write(Ref token, const Term& value);

  // expressions.cpp
  Term term(const Expr& expr);
  Entity entity(const Expr& expr);
  Entity named(const Expr& expr);
  Entity value_of(Variable& variable, Span span);
  Term truth(const Expr& expr);
  Term unary(const Expr& expr);
  Term binary(const Expr& expr);
  Term both(const Term& first, const std::function<Term()>& second, bool is_or);
  Term comparison(const Expr& expr, std::size_t position, const Term& left);
  Term conditional(const Expr& expr);
  Term whole(const Expr& expr, Purpose purpose, Rounding rounding = Rounding::exact);
  Fraction fraction(const Expr& expr);

  // functions.cpp
  std::optional<Function> find_function(const std::string& name);
  Term call_function(const Expr& call);
  Term apply(const Function& function, const std::vector<Term>& arguments, Span span);
  Term apply_built_in(const std::string& name, const std::vector<Term>& arguments);
  void bind_pattern(const Expr& pattern, const Term& value, FnCall& call);
  Term identity(Span span);
  Term length(const Expr& call);
  Term random(const Expr& call);
  bool calls_built_in(const Expr& expr, const std::string& name);

  // arrays.cpp
  Array array_named(const Expr& expr);
  bool is_array(const Expr& expr);
  Array indexed(const Expr& expr);

  void take_range(const Expr& expr, const Expr& range, const Array::Dimension& dimension, Array& result);
  Array kept(Array array);
  std::vector<Array::Dimension> extents(const ast::Declaration& declaration);
  Array allocate(const ast::Declaration& declaration, std::vector<Array::Dimension> dimensions, Facts& cells,
                 const Data* input);
  void declare_arrays(const Stmt& stmt);
  void name_array(const std::string& name, const void* node, Span span, const Array& array, bool is_new);
  void unify(Facts& a, Facts& b, const std::string& holder);
  Ref bind_bounds(const Expr& dimension, Ref own_first, Ref length, const Binder& binder);
  void solve(const Expr& expr, Ref value, const Binder& binder);

  // assignments.cpp
  void assignment(const Stmt& stmt);
  void assign_values(const Stmt& stmt);
  void match(const Expr& target, const Term& value, Assignments& assignments);
  void match_all(const std::vector<Expr>& targets, const Term& value, Assignments& assignments);
  Target target(const Expr& expr);
  void commit(Assignments assignments, bool is_let);
  void assign_variable(const Expr& name, const Term& value, bool is_let);
  void find_slices(const Expr& expr, std::vector<const Expr*>& found);
  void assign_slices(const Stmt& stmt, const std::vector<const Expr*>& slices);
  void swap(const Stmt& stmt);

  // control.cpp
  void enclose(const std::function<void(int end)>& body);
  void pass_returns_outwards();
  void if_statement(const Stmt& stmt);
  Ref test(const Stmt& stmt);
  void with_implied_sync(const ast::Block& statements, const Body& body);
  void sync();
  void enter_loop_flows(const Facts& loop, std::size_t first_variable);
  void loop_body(const Stmt& stmt, const Body& body);
  void while_loop(const Stmt& stmt);
  Range range(const Expr& expr, const Array::Dimension* defaults = nullptr);
  Range kept(Range range);
  void for_loop(const Stmt& stmt);
  void for_turn(const Stmt& stmt, const Term& index);
  void phase(const Stmt& stmt);
  void return_statement(const Stmt& stmt);
  void return_value(const Stmt& stmt, bool is_last);
  void require_no_result_wanted(Span span);

  // parallel.cpp
  void parfor(const Stmt& stmt);
  void start_axes(const Stmt& stmt, std::vector<Axis> axes);
  void in_parallel(const void* node, Span span, const std::vector<Axis>& axes,
                   const std::function<void(const std::vector<Ref>&)>& body);
  Ref open_axis(const Axis& axis, int after);
  void require_may_start(Span span);

  // calls.cpp
  const Definition* procedure(const Expr& expr);
  void run_calls(const Expr& expr, bool may_be_skipped = false);
  void run_calls(const std::vector<Expr>& exprs);
  void call(const Expr& expr, bool is_wanted);
  const Definition& require_procedure(const Expr& expr);
  std::vector<Argument> arguments(const Expr& expr, const Definition& callee);
  bool end_call_step(const Definition& callee, const std::vector<Argument>& arguments);
  Instance callee_instance(const Expr& expr, const Definition& callee, int context);
  void lower_body(Instance& instance, const std::vector<Argument>& arguments, Span call);
  void bind_parameters(const std::vector<Argument>& arguments, Span call);
  void expand(const Expr& expr, const Definition& callee, bool is_wanted);
  Variable& hold_result(const Expr& expr, const Entity& value);

  // routines.cpp
  Routine prepare_routine(const Expr& expr, const Definition& callee, bool is_wanted, const Body& in_step);
  std::vector<Ref> pass(std::vector<Argument>& arguments, const Definition& callee, int context);
  void lower_routine(Instance& instance, int layout, std::vector<Argument> arguments);
  Argument call_routine(const Routine& routine, const std::vector<Ref*>& carried);
  void fork(Ref counter, const Body& child);
  void call_out_of_line(const Expr& expr, const Definition& callee, bool is_wanted);
  void spawn(const Stmt& stmt);
  void receive(const Stmt& stmt, const std::map<const Expr*, Target>& targets, Argument result);

  const Modules& modules_;
  const Options& options_;
  Goal goal_;
  const RunOperator& operator_;
  Knowledge& knowledge_;
  Builder builder_;
  Numbers numbers_{builder_};
  Compilation compilation_;

  Instance top_;
  Instance* instance_ = &top_;
  Statement statement_;
  const FnCall* fn_call_ = nullptr;
  const Slices* slices_ = nullptr;
  std::vector<const Expr*> sizes_;  // the names that the inputs' bounds bring in
  std::vector<OpenParfor> parfors_;
  std::vector<bool> is_block_open_{true};
  std::vector<bool> block_has_step_{false};
  int block_ = 0;
  std::map<int, int> routine_layouts_;  // by context
  bool is_in_processors_ = false, is_in_arm_ = false;
  bool pending_returns_ = false;  // lanes that have returned are among those that just met
  int depth_ = 0, routine_depth_ = 0, random_calls_ = 0;
  std::int64_t effort_ = 0;
};

}  // namespace pram::compiler
