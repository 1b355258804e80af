// The top level: its header, its statements and its outputs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/language/check/resolver.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::checked {
namespace {

using Item = ast::HeaderItem;

// `n`, or `1..n`.
bool is_plain(const ast::Expr& dimension) {
  using Kind = ast::Expr::Kind;
  return is(dimension, Kind::name) ||
         (is(dimension, Kind::range) && is(dimension.operands[0], Kind::integer) &&
          is(dimension.operands[1], Kind::name));
}

bool is_constant(const Expr& expr) {
  if (expr.kind == Expr::Kind::index && expr.rank == 0) return false;
  if (expr.kind == Expr::Kind::builtin && expr.builtin == Builtin::random) return false;
  if (expr.kind == Expr::Kind::variable && expr.rank == 0 && expr.variable->is_in_header()) return false;
  if (expr.kind == Expr::Kind::fn && !is_constant(expr.fn->body)) return false;
  return std::all_of(expr.operands.begin(), expr.operands.end(), is_constant);
}

void require_constant(const Expr& expr, Span span) {
  if (is_constant(expr)) return;
  refuse("not-allowed", span,
         "this must be known before the run, so it can use only literals, parameters and sizes");
}

class HeaderResolver {
 public:
  explicit HeaderResolver(Resolver& resolver) : resolver_(resolver), items_(resolver.modules.main().header) {}

  // An option outranks the data, and the data outranks a parameter's default.
  void run() {
    check_names();
    for_each(Item::Kind::param, [&](const Item& item) {
      if (is_given(item.declaration)) bind_parameter(item);
    });
    for_each(Item::Kind::input, [&](const Item& item) { fit_to_data(item.declaration, true); });
    for (const Item& item : items_) {
      if (item.kind == Item::Kind::param) bind_parameter(item);
      if (item.kind == Item::Kind::input) declare_input(item.declaration);
    }
    if (parameters_.count("P") > 0) resolver_.program.processor_count = resolver_.names().find("P")->variable;
    for_each(Item::Kind::output, [&](const Item& item) { declare_output(item.declaration); });
    for (const Name* size : sizes_) copy_size(*size);
  }

 private:
  template <class Visit>
  void for_each(Item::Kind kind, Visit visit) {
    for (const Item& item : items_) {
      if (item.kind == kind) visit(item);
    }
  }

  template <class Action>
  void add(Span span, Action action) {
    // In place, since g++ 12 warns wrongly about moving this variant.
    HeaderLine& line = resolver_.program.header.emplace_back();
    line.span = span;
    line.action.emplace<Action>(std::move(action));
  }

  bool is_given(const ast::Declaration& declared) const {
    return resolver_.signature.given.count(declared.name) > 0;
  }

  void check_names() {
    std::vector<std::string> settable;
    std::set<std::pair<bool, std::string>> seen;
    for (const Item& item : items_) {
      const ast::Declaration& declared = item.declaration;
      const bool is_output = item.kind == Item::Kind::output;
      if (!seen.emplace(is_output, declared.name).second)
        refuse("duplicate", declared.span,
               fmt::format("`{}` is declared twice in the header", declared.name));
      if (!is_output) settable.push_back(declared.name);
      if (item.kind == Item::Kind::param) parameters_[declared.name] = &item;
      for (const ast::Expr& dimension : declared.dimensions) {
        for_each_name(dimension, [&](const ast::Expr& name) { names_in_bounds_.insert(name.name); });
      }
    }
    for (const auto& entry : resolver_.signature.given) {
      if (seen.count({false, entry.first}) > 0) continue;
      refuse("input", {}, fmt::format("this program has no input or parameter named `{}`", entry.first),
             suggestion(entry.first, settable,
                        settable.empty() ? "it declares none"
                                         : fmt::format("it has {}", fmt::join(settable, ", "))));
    }
  }

  static void for_each_name(const ast::Expr& expr, const std::function<void(const ast::Expr&)>& visit) {
    any_expression(expr, [&](const ast::Expr& part) {
      if (is(part, ast::Expr::Kind::name)) visit(part);
      return false;
    });
  }

  Variable* declare_constant(const std::string& text, Span span) {
    Name& name = declare(resolver_, text, span);
    name.variable->role = Variable::Role::constant;
    name.is_size = text == "n" || names_in_bounds_.count(text) > 0;
    if (parameters_.count(text) == 0) sizes_.push_back(&name);
    return name.variable;
  }

  void bind_parameter(const Item& item) {
    const ast::Declaration& param = item.declaration;
    if (resolver_.names().find(param.name) != nullptr) return;
    const auto deeper = descend(resolver_, param.span);
    Constant constant{.source =
                          is_given(param) ? Constant::Source::option : Constant::Source::missing_parameter};
    if (!is_given(param) && !is(item.value, ast::Expr::Kind::omitted)) {
      for_each_name(item.value, [&](const ast::Expr& name) {
        const auto later = parameters_.find(name.name);
        if (later != parameters_.end() && later->second > &item) bind_parameter(*later->second);
      });
      constant = {nullptr, Constant::Source::default_, resolve_value(resolver_, item.value)};
      require_constant(constant.value, item.value.span);
    }
    constant.variable = declare_constant(param.name, param.span);
    add(param.span, std::move(constant));
  }

  Variable& variable_of(const ast::Declaration& input) {
    Variable*& variable = inputs_[&input];
    if (variable == nullptr)
      variable = &new_variable(resolver_, input.name, input.span, input.dimensions.size());
    variable->role = Variable::Role::input;
    return *variable;
  }

  void fit_to_data(const ast::Declaration& input, bool only_plain) {
    for (std::size_t k = 0; is_given(input) && k < input.dimensions.size(); ++k) {
      if (only_plain != is_plain(input.dimensions[k])) continue;
      Fit fit = resolve_fit(resolver_, input, k,
                            [&](const ast::Expr& name) { return declare_constant(name.name, name.span); });
      fit.array = &variable_of(input);
      for (const Expr* part : {&fit.first, &fit.upper}) require_constant(*part, input.span);
      for (const Fit::Inverse& inverse : fit.inverses) require_constant(inverse.operand, input.span);
      add(input.span, std::move(fit));
    }
  }

  void bind_names_in_bounds(const ast::Declaration& input) {
    for (const ast::Expr& dimension : input.dimensions) {
      for_each_name(dimension, [&](const ast::Expr& name) {
        if (resolver_.names().find(name.name) != nullptr) return;
        if (const auto param = parameters_.find(name.name); param != parameters_.end()) {
          bind_parameter(*param->second);
        } else if (!is_given(input)) {
          add(input.span, Constant{declare_constant(name.name, name.span), Constant::Source::missing_input});
        }
      });
    }
  }

  void declare_input(const ast::Declaration& input) {
    bind_names_in_bounds(input);
    fit_to_data(input, false);
    Variable& variable = variable_of(input);
    Input line{{&variable, input.span}};
    if (!input.dimensions.empty()) line.dimensions = resolve_dimensions(resolver_, input);
    for (const Expr& dimension : line.dimensions) require_constant(dimension, input.span);
    variable.is_mutable = input.dimensions.empty();
    if (variable.rank > 0 && resolver_.op != nullptr && resolver_.op->is_symbolic())
      line.is_symbolic = !std::exchange(has_symbolic_input_, true);
    resolver_.names().add({input.name, input.span, &variable});
    add(input.span, std::move(line));
  }

  void declare_output(const ast::Declaration& output) {
    if (resolver_.names().find(output.name) != nullptr) return;
    if (output.dimensions.empty() && resolver_.hindsight.array_outputs.count(output.name) > 0) return;
    NewArray array{nullptr, output.span};
    if (!output.dimensions.empty()) array.dimensions = resolve_dimensions(resolver_, output);
    Name& name = declare(resolver_, output.name, output.span, array.dimensions.size());
    array.variable = name.variable;
    name.variable->role = Variable::Role::output;
    name.is_assigned = name.is_array();
    name.variable->is_mutable = !name.is_array();
    if (name.is_array()) add(output.span, Allocate{Cost::free, {std::move(array)}});
  }

  // The top level may count a size down, as in `n := n div 2`. That changes its own copy only.
  void copy_size(const Name& size) {
    Expr value = refer_to(resolver_, size, size.span);
    Name& copy = declare(resolver_, size.text, size.span);
    copy.is_size = size.is_size;
    resolver_.add(size.span, Assign{Cost::free, {refer_to(resolver_, copy, size.span)}, {std::move(value)}});
  }

  Resolver& resolver_;
  const std::vector<Item>& items_;
  std::map<std::string, const Item*> parameters_;
  std::map<const ast::Declaration*, Variable*> inputs_;
  std::set<std::string> names_in_bounds_;
  std::vector<const Name*> sizes_;  // the names that the inputs' bounds bring in
  bool has_symbolic_input_ = false;
};

// An array parameter that the header does not have is given the next array that it does have.
std::string suggested_call(const Header& header, const ast::Proc& proc) {
  std::vector<std::string> arrays, declared, arguments;
  for (const auto* names : {&header.inputs, &header.params, &header.outputs}) {
    for (const Header::Name& name : *names) {
      declared.push_back(name.name);
      const auto is_taken = [&](const ast::Declaration& parameter) { return parameter.name == name.name; };
      if (name.rank > 0 && std::none_of(proc.parameters.begin(), proc.parameters.end(), is_taken))
        arrays.push_back(name.name);
    }
  }
  auto next = arrays.begin();
  for (const ast::Declaration& parameter : proc.parameters) {
    const bool is_array =
        !parameter.dimensions.empty() || any_expression(proc.body, [&](const ast::Expr& expr) {
          return is(expr, ast::Expr::Kind::index) && expr.name == parameter.name;
        });
    const bool is_declared = std::count(declared.begin(), declared.end(), parameter.name) > 0;
    arguments.push_back(is_array && !is_declared && next != arrays.end() ? *next++ : parameter.name);
  }
  return fmt::format("{}({})", proc.name, fmt::join(arguments, ", "));
}

// The call is offered for the last procedure that no other calls.
void require_a_statement(const Modules& modules) {
  const ast::Module& tree = modules.main();
  if (!tree.body.empty() || tree.procs.empty()) return;
  std::set<std::string> called;
  for (const ast::Proc& proc : tree.procs) {
    any_expression(proc.body, [&](const ast::Expr& expr) {
      if (is(expr, ast::Expr::Kind::call) && expr.name != proc.name) called.insert(expr.name);
      return false;
    });
  }
  const auto outermost = std::find_if(tree.procs.rbegin(), tree.procs.rend(),
                                      [&](const ast::Proc& proc) { return called.count(proc.name) == 0; });
  const ast::Proc& proc = outermost == tree.procs.rend() ? tree.procs.back() : *outermost;
  refuse("not-allowed", proc.span, "this program defines procedures and calls none, so it would do nothing",
         fmt::format("a procedure runs only when it is called: add the line `{}` at the end, at the margin",
                     suggested_call(modules.header, proc)));
}

std::string never_assigned_help(const ast::Module& tree, const std::string& name) {
  for (const ast::Proc& proc : tree.procs) {
    if (!any_expression(proc.body, [&](const ast::Expr& expr) { return expr.name == name; })) continue;
    return fmt::format("`{}` uses it, but a procedure runs only when it is called", proc.name);
  }
  return fmt::format("assign it, or declare an array with its bounds: `output {}[n]`", name);
}

void collect_output(Resolver& resolver, const ast::Declaration& output) {
  const Name* name = resolver.names().find(output.name);
  if (name == nullptr || !name->is_assigned) {
    refuse("unknown-name", output.span, fmt::format("the output `{}` is never given a value", output.name),
           never_assigned_help(resolver.modules.main(), output.name));
  }
  resolver.program.outputs.push_back(refer_to(resolver, *name, output.span).variable);
}

void resolve_uncalled(Resolver& resolver) {
  for (const Definition& definition : resolver.modules.definitions) {
    if (definition.file != 0 || definition.is_used || resolver.resolved.count(&definition) > 0) continue;
    attempt(resolver, [&] {
      definition.proc != nullptr ? resolve_uncalled_procedure(resolver, definition)
                                 : resolve_uncalled_fn(resolver, definition);
    });
  }
}

}  // namespace

void resolve_program(Resolver& resolver) {
  const ast::Module& tree = resolver.modules.main();
  resolve_scope(resolver, resolver.program.top.scope, [&] {
    HeaderResolver(resolver).run();
    if (resolver.signature.is_header_only) return;
    resolve_block(resolver, tree.body, *resolver.out);
    if (resolver.op == nullptr) return resolve_uncalled(resolver);
    attempt(resolver, [&] { require_a_statement(resolver.modules); });
  });
  for (const Item& item : tree.header) {
    if (item.kind != Item::Kind::output || resolver.signature.is_header_only || !resolver.errors.empty())
      continue;
    attempt(resolver, [&] { collect_output(resolver, item.declaration); });
  }
}

}  // namespace pram::checked
