#include "simulator/machine/affine.hpp"

namespace pram::machine {
namespace {

struct Ends {
  Lane first, last;
};

Lanes interval(Lane begin, Lane end, bool inside, Ends ends) {
  if (begin >= end || end <= ends.first || begin > ends.last) return {inside ? 0 : 1, 0};
  if (begin <= ends.first && end > ends.last) return {inside ? 1 : 0, 0};
  if (!inside && begin <= ends.first) return Lanes::interval(end, ends.last + 1, true);
  if (!inside && end > ends.last) return Lanes::interval(ends.first, begin, true);
  return Lanes::interval(begin, end, inside);
}

// The lanes where a <= b (or a < b). Two lines cross at most once, so bisection finds the place.
Lanes where_below(Lanes a, Lanes b, bool strictly, Ends ends) {
  const auto holds = [&](Lane lane) { return strictly ? a.at(lane) < b.at(lane) : a.at(lane) <= b.at(lane); };
  const bool at_first = holds(ends.first);
  if (at_first == holds(ends.last)) return Lanes::interval(ends.first, at_first ? ends.last + 1 : 0, true);
  Lane low = ends.first, high = ends.last;
  while (high - low > 1) {
    const Lane middle = low + (high - low) / 2;
    (holds(middle) == at_first ? low : high) = middle;
  }
  return at_first ? Lanes::interval(ends.first, high, true) : Lanes::interval(high, ends.last + 1, true);
}

Lanes intersection(Lanes a, Lanes b, bool inside, Ends ends) {
  return interval(std::max(a.begin(), b.begin()), std::min(a.end(), b.end()), inside, ends);
}

std::optional<Lanes> apply_to_interval(Opcode op, Lanes a, Lanes b, Ends ends) {
  if (op == Opcode::bit_and && a.stride == Lanes::kInside && b.stride == Lanes::kInside) {
    return intersection(a, b, true, ends);
  }
  if ((op == Opcode::equal || op == Opcode::not_equal) && b.is_uniform() && b.base == 0) {
    return interval(a.begin(), a.end(), (a.stride == Lanes::kInside) == (op == Opcode::not_equal), ends);
  }
  return std::nullopt;
}

std::optional<Word> checked(Opcode op, Word a, Word b) {
  Word fault = 0;
  const Word result = apply(op, a, b, fault);
  return fault == 0 ? std::optional(result) : std::nullopt;
}

// For an operation with a uniform right operand. `flat` says that its results at the two ends are equal.
std::optional<Word> stride_by_uniform(Opcode op, Lanes a, Word b, bool flat, Ends ends) {
  const std::optional<Word> level = flat ? std::optional<Word>(0) : std::nullopt;
  const auto quotient = [&](Word divisor) {
    const std::optional<Word> stride = checked(Opcode::div_exact, a.stride, divisor);
    return stride ? stride : level;
  };
  switch (op) {
    case Opcode::shift_left: return checked(op, a.stride, b);
    case Opcode::shift_right: return b < 62 ? quotient(Word{1} << b) : level;
    case Opcode::div:
    case Opcode::div_up: return quotient(b);
    case Opcode::div_exact: return checked(op, a.stride, b);
    case Opcode::mod:
      if (checked(op, a.stride, b) == 0) return 0;
      if (checked(Opcode::div, a.at(ends.first), b) != checked(Opcode::div, a.at(ends.last), b)) return {};
      return a.stride;
    case Opcode::trips: return b == 1 && std::min(a.at(ends.first), a.at(ends.last)) >= -1 ? a.stride : level;
    case Opcode::lg_down:
    case Opcode::lg_up: return level;
    default: return std::nullopt;
  }
}

// The stride of op(a, b), given that it does not fail at either end.
std::optional<Word> stride_of(Opcode op, Lanes a, Lanes b, Word at_first, Word at_last, Ends ends) {
  switch (op) {
    case Opcode::add:
    case Opcode::wrapping_add: return checked(Opcode::add, a.stride, b.stride);
    case Opcode::subtract:
    case Opcode::wrapping_subtract: return checked(Opcode::subtract, a.stride, b.stride);
    case Opcode::multiply:
    case Opcode::wrapping_multiply:
      if (a.is_uniform()) return checked(Opcode::multiply, a.base, b.stride);
      return b.is_uniform() ? checked(Opcode::multiply, a.stride, b.base) : std::nullopt;
    case Opcode::within:
    case Opcode::same:
    case Opcode::at_most: return a.stride;
    case Opcode::min:
    case Opcode::max:
      if (at_first == a.at(ends.first) && at_last == a.at(ends.last)) return a.stride;
      if (at_first == b.at(ends.first) && at_last == b.at(ends.last)) return b.stride;
      return std::nullopt;
    default:
      return b.is_uniform() ? stride_by_uniform(op, a, b.base, at_first == at_last, ends) : std::nullopt;
  }
}

std::optional<Grid> as_grid(Lanes value, Lane width) {
  if (value.is_grid()) return value.grid();
  const std::optional<Word> per_row =
      value.is_line() ? checked(Opcode::multiply, value.stride, width) : std::nullopt;
  if (!per_row || !Lanes::is_usable_stride(*per_row)) return std::nullopt;
  return Grid{value.base, *per_row, value.stride, width};
}

bool is_linear(Opcode op, Lanes a, Lanes b) {
  if (op == Opcode::multiply || op == Opcode::wrapping_multiply) return a.is_uniform() || b.is_uniform();
  return op == Opcode::add || op == Opcode::subtract || op == Opcode::wrapping_add ||
         op == Opcode::wrapping_subtract || op == Opcode::within;
}

}  // namespace

// Three edges take in all four corners, and a plane has its extremes there.
std::optional<Grid> apply_to_grids(Opcode op, Lanes a, Lanes b, Lane first, Lane last) {
  const Lane width = (a.is_grid() ? a : b).grid().width;
  const std::optional<Grid> x = as_grid(a, width), y = as_grid(b, width);
  if (!x || !y || !is_linear(op, a, b)) return std::nullopt;
  const Corners corners(first, last, width);
  // A line is exact only on the lanes themselves, and the rectangle may reach past them.
  const bool is_full =
      corners.top * width + corners.left == first && corners.bottom * width + corners.right == last;
  if (!is_full && ((a.is_line() && !a.is_uniform()) || (b.is_line() && !b.is_uniform()))) return std::nullopt;
  const auto along = [&](Lane row) {
    return apply_to_lines(op, {x->at(row, 0), x->per_column}, {y->at(row, 0), y->per_column}, corners.left,
                          corners.right);
  };
  const std::optional<Lanes> top = along(corners.top), bottom = along(corners.bottom);
  const std::optional<Lanes> side =
      apply_to_lines(op, {x->at(0, corners.left), x->per_row}, {y->at(0, corners.left), y->per_row},
                     corners.top, corners.bottom);
  if (!top || !bottom || !side) return std::nullopt;
  return Grid{minus(top->base, times(side->stride, corners.top)), side->stride, top->stride, width};
}

bool is_one_to_one(const Grid& grid, Lane first, Lane last) {
  const Corners corners(first, last, grid.width);
  const Word down = std::abs(grid.per_row), across = std::abs(grid.per_column);
  return down > 0 && across > 0 &&
         (down / across > corners.right - corners.left || across / down > corners.bottom - corners.top);
}

std::optional<Lanes> apply_to_lines(Opcode op, Lanes a, Lanes b, Lane first, Lane last) {
  const Ends ends{first, last};
  if (a.is_interval()) return apply_to_interval(op, a, b, ends);
  if (!a.is_line() || !b.is_line()) return std::nullopt;
  if (op == Opcode::less || op == Opcode::less_equal) {
    const Lanes below = where_below(a, b, op == Opcode::less, ends);
    return interval(below.begin(), below.end(), true, ends);
  }
  if (op == Opcode::equal || op == Opcode::not_equal) {
    return intersection(where_below(a, b, false, ends), where_below(b, a, false, ends), op == Opcode::equal,
                        ends);
  }
  const std::optional<Word> at_first = checked(op, a.at(first), b.at(first));
  const std::optional<Word> at_last = checked(op, a.at(last), b.at(last));
  if (!at_first || !at_last) return std::nullopt;
  const std::optional<Word> stride = stride_of(op, a, b, *at_first, *at_last, ends);
  if (!stride || !Lanes::is_usable_stride(*stride)) return std::nullopt;
  return Lanes::through(first, *at_first, *stride);
}

}  // namespace pram::machine
