// Built-in functions, fns and the run's operator. All are expanded into the step that uses them.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"
#include "simulator/machine/symbols.hpp"

namespace pram::compiler {
namespace {

bool is_built_in(const std::string& name) {
  for (const char* known :
       {"op", "min", "max", "lg", "log", "sqrt", "abs", "floor", "ceil", "len", "random"}) {
    if (name == known) return true;
  }
  return false;
}

void require_count(const std::string& name, std::size_t wanted, std::size_t given, Span span) {
  if (wanted == given) return;
  refuse("arguments", span,
         fmt::format("`{}` takes {}, and is given {}", name, counted(static_cast<Word>(wanted), "argument"),
                     given));
}

}  // namespace

std::optional<Function> Lowering::find_function(const std::string& name) {
  const Variable* variable = fn_call_ == nullptr ? find_local(name) : nullptr;
  if (variable != nullptr && std::holds_alternative<Function>(variable->entity))
    return std::get<Function>(variable->entity);
  const int file = fn_call_ != nullptr ? fn_call_->file : instance_->file;
  if (const Definition* definition = file == kNoFile ? nullptr : modules_.find(file, name)) {
    return definition->fn != nullptr ? std::optional(Function{definition->fn, definition->file})
                                     : std::nullopt;
  }
  return is_built_in(name) ? std::optional(Function{.built_in = name}) : std::nullopt;
}

bool Lowering::calls_built_in(const Expr& expr, const std::string& name) {
  if (!is(expr, Expr::Kind::call) || expr.name != name) return false;
  const std::optional<Function> function = find_function(name);
  return function && function->built_in == name;
}

Term Lowering::call_function(const Expr& call) {
  const std::optional<Function> function = find_function(call.name);
  if (!function && modules_.find(fn_call_ != nullptr ? std::max(fn_call_->file, 0) : instance_->file,
                                 call.name) != nullptr) {
    refuse("not-allowed", call.span,
           fmt::format("the procedure `{}` takes steps, so it cannot be called here", call.name),
           "a fn or a header can call only fns");
  }
  if (const Variable* variable = function ? nullptr : find(call.name)) {
    if (variable->is_doubtful) throw Refusal{};
    refuse("wrong-kind", call.span, fmt::format("`{}` is not a function", call.name),
           variable->is_array() ? fmt::format("an array takes square brackets: `{}[i]`", call.name)
                                : fmt::format("to multiply, write `{} * (...)`", call.name));
  }
  if (!function) refuse_unknown(call);
  const std::string& built_in = function->built_in;
  if (built_in == "len") return length(call);
  if (built_in == "random") return random(call);
  if (built_in == "floor" || built_in == "ceil") {
    require_count(built_in, 1, call.operands.size(), call.span);
    return whole(call.operands[0], Purpose::number, built_in == "floor" ? Rounding::down : Rounding::up);
  }
  std::vector<Term> arguments;
  for (const Expr& operand : call.operands) arguments.push_back(term(operand));
  return apply(*function, arguments, call.span);
}

Term Lowering::apply(const Function& function, const std::vector<Term>& arguments, Span span) {
  at(span);
  if (function.fn == nullptr) return apply_built_in(function.built_in, arguments);
  const ast::Fn& fn = *function.fn;
  require_count(fn.span.file == kNoFile ? "op" : fn.name, fn.parameters.size(), arguments.size(), span);
  for (const FnCall* outer = fn_call_; outer != nullptr; outer = outer->outer) {
    if (outer->fn == &fn)
      refuse("not-allowed", span, fmt::format("the fn `{}` calls itself", fn.name),
             "only a `proc` may recurse");
  }
  FnCall call{&fn, function.file, {}, fn_call_, builder_.place.span};
  for (std::size_t k = 0; k < arguments.size(); ++k) bind_pattern(fn.parameters[k], arguments[k], call);
  const Override<const FnCall*> inside(fn_call_, &call);
  try {
    return term(fn.body);
  } catch (Refusal& refusal) {
    std::vector<Label>& labels = refusal.diagnostic.labels;
    if (call.outer == nullptr && (labels.empty() || labels[0].span.file == kNoFile))
      labels.insert(labels.begin(), {span, ""});
    throw;
  }
}

void Lowering::bind_pattern(const Expr& pattern, const Term& value, FnCall& call) {
  if (is(pattern, Expr::Kind::name)) return void(call.arguments.emplace_back(pattern.name, value));
  if (!value.is_unknown() && value.type.fields.size() != pattern.operands.size()) {
    const bool is_operator = call.fn->span.file == kNoFile;
    refuse(value.type.scalar == Scalar::symbol ? "inspects-data" : "tuple-shape", call.span,
           fmt::format("{} takes {}, and is given {}",
                       is_operator ? "this run's operator" : "`" + call.fn->name + "`",
                       describe({{}, std::vector<Type>(pattern.operands.size())}), describe(value.type)),
           is_operator ? "write tuples in brackets, as in --set 'A=(2,1),(3,0)', and start from `identity`"
                       : "");
  }
  for (std::size_t k = 0; k < pattern.operands.size(); ++k)
    bind_pattern(pattern.operands[k], value.part(k), call);
}

Term Lowering::apply_built_in(const std::string& name, const std::vector<Term>& arguments) {
  const Span span = builder_.place.span;
  if (name == "op") {
    require_count(name, 2, arguments.size(), span);
    if (operator_.is_symbolic()) return numbers_.join(arguments[0], arguments[1]);
    return apply({operator_.combine(), operator_.file()}, arguments, span);
  }
  if (name == "min" || name == "max") {
    if (arguments.size() < 2) require_count(name, 2, arguments.size(), span);
    Term extreme = arguments[0];
    for (std::size_t k = 1; k < arguments.size(); ++k)
      extreme = numbers_.extreme(name == "max", extreme, arguments[k]);
    return extreme;
  }
  require_count(name, 1, arguments.size(), span);
  if (name == "sqrt") return numbers_.sqrt(arguments[0]);
  if (name == "abs") return numbers_.extreme(true, arguments[0], numbers_.negate(arguments[0]));
  return numbers_.lg(arguments[0]);
}

Term Lowering::identity(Span span) {
  if (operator_.is_symbolic()) return Term::of(Scalar::symbol, Ref::constant(SymbolTable::kIdentity));
  if (operator_.identity() != nullptr) return apply({operator_.identity(), 0}, {}, span);
  if (!is_in_arm_) {
    refuse("no-identity", span, "this program uses `identity`, and the run's operator has none",
           "give one with --identity, or use an algorithm that needs none, such as `scan`");
  }
  // The run may never get here: often only an empty input needs the identity.
  at(span, Purpose::assertion,
     "this needs `identity`, and the run's operator has none; --identity gives one");
  builder_.compute(Opcode::same, Ref::constant(0), Ref::constant(1));
  return Term::unknown();
}

// Sizes are known to all, so only the reads that choose a slice cost anything.
Term Lowering::length(const Expr& call) {
  require_count("len", 1, call.operands.size(), call.span);
  const Entity measured = entity(call.operands[0]);
  const Array* array = std::get_if<Array>(&measured);
  if (array == nullptr) refuse("wrong-kind", call.operands[0].span, "`len` takes an array or a slice");
  return Term::of(Scalar::integer, array->dimensions[0].length);
}

Term Lowering::random(const Expr& call) {
  require_count("random", 2, call.operands.size(), call.span);
  if (fn_call_ != nullptr)
    refuse("not-allowed", call.span, "a fn is pure, so it cannot call `random`", "pass it a random number");
  const Term least = whole(call.operands[0], Purpose::bound), most = whole(call.operands[1], Purpose::bound);
  at(call.span);
  Term seed = Term::of(Scalar::integer, builder_.emit_value(Opcode::seed, {.detail = random_calls_++}));
  seed.is_data = true;
  const Term spread = numbers_.arithmetic(ast::Operator::subtract, most, least);
  return numbers_.arithmetic(ast::Operator::add, least, numbers_.on_integers(Opcode::draw, seed, spread));
}

}  // namespace pram::compiler
