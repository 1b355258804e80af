// Arrays: making them, indexing and slicing them, and fitting declared bounds to a length.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

const Ref kOne = Ref::constant(1);

bool is_omitted(const Expr& expr) { return expr.kind == Expr::Kind::omitted; }

// A slice is numbered from where its array is. An empty one may have any bounds.
void take_range(Emitter& emitter, const Expr& slice, const Expr& bounds, const Array::Dimension& dimension,
                Array& result) {
  if (std::all_of(bounds.operands.begin(), bounds.operands.end(), is_omitted))
    return result.dimensions.push_back(dimension);
  Builder& builder = emitter.builder;
  const Range taken = range(emitter, bounds, &dimension);
  emitter.at(bounds.span, Purpose::index, slice.variable->name);
  const Ref offset = builder.compute(Opcode::wrapping_subtract, taken.first, dimension.first);
  builder.guarded(builder.has_lanes() ? builder.compute(Opcode::not_equal, taken.count) : taken.count, [&] {
    const Ref last =
        taken.stride.is(1)
            ? builder.compute(Opcode::wrapping_subtract, taken.last, dimension.first)
            : builder.address(offset, builder.compute(Opcode::wrapping_subtract, taken.count, kOne),
                              taken.stride);
    for (const Ref end : {offset, last}) {
      builder.emit_value(Opcode::within, {.a = end, .b = dimension.length, .c = dimension.first});
    }
  });
  result.base = builder.address(result.base, offset, dimension.stride);
  result.dimensions.push_back({dimension.first, taken.count,
                               builder.compute(Opcode::wrapping_multiply, dimension.stride, taken.stride)});
}

Ref undo(Builder& builder, checked::Fit::Inverse::Kind kind, Ref value, Ref operand) {
  using Kind = checked::Fit::Inverse::Kind;
  switch (kind) {
    case Kind::add: return builder.compute(Opcode::add, value, operand);
    case Kind::subtract: return builder.compute(Opcode::subtract, value, operand);
    case Kind::subtract_from: return builder.compute(Opcode::subtract, operand, value);
    case Kind::divide: return builder.compute(Opcode::div_exact, value, operand);
    case Kind::lg: break;
  }
  return builder.compute(Opcode::lg_exact, value);
}

}  // namespace

// A cell is an array with no dimensions left.
Array locate(Emitter& emitter, const Expr& expr) {
  Array array = std::get<Array>(emitter.binding(*expr.variable).entity);
  if (expr.kind == Expr::Kind::variable) return array;
  Array result{array.base};
  for (std::size_t k = 0; k < expr.operands.size(); ++k) {
    const Expr& index = expr.operands[k];
    const Array::Dimension& dimension = array.dimensions[k];
    if (index.kind == Expr::Kind::range) {
      take_range(emitter, expr, index, dimension, result);
    } else if (expr.kind == Expr::Kind::position) {
      result.base = emitter.builder.address(result.base, term(emitter, index).ref(), dimension.stride);
    } else {
      const Ref position = whole(emitter, index, Purpose::index).ref();
      emitter.at(index.span, Purpose::index, expr.variable->name);
      result.base = emitter.builder.emit_value(Opcode::element, {.a = position,
                                                                 .b = dimension.length,
                                                                 .c = dimension.first,
                                                                 .d = result.base,
                                                                 .e = dimension.stride});
    }
  }
  return result;
}

Array kept(Emitter& emitter, Array array) {
  for (Ref* ref : array.refs()) *ref = emitter.builder.keep(*ref, ref == &array.base);
  return array;
}

// A slice takes the ends that it leaves out from `defaults`.
Range range(Emitter& emitter, const Expr& expr, const Array::Dimension* defaults) {
  Builder& builder = emitter.builder;
  const auto part = [&](std::size_t position) {
    return whole(emitter, expr.operands[position], Purpose::bound);
  };
  const Ref first = is_omitted(expr.operands[0]) ? defaults->first : part(0).ref();
  const Ref last = is_omitted(expr.operands[1])
                       ? builder.compute(Opcode::add, defaults->length,
                                         builder.compute(Opcode::subtract, defaults->first, kOne))
                       : part(1).ref();
  Term stride = is_omitted(expr.operands[2]) ? Term::integer(1) : part(2);
  emitter.at(expr.span, Purpose::bound);
  if (expr.op == Operator::subtract) stride = emitter.numbers.negate(stride);
  return {first, stride.ref(),
          builder.compute(Opcode::trips, builder.compute(Opcode::subtract, last, first), stride.ref()), last};
}

Range kept(Emitter& emitter, Range range) {
  for (Ref* ref : {&range.first, &range.stride, &range.count}) *ref = emitter.builder.keep(*ref);
  return range;
}

// The strides are left for allocate(), which knows the size of a cell.
std::vector<Array::Dimension> extents(Emitter& emitter, const checked::NewArray& array) {
  Builder& builder = emitter.builder;
  std::vector<Array::Dimension> dimensions;
  for (const Expr& bounds : array.dimensions) {
    if (bounds.kind == Expr::Kind::range) {
      const Range cells = kept(emitter, range(emitter, bounds));
      dimensions.push_back({cells.first, cells.count});
      continue;
    }
    const Ref length = whole(emitter, bounds, Purpose::size).ref();
    emitter.at(bounds.span, Purpose::size, array.variable->name);
    const Ref is_checked = builder.compute(Opcode::at_most, Ref::constant(0), length);
    // A negative size is no constant, so that the header reports it.
    dimensions.push_back(
        {Ref::constant(0), builder.keep(length.is_constant() && length.value < 0 ? is_checked : length)});
  }
  return dimensions;
}

void allocate(Emitter& emitter, const checked::NewArray& array, std::vector<Array::Dimension> dimensions,
              const Data* input) {
  Builder& builder = emitter.builder;
  machine::Code& code = emitter.code();
  const Variable& variable = *array.variable;
  machine::ArrayDeclaration described{variable.name, variable.type, {}, input};
  for (const Array::Dimension& dimension : dimensions)
    described.extents.push_back({builder.operand(dimension.first), builder.operand(dimension.length)});
  code.arrays.push_back(std::move(described));
  emitter.at(array.span, Purpose::size, variable.name);
  Ref base = builder.slot(true);
  builder.emit(Opcode::allocate, {.to = base, .detail = static_cast<int>(code.arrays.size()) - 1});
  base.is_stable = true;
  dimensions.back().stride = Ref::constant(code.cell_bytes(variable.type));
  for (std::size_t k = dimensions.size(); k-- > 1;)
    dimensions[k - 1].stride =
        builder.compute(Opcode::wrapping_multiply, dimensions[k].stride, dimensions[k].length);
  give(emitter, variable, Array{base, std::move(dimensions)});
}

// Returns the first index. A fault is at the builder's place.
Ref fit_bounds(Emitter& emitter, const checked::Fit& fit, Ref own_first, Ref length) {
  Builder& builder = emitter.builder;
  const machine::Place place = builder.place;
  const auto evaluate = [&](const Expr& bound) {
    const Ref value = is_omitted(bound) ? Ref{} : whole(emitter, bound, Purpose::bound).ref();
    builder.place = place;
    return value;
  };
  if (fit.first_name != nullptr) give(emitter, *fit.first_name, Term::of(Scalar::integer, own_first));
  const Ref first = fit.is_length || !is_omitted(fit.first) ? evaluate(fit.first) : own_first;
  Ref upper = fit.is_length
                  ? length
                  : builder.compute(Opcode::add, length, builder.compute(Opcode::subtract, first, kOne));
  for (const checked::Fit::Inverse& inverse : fit.inverses)
    upper = undo(builder, inverse.kind, upper, evaluate(inverse.operand));
  if (fit.size != nullptr) give(emitter, *fit.size, Term::of(Scalar::integer, upper));
  if (!is_omitted(fit.upper)) builder.compute(Opcode::same, upper, evaluate(fit.upper));
  return first;
}

void emit_action(Emitter& emitter, const checked::Allocate& action, Span span) {
  emitter.begin(action.cost, span);
  std::vector<std::vector<Array::Dimension>> all;
  all.reserve(action.arrays.size());
  for (const checked::NewArray& array : action.arrays) all.push_back(extents(emitter, array));
  emitter.end();
  for (std::size_t k = 0; k < all.size(); ++k) {
    allocate(emitter, action.arrays[k], all[k]);
    emitter.builder.flush();
  }
}

void emit_action(Emitter& emitter, const checked::Fit& action, Span span) {
  emitter.begin(Cost::free, span);
  emitter.at(span, Purpose::parameter_length, action.declaration);
  Array array = std::get<Array>(emitter.binding(*action.array).entity);
  Array::Dimension& dimension = array.dimensions[action.dimension];
  dimension.first = fit_bounds(emitter, action, dimension.first, dimension.length);
  give(emitter, *action.array, array);
  emitter.end();
}

void emit_action(Emitter& emitter, const checked::RequireEqualLengths& action, Span) {
  const Array first = locate(emitter, action.arrays[0]);
  for (std::size_t slice = 1; slice < action.arrays.size(); ++slice) {
    const Array other = locate(emitter, action.arrays[slice]);
    emitter.at(action.arrays[slice].span, Purpose::slice_lengths,
               std::string(emitter.text(action.arrays[0].span)));
    for (std::size_t k = 0; k < other.dimensions.size(); ++k)
      emitter.builder.compute(Opcode::same, other.dimensions[k].length, first.dimensions[k].length);
  }
  emitter.builder.flush();
}

}  // namespace pram::emit
