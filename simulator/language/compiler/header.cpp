// The header: parameters and sizes become constants, and inputs and outputs the first variables.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/language/compiler/fault_text.hpp"
#include "simulator/language/compiler/lowering.hpp"
#include "simulator/machine/cells.hpp"
#include "simulator/machine/symbols.hpp"

namespace pram::compiler {
namespace {

using Item = ast::HeaderItem;

// The size of a missing input, where a program is only being checked.
constexpr Word kSampleSize = 8;

const Item* find_item(const ast::Module& tree, Item::Kind kind, const std::string& name) {
  const auto found = std::find_if(tree.header.begin(), tree.header.end(), [&](const Item& item) {
    return item.kind == kind && item.declaration.name == name;
  });
  return found == tree.header.end() ? nullptr : &*found;
}

const Data* given(const Options& options, const std::string& name) {
  const auto found = options.values.find(name);
  return found == options.values.end() ? nullptr : &found->second;
}

// A list of one serves as a scalar.
Term scalar_of(const Data& data, const ast::Declaration& declaration) {
  if (data.size() != 1) {
    refuse("input", declaration.span,
           fmt::format("`{}` is one value, but is given {}", declaration.name,
                       static_cast<std::int64_t>(data.size())),
           fmt::format("an array is declared with its bounds, as in `input {}[n]`", declaration.name));
  }
  Term term{data.type, {}};
  for (const Word word : data.words) term.fields.push_back(Ref::constant(word));
  return term;
}

std::optional<Term> set_value(const Options& options, const ast::Declaration& param) {
  if (const Data* data = given(options, param.name)) return scalar_of(*data, param);
  if (param.name == "n" && options.size) return Term::integer(*options.size);
  if (param.name == "P" && options.processors) return Term::integer(*options.processors);
  return std::nullopt;
}

// One number serves as a list of one, and an empty list as an empty array of any rank.
std::vector<Word> lengths_of(const Data& data, const ast::Declaration& input) {
  const std::size_t rank = input.dimensions.size();
  if (data.bounds.size() != rank && data.size() <= 1)
    return std::vector<Word>(rank, static_cast<Word>(data.size()));
  if (data.bounds.size() != rank) {
    refuse("input", input.span,
           fmt::format("`{}` has {}, but its value has {}", input.name,
                       counted(static_cast<Word>(rank), "dimension"), data.bounds.size()),
           fmt::format("write it as --set {}={}", input.name, rank == 1 ? "3,1,7" : "[[1,2],[3,4]]"));
  }
  std::vector<Word> lengths;
  lengths.reserve(rank);
  for (const Bounds& bounds : data.bounds) lengths.push_back(bounds.length);
  return lengths;
}

// `n`, or `1..n`.
bool is_plain(const ast::Expr& dimension) {
  using Kind = ast::Expr::Kind;
  return is(dimension, Kind::name) ||
         (is(dimension, Kind::range) && is(dimension.operands[0], Kind::integer) &&
          is(dimension.operands[1], Kind::name));
}

std::string never_assigned_help(const ast::Module& tree, const std::string& name) {
  for (const ast::Proc& proc : tree.procs) {
    if (!any_expression(proc.body, [&](const ast::Expr& expr) { return expr.name == name; })) continue;
    return fmt::format("`{}` uses it, but a procedure runs only when it is called", proc.name);
  }
  return fmt::format("assign it, or declare an array with its bounds: `output {}[n]`", name);
}

std::unique_ptr<Data> symbols_like(const Data& data) {
  auto symbols = std::make_unique<Data>(Data{data.bounds, {Scalar::symbol}, std::vector<Word>(data.size())});
  for (std::size_t k = 0; k < data.size(); ++k)
    symbols->words[k] = SymbolTable::operand(static_cast<std::int64_t>(k));
  return symbols;
}

}  // namespace

// An option outranks the data, and the data outranks a parameter's default.
void Lowering::header() {
  const std::vector<Item>& items = modules_.main().header;
  check_given_names();
  for (const Item& item : items) {
    if (item.kind == Item::Kind::param && set_value(options_, item.declaration)) bind_parameter(item);
  }
  for (const Item& item : items) {
    const Data* data = given(options_, item.declaration.name);
    if (item.kind == Item::Kind::input && data != nullptr) bind_sizes(item.declaration, data, true);
  }
  for (const Item& item : items) {
    if (item.kind == Item::Kind::param) bind_parameter(item);
    if (item.kind == Item::Kind::input) declare_input(item.declaration);
  }
  find_processor_count();
  for (const Item& item : items) {
    if (item.kind == Item::Kind::output) declare_output(item.declaration);
  }
  // The top level may count a size down, as in `n := n div 2`. That changes its own copy only.
  for (const Expr* size : sizes_) declare(size->name, size, size->span, find_local(size->name)->entity);
}

void Lowering::check_given_names() {
  std::vector<std::string> settable;
  for (const Item& item : modules_.main().header) {
    const ast::Declaration& declared = item.declaration;
    const bool is_output = item.kind == Item::Kind::output;
    if (is_output ? find_item(modules_.main(), item.kind, declared.name) != &item
                  : std::count(settable.begin(), settable.end(), declared.name) > 0) {
      refuse("duplicate", declared.span, fmt::format("`{}` is declared twice in the header", declared.name));
    }
    if (!is_output) settable.push_back(declared.name);
  }
  for (const auto& [name, data] : options_.values) {
    if (std::count(settable.begin(), settable.end(), name) > 0) continue;
    refuse("input", {}, fmt::format("this program has no input or parameter named `{}`", name),
           suggestion(
               name, settable,
               settable.empty() ? "it declares none" : fmt::format("it has {}", fmt::join(settable, ", "))));
  }
}

void Lowering::bind_parameter(const Item& item) {
  const ast::Declaration& param = item.declaration;
  if (find_local(param.name) != nullptr) return;
  const auto deeper = descend(param.span);
  std::optional<Term> value = set_value(options_, param);
  if (!value && !is(item.value, Expr::Kind::omitted)) value = constant(item.value);
  if (!value && goal_ == Goal::check) value = Term::integer(kSampleSize);
  if (!value) {
    refuse("input", param.span, fmt::format("the parameter `{}` has no value", param.name),
           fmt::format("give it one with --set {0}=..., or a default: `param {0} = 8`", param.name));
  }
  bind_constant(param.name, param.span, *value);
}

void Lowering::bind_size(const Expr& name, const Term& value) {
  bind_constant(name.name, name.span, value);
  if (find_item(modules_.main(), Item::Kind::param, name.name) == nullptr) sizes_.push_back(&name);
}

void Lowering::bind_constant(const std::string& name, Span span, const Term& value) {
  Variable& fixed = add_variable(name, nullptr, span);
  fixed.entity = value;
  fixed.role = Variable::Role::constant;
  Data data{{}, value.type};
  for (const Ref& field : value.fields) data.words.push_back(field.value);
  compilation_.parameters.push_back({name, std::move(data)});
}

void Lowering::bind_sizes(const ast::Declaration& input, const Data* data, bool only_plain) {
  const Binder binder{[&](const std::string& name) { return find_local(name) == nullptr; },
                      [&](const Expr& name, Ref value) {
                        require_constants({value}, name.span);
                        bind_size(name, Term::of(Scalar::integer, value));
                      }};
  if (input.dimensions.empty()) return;
  const std::vector<Word> lengths = lengths_of(*data, input);
  for (std::size_t k = 0; k < lengths.size(); ++k) {
    if (only_plain && !is_plain(input.dimensions[k])) continue;
    builder_.failed_fold.reset();
    at(input.span, Purpose::parameter_length, input.name);
    bind_bounds(input.dimensions[k], Ref::constant(0), Ref::constant(lengths[k]), binder);
    if (!builder_.failed_fold) continue;
    const machine::Fault& fault = *builder_.failed_fold;
    refuse("input", input.span,
           fmt::format("`{}` is given {}, which does not fit its bounds", input.name,
                       counted(lengths[k], k + 1 < lengths.size() ? "row" : (k == 0 ? "value" : "column"))),
           fault.op == Opcode::same ? fmt::format("they ask for {}", lengths[k] + fault.b - fault.a) : "");
  }
}

void Lowering::declare_input(const ast::Declaration& input) {
  const Data* data = given(options_, input.name);
  if (data == nullptr && (goal_ == Goal::run || goal_ == Goal::trace)) {
    refuse("input", input.span, fmt::format("the input `{}` has no value", input.name),
           fmt::format("give it one with --set {}=..., or generate the inputs with -n", input.name));
  }
  for (const Expr& dimension : input.dimensions) {
    any_expression(dimension, [&](const Expr& name) {
      if (!is(name, Expr::Kind::name) || find_local(name.name) != nullptr) return false;
      if (const Item* param = find_item(modules_.main(), Item::Kind::param, name.name)) {
        bind_parameter(*param);
      } else if (data == nullptr) {
        bind_size(name, Term::integer(options_.size.value_or(kSampleSize)));
      }
      return false;
    });
  }
  InputShape& shape = compilation_.inputs.emplace_back(InputShape{input.name});
  if (input.dimensions.empty()) {
    Term value = data != nullptr ? scalar_of(*data, input) : Term::unknown();
    value.is_data = true;
    return declare_header_scalar(input, value);
  }
  if (data != nullptr) bind_sizes(input, data, false);
  const std::vector<Array::Dimension> dimensions = extents(input);
  for (const Array::Dimension& dimension : dimensions) {
    require_constants({dimension.first, dimension.length}, input.span);
    shape.bounds.push_back({dimension.first.value, dimension.length.value});
  }
  if (operator_.is_symbolic() && !compilation_.symbolic_input && goal_ != Goal::shapes) {
    compilation_.symbolic_input = symbols_like(data != nullptr ? *data : Data{});
    data = compilation_.symbolic_input.get();
  }
  at(input.span);
  if (data != nullptr) widen(facts(&input), data->type, "`" + input.name + "`");
  declare(input.name, &input, input.span, allocate(input, dimensions, facts(&input), data)).role =
      Variable::Role::header;
}

void Lowering::declare_output(const ast::Declaration& output) {
  if (find_local(output.name) != nullptr) return;
  if (!output.dimensions.empty()) {
    const Array array = allocate(output, extents(output), facts(&output), nullptr);
    declare(output.name, &output, output.span, array).role = Variable::Role::header;
  } else if (!facts(&output).is_array) {
    declare_header_scalar(output, Term::unknown());
    top_.variables.back()->is_ever_assigned = false;
  }
}

// On garbage memory an output is a cell, so that one that was never written can show it.
void Lowering::declare_header_scalar(const ast::Declaration& declaration, const Term& value) {
  facts(&declaration).is_mutable = true;
  at(declaration.span);
  Variable& variable = declare(declaration.name, &declaration, declaration.span, value);
  variable.role = Variable::Role::header;
  if (value.is_data) knowledge_.learn(variable.facts->is_data);
  if (variable.facts->is_cell && variable.facts->is_data) variable.flow.is_data = true;
  if (variable.facts->is_cell || (builder_.code().garbage && !value.is_data))
    move_to_cell(variable, value.is_data);
}

Term Lowering::constant(const Expr& expr) {
  any_expression(expr, [&](const Expr& name) {
    const Item* param =
        is(name, Expr::Kind::name) ? find_item(modules_.main(), Item::Kind::param, name.name) : nullptr;
    if (param != nullptr && param->declaration.span.begin > expr.span.begin) bind_parameter(*param);
    return false;
  });
  builder_.failed_fold.reset();
  Term value = term(expr);
  if (value.is_data) builder_.failed_fold.reset();
  require_constants(value.is_data ? std::vector{builder_.temporary()} : value.fields, expr.span);
  return value;
}

void Lowering::require_constants(const std::vector<Ref>& refs, Span span) {
  if (std::all_of(refs.begin(), refs.end(), [](const Ref& ref) { return ref.is_constant(); })) return;
  if (builder_.failed_fold) throw Refusal{explain_fault(*builder_.failed_fold, builder_.code(), modules_)};
  refuse("not-allowed", span,
         "this must be known before the run, so it can use only literals, parameters and sizes");
}

void Lowering::find_processor_count() {
  compilation_.processors = options_.processors.value_or(0);
  const Item* param = find_item(modules_.main(), Item::Kind::param, "P");
  if (param == nullptr) return;
  const Term& count = std::get<Term>(find_local("P")->entity);
  Word fault = 0;
  const Word whole = count.is_integer()
                         ? count.ref().value
                         : machine::apply(Opcode::real_to_integer, count.ref().value, 0, fault);
  if (fault != 0 || count.type.is_tuple() || whole < 1) {
    refuse("input", param->declaration.span,
           "P is the number of processors, so it must be a whole number, 1 or more");
  }
  compilation_.processors = whole;
}

void Lowering::collect_outputs() {
  for (const Item& item : modules_.main().header) {
    if (item.kind != Item::Kind::output) continue;
    const ast::Declaration& output = item.declaration;
    Variable* variable = find_local(output.name);
    if (variable == nullptr || !variable->is_ever_assigned) {
      refuse("unknown-name", output.span, fmt::format("the output `{}` is never given a value", output.name),
             never_assigned_help(modules_.main(), output.name));
    }
    use(*variable, output.span);
    machine::View shown = view(variable->entity);
    if (variable->cell) shown.address = builder_.operand(*variable->cell);
    builder_.code().outputs.push_back({output.name, std::move(shown)});
  }
}

}  // namespace pram::compiler
