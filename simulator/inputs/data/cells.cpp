#include "simulator/inputs/data/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace pram::inputs {
namespace {

Scalar scalar_of(Number number) {
  if (!number.is_real) return Scalar::integer;
  return std::isinf(number.real()) ? Scalar::extended : Scalar::real;
}

Word as_real(Number number) {
  const double real = number.real();
  if (number.is_real || (real < 0x1p63 && static_cast<Word>(real) == number.bits))
    return Number::of_real(real).bits;
  throw std::invalid_argument(
      fmt::format("{} would lose digits: the array also holds reals, so it would become one", number.bits));
}

Word as_extended(Number number) {
  static const Word kAbove = Data::scalar(HUGE_VAL).words[0], kBelow = Data::scalar(-HUGE_VAL).words[0];
  if (number.is_real) return number.real() > 0 ? kAbove : kBelow;
  if (number.bits < kAbove && number.bits > kBelow) return number.bits;
  throw std::invalid_argument(fmt::format("{} is too large to share an array with inf", number.bits));
}

void name_scalars(Type& type, const Scalar*& next) {
  if (!type.is_tuple()) type.scalar = *next++;
  for (Type& field : type.fields) name_scalars(field, next);
}

std::vector<Word> field_by_field(const std::vector<Word>& words, std::size_t width) {
  const std::size_t cells = words.size() / width;
  std::vector<Word> packed(words.size());
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (std::size_t field = 0; field < width; ++field)
      packed[field * cells + cell] = words[cell * width + field];
  }
  return packed;
}

}  // namespace

Type flat_shape(std::size_t width) { return {.fields = std::vector<Type>(width > 1 ? width : 0)}; }

void Cells::make_integers_if_all_whole() {
  const auto is_fraction = [](Number number) {
    const double real = number.real();
    return scalar_of(number) == Scalar::real && (real != std::trunc(real) || std::abs(real) > 0x1p53);
  };
  for (std::size_t k = 0; k < is_real_.size(); ++k) {
    if (is_fraction(at(k))) return;
  }
  for (std::size_t k = 0; k < is_real_.size(); ++k) {
    if (scalar_of(at(k)) != Scalar::real) continue;
    words_[k] = static_cast<Word>(at(k).real());
    is_real_[k] = 0;
  }
}

Scalar Cells::widen(std::size_t field, std::size_t width) {
  Scalar widest = Scalar::integer;
  for (std::size_t k = field; k < is_real_.size(); k += width) widest = std::max(widest, scalar_of(at(k)));
  if (widest == Scalar::integer) return widest;
  for (std::size_t k = field; k < words_.size(); k += width) {
    words_[k] = widest == Scalar::real ? as_real(at(k)) : as_extended(at(k));
  }
  return widest;
}

Data Cells::finish() && {
  const std::size_t width = shape.width();
  std::vector<Scalar> scalars;
  scalars.reserve(width);
  for (std::size_t field = 0; field < width; ++field) scalars.push_back(widen(field, width));
  const Scalar* next = scalars.data();
  name_scalars(shape, next);
  return {std::move(bounds), std::move(shape),
          width == 1 ? std::move(words_) : field_by_field(words_, width)};
}

}  // namespace pram::inputs
