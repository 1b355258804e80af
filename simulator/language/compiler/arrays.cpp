// Arrays: declaring them, indexing and slicing them, and fitting declared bounds to a length.
#include <fmt/format.h>

#include "simulator/language/compiler/lowering.hpp"
#include "simulator/machine/memory.hpp"

namespace pram::compiler {
namespace {

using ast::Operator;
using Kind = ast::Expr::Kind;

const Ref kOne = Ref::constant(1);

}  // namespace

Array Lowering::array_named(const Expr& expr) {
  Variable* variable = find(expr.name);
  const auto is_parameter = [&](const auto& argument) { return argument.first == expr.name; };
  const bool is_fn_parameter = fn_call_ != nullptr && std::any_of(fn_call_->arguments.begin(),
                                                                  fn_call_->arguments.end(), is_parameter);
  if (variable == nullptr && !is_fn_parameter) refuse_unknown(expr);
  if (variable != nullptr && variable->is_doubtful) throw Refusal{};
  if (is_fn_parameter || !variable->is_array()) {
    refuse("wrong-kind", expr.span, fmt::format("`{}` is not an array", expr.name),
           is_fn_parameter || variable->facts->type.is_tuple()
               ? fmt::format("a tuple is taken apart by naming its fields: `a, b := {}`", expr.name)
               : fmt::format("declare an array with its bounds, as in `{}[n]`", expr.name),
           {{is_fn_parameter ? Span{} : variable->span, "it is declared here"}});
  }
  return std::get<Array>(value_of(*variable, expr.span));
}

bool Lowering::is_array(const Expr& expr) {
  if (is(expr, Kind::call)) {
    const auto result = instance_->call_results.find(&expr);
    return result != instance_->call_results.end() && result->second->is_array();
  }
  if (is(expr, Kind::index) && has_range(expr)) return true;
  const Variable* variable = is(expr, Kind::name) ? find(expr.name) : nullptr;
  return variable != nullptr && variable->is_array();
}

// A cell is an array with no dimensions left.
Array Lowering::indexed(const Expr& expr) {
  const Array array = array_named(expr);
  if (expr.operands.size() != array.dimensions.size()) {
    refuse("wrong-kind", expr.span,
           fmt::format("`{}` has {}, and is given {}", expr.name,
                       counted(static_cast<Word>(array.dimensions.size()), "dimension"),
                       counted(static_cast<Word>(expr.operands.size()), "index", "indices")),
           array.dimensions.size() == 2
               ? fmt::format("a cell is `{0}[i, j]`, and a row `{0}[i, :]`", expr.name)
               : "");
  }
  Array result{array.base, {}, array.cells};
  for (std::size_t k = 0; k < expr.operands.size(); ++k) {
    const Expr& index = expr.operands[k];
    const Array::Dimension& dimension = array.dimensions[k];
    if (is(index, Kind::range)) {
      take_range(expr, index, dimension, result);
    } else {
      const Ref position = whole(index, Purpose::index).ref();
      at(index.span, Purpose::index, expr.name);
      result.base = builder_.emit_value(Opcode::element, {.a = position,
                                                          .b = dimension.length,
                                                          .c = dimension.first,
                                                          .d = result.base,
                                                          .e = dimension.stride});
    }
  }
  return result;
}

// A slice is numbered from where its array is. An empty one may have any bounds.
void Lowering::take_range(const Expr& expr, const Expr& range, const Array::Dimension& dimension,
                          Array& result) {
  const auto is_omitted = [](const Expr& part) { return is(part, Kind::omitted); };
  if (std::all_of(range.operands.begin(), range.operands.end(), is_omitted))
    return result.dimensions.push_back(dimension);
  const Range taken = this->range(range, &dimension);
  at(range.span, Purpose::index, expr.name);
  const Ref offset = builder_.compute(Opcode::wrapping_subtract, taken.first, dimension.first);
  builder_.guarded(builder_.compute(Opcode::not_equal, taken.count), [&] {
    const Ref steps = builder_.compute(Opcode::wrapping_subtract, taken.count, kOne);
    for (const Ref end : {offset, builder_.address(offset, steps, taken.stride)}) {
      builder_.emit_value(Opcode::within, {.a = end, .b = dimension.length, .c = dimension.first});
    }
  });
  result.base = builder_.address(result.base, offset, dimension.stride);
  result.dimensions.push_back({dimension.first, taken.count,
                               builder_.compute(Opcode::wrapping_multiply, dimension.stride, taken.stride)});
}

Array Lowering::kept(Array array) {
  for (Ref* ref : array.refs()) *ref = builder_.keep(*ref, ref == &array.base);
  return array;
}

// The strides are left for allocate(), which knows the size of a cell.
std::vector<Array::Dimension> Lowering::extents(const ast::Declaration& declaration) {
  if (declaration.dimensions.empty() || declaration.dimensions.size() > machine::kMostDimensions) {
    refuse("not-allowed", declaration.span,
           fmt::format("an array has from 1 to {} dimensions", machine::kMostDimensions));
  }
  std::vector<Array::Dimension> dimensions;
  for (const Expr& bounds : declaration.dimensions) {
    if (is(bounds, Kind::range)) {
      const Range cells = kept(range(bounds));
      dimensions.push_back({cells.first, cells.count});
      continue;
    }
    const Ref length = whole(bounds, Purpose::size).ref();
    at(bounds.span, Purpose::size, declaration.name);
    builder_.compute(Opcode::at_most, Ref::constant(0), length);
    dimensions.push_back({Ref::constant(0), length.is_constant() && length.value < 0
                                                ? builder_.temporary()
                                                : builder_.keep(length)});
  }
  return dimensions;
}

Array Lowering::allocate(const ast::Declaration& declaration, std::vector<Array::Dimension> dimensions,
                         Facts& cells, const Data* input) {
  machine::Code& code = builder_.code();
  machine::ArrayDeclaration described{declaration.name, cells.type, {}, input};
  for (const Array::Dimension& dimension : dimensions) {
    described.extents.push_back({builder_.operand(dimension.first), builder_.operand(dimension.length)});
  }
  code.arrays.push_back(std::move(described));
  at(declaration.span, Purpose::size, declaration.name);
  Ref base = builder_.slot(true);
  builder_.emit(Opcode::allocate, {.to = base, .detail = static_cast<int>(code.arrays.size()) - 1});
  base.is_stable = true;
  dimensions.back().stride =
      Ref::constant(machine::cell_words(cells.type, code.garbage) * machine::kWordBytes);
  for (std::size_t k = dimensions.size(); k-- > 1;) {
    dimensions[k - 1].stride =
        builder_.compute(Opcode::wrapping_multiply, dimensions[k].stride, dimensions[k].length);
  }
  return {base, std::move(dimensions), &cells};
}

void Lowering::declare_arrays(const Stmt& stmt) {
  for (const ast::Declaration& declaration : stmt.arrays) run_calls(declaration.dimensions);
  begin(Cost::header, stmt.span);
  std::vector<std::vector<Array::Dimension>> all;
  all.reserve(stmt.arrays.size());
  for (const ast::Declaration& declaration : stmt.arrays) all.push_back(extents(declaration));
  end();
  for (std::size_t k = 0; k < all.size(); ++k) {
    const ast::Declaration& declaration = stmt.arrays[k];
    name_array(declaration.name, &declaration, declaration.span,
               allocate(declaration, all[k], facts(&declaration), nullptr), true);
    builder_.flush();
  }
}

// Inside a parfor a new array hides one from outside, but a result cannot take its name away from everyone.
void Lowering::name_array(const std::string& name, const void* node, Span span, const Array& array,
                          bool is_new) {
  Variable* variable = is_new ? find_local(name) : find_assignable(name);
  const bool is_own = variable != nullptr && variable->level == builder_.level();
  if (variable == nullptr || (is_new && !is_own)) return void(declare(name, node, span, array));
  if (variable->role == Variable::Role::header && !variable->is_array())
    knowledge_.learn(variable->facts->is_array);
  if (!variable->is_array() && !variable->is_doubtful) {
    refuse("wrong-kind", span, fmt::format("`{}` holds one value, so it cannot also name an array", name),
           "use another name", {{variable->span, "it is first given a value here"}});
  }
  if (!is_own) {
    refuse("not-allowed", span,
           fmt::format("`{}` belongs to all the processors, so one of them cannot rename it", name),
           fmt::format("write `let {} := ...` for a name of this processor's own", name));
  }
  at(span);
  give(*variable, array, false);
}

void Lowering::unify(Facts& a, Facts& b, const std::string& holder) {
  widen(a, b.type, holder);
  widen(b, a.type, holder);
}

// Returns the first index.
Ref Lowering::bind_bounds(const Expr& dimension, Ref own_first, Ref length, const Binder& binder) {
  if (!is(dimension, Kind::range)) {
    solve(dimension, length, binder);
    return Ref::constant(0);
  }
  const machine::Place place = builder_.place;
  const Expr& first = dimension.operands[0];
  if (is(first, Kind::name) && binder.is_new(first.name)) binder.bind(first, own_first);
  const Ref start = is(first, Kind::omitted) ? own_first : whole(first, Purpose::bound).ref();
  builder_.place = place;
  const Ref last = builder_.compute(Opcode::add, length, builder_.compute(Opcode::subtract, start, kOne));
  if (!is(dimension.operands[1], Kind::omitted)) solve(dimension.operands[1], last, binder);
  return start;
}

// Makes `expr` equal `value`, by binding its new name if it has one, and else by checking.
void Lowering::solve(const Expr& expr, Ref value, const Binder& binder) {
  const auto has_new = [&](const Expr& part) {
    return any_expression(part,
                          [&](const Expr& name) { return is(name, Kind::name) && binder.is_new(name.name); });
  };
  const machine::Place place = builder_.place;
  const auto evaluate = [&](const Expr& part) {
    const Ref result = whole(part, Purpose::bound).ref();
    builder_.place = place;
    return result;
  };
  if (!has_new(expr)) return void(builder_.compute(Opcode::same, value, evaluate(expr)));
  if (is(expr, Kind::name)) return binder.bind(expr, value);
  const bool is_linear = is_binary(expr, Operator::add) || is_binary(expr, Operator::subtract) ||
                         is_binary(expr, Operator::multiply);
  const bool is_power = is_binary(expr, Operator::power) && is(expr.operands[0], Kind::integer) &&
                        expr.operands[0].integer == 2;
  if (is_power) return solve(expr.operands[1], builder_.compute(Opcode::lg_exact, value), binder);
  if (!is_linear || (has_new(expr.operands[0]) && has_new(expr.operands[1]))) {
    refuse("not-allowed", expr.span,
           "the new name in these bounds cannot be worked out from the array's length",
           "use one new name, as in `A[n]`, `A[1..n]` or `A[2*n + 1]`");
  }
  const std::size_t open = has_new(expr.operands[0]) ? 0 : 1;
  const Ref known = evaluate(expr.operands[1 - open]);
  if (is_binary(expr, Operator::subtract)) {
    value = open == 0 ? builder_.compute(Opcode::add, value, known)
                      : builder_.compute(Opcode::subtract, known, value);
  } else {
    value =
        builder_.compute(is_binary(expr, Operator::add) ? Opcode::subtract : Opcode::div_exact, value, known);
  }
  solve(expr.operands[open], value, binder);
}

}  // namespace pram::compiler
