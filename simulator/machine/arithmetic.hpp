// Every operation on numbers, written once. The same body folds constants, serves one processor, and is
// vectorised over a tile. Each is total: it returns some word for any operands, and ORs a fault into `fault`.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "pram/value.hpp"

namespace pram::machine {

enum FaultKind : std::uint8_t { no_fault, overflow, division_by_zero, not_whole, domain, refused };

// Infinity among integers. It is an unremarkable number, so that the largest integers stay usable as data.
constexpr Word kInfinity = INT64_MAX - 0x1F3D5B79;

// Integers up to this size stand for themselves among symbols.
constexpr Word kLargestSymbolicNumber = (Word{1} << 61) - 1;

inline double as_real(Word word) {
  double real = 0;
  std::memcpy(&real, &word, sizeof real);
  return real;
}

inline Word as_word(double real) {
  Word word = 0;
  std::memcpy(&word, &real, sizeof word);
  return word;
}

inline std::uint64_t bits(Word word) { return static_cast<std::uint64_t>(word); }

// The finaliser of SplitMix64.
inline std::uint64_t scramble(std::uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

inline Word plus(Word a, Word b) { return static_cast<Word>(bits(a) + bits(b)); }
inline Word minus(Word a, Word b) { return static_cast<Word>(bits(a) - bits(b)); }
inline Word times(Word a, Word b) { return static_cast<Word>(bits(a) * bits(b)); }

namespace arithmetic {

inline Word fail(Word& fault, FaultKind kind) {
  fault |= kind;
  return 0;
}

// Addition and subtraction find overflow in the sign bits, which vectorises; the compiler's builtins do not.
inline Word add(Word a, Word b, Word& fault) {
  const Word sum = plus(a, b);
  fault |= static_cast<Word>(bits((a ^ sum) & (b ^ sum)) >> 63);
  return sum;
}

inline Word subtract(Word a, Word b, Word& fault) {
  const Word difference = minus(a, b);
  fault |= static_cast<Word>(bits((a ^ b) & (a ^ difference)) >> 63);
  return difference;
}

inline Word multiply(Word a, Word b, Word& fault) {
  Word product = 0;
  fault |= static_cast<Word>(__builtin_mul_overflow(a, b, &product));
  return product;
}

inline Word mod(Word a, Word b, Word& fault) {
  if (b == 0) return fail(fault, division_by_zero);
  if (b == -1) return 0;
  const Word rest = a % b;
  return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

inline Word div(Word a, Word b, Word& fault) {
  if (b == 0) return fail(fault, division_by_zero);
  if (b == -1) return subtract(0, a, fault);
  return a / b - static_cast<Word>(a % b != 0 && (a ^ b) < 0);
}

inline Word div_up(Word a, Word b, Word& fault) { return div(a, b, fault) + (mod(a, b, fault) != 0 ? 1 : 0); }

inline Word div_exact(Word a, Word b, Word& fault) {
  return mod(a, b, fault) == 0 ? div(a, b, fault) : fail(fault, not_whole);
}

inline Word power(Word base, Word exponent, Word& fault) {
  if (exponent < 0) return fail(fault, domain);
  if (base == 2 && exponent < 63) return Word{1} << exponent;
  Word result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = multiply(result, base, fault);
    if (exponent > 1) base = multiply(base, base, fault);
  }
  return result;
}

inline Word shift_left(Word a, Word count, Word& fault) {
  if (count < 0) return fail(fault, domain);
  if (count > 63) return a == 0 ? 0 : fail(fault, overflow);
  const auto shifted = static_cast<Word>(bits(a) << count);
  fault |= static_cast<Word>(shifted >> count != a);
  return shifted;
}

inline Word shift_right(Word a, Word count, Word& fault) {
  fault |= count < 0 ? domain : no_fault;
  return a >> std::min<std::uint64_t>(bits(count), 63);
}

// The other two divisions by 2^count, for a count from 0 to 62.
inline Word shift_right_up(Word a, Word count, Word&) {
  return (a >> count) + ((a & ((Word{1} << count) - 1)) != 0 ? 1 : 0);
}

inline Word shift_right_exact(Word a, Word count, Word& fault) {
  fault |= (a & ((Word{1} << count) - 1)) != 0 ? not_whole : no_fault;
  return a >> count;
}

inline Word bit_and(Word a, Word b, Word&) { return a & b; }
inline Word bit_or(Word a, Word b, Word&) { return a | b; }
inline Word bit_xor(Word a, Word b, Word&) { return a ^ b; }
inline Word equal(Word a, Word b, Word&) { return a == b; }
inline Word not_equal(Word a, Word b, Word&) { return a != b; }
inline Word less(Word a, Word b, Word&) { return a < b; }
inline Word less_equal(Word a, Word b, Word&) { return a <= b; }
inline Word min(Word a, Word b, Word&) { return std::min(a, b); }
inline Word max(Word a, Word b, Word&) { return std::max(a, b); }

inline Word lg_down(Word a, Word, Word& fault) {
  return a < 0 ? fail(fault, domain) : 63 - __builtin_clzll(bits(a) | 1);
}

inline bool has_whole_lg(Word a) { return a <= 0 || (a & (a - 1)) == 0; }
inline Word lg_up(Word a, Word, Word& fault) { return lg_down(a, 0, fault) + (has_whole_lg(a) ? 0 : 1); }

inline Word lg_exact(Word a, Word, Word& fault) {
  return has_whole_lg(a) ? lg_down(a, 0, fault) : fail(fault, not_whole);
}

// Stays strictly between two integers unless it is whole, so that rounding it later is still exact.
inline Word lg_real(Word a, Word, Word& fault) {
  const auto below = static_cast<double>(lg_down(a, 0, fault));
  if (has_whole_lg(a)) return as_word(below);
  return as_word(
      std::clamp(std::log2(static_cast<double>(a)), std::nextafter(below, 64), std::nextafter(below + 1, 0)));
}

inline Word to_real(Word a, Word, Word& fault) {
  const auto real = static_cast<double>(a);
  return real < 0x1p63 && static_cast<Word>(real) == a ? as_word(real) : fail(fault, overflow);
}

// -1, 0 or 1.
inline Word infinity_sign(Word a) {
  return static_cast<Word>(a == kInfinity) - static_cast<Word>(a == -kInfinity);
}

inline Word to_extended(Word a, Word, Word& fault) {
  fault |= static_cast<Word>(infinity_sign(a) != 0);
  return a;
}

inline Word to_symbol(Word a, Word, Word& fault) {
  return a >= -kLargestSymbolicNumber && a <= kLargestSymbolicNumber ? a : fail(fault, overflow);
}

inline Word extended_to_integer(Word a, Word, Word& fault) {
  return infinity_sign(a) == 0 ? a : fail(fault, not_whole);
}

inline Word extended_to_real(Word a, Word, Word& fault) {
  return infinity_sign(a) == 0 ? to_real(a, 0, fault) : as_word(a > 0 ? HUGE_VAL : -HUGE_VAL);
}

inline Word extended_add(Word a, Word b, Word& fault) {
  if (infinity_sign(a) == 0 && infinity_sign(b) == 0) return to_extended(add(a, b, fault), 0, fault);
  if (infinity_sign(a) == -infinity_sign(b)) return fail(fault, domain);
  return infinity_sign(a) != 0 ? a : b;
}

inline Word extended_negate(Word a, Word, Word& fault) { return subtract(0, a, fault); }

inline Word extended_multiply(Word a, Word b, Word& fault) {
  if (infinity_sign(a) == 0 && infinity_sign(b) == 0) return to_extended(multiply(a, b, fault), 0, fault);
  if (a == 0 || b == 0) return fail(fault, domain);
  return (a ^ b) < 0 ? -kInfinity : kInfinity;
}

inline Word extended_less(Word a, Word b, Word&) {
  return infinity_sign(a) == infinity_sign(b) ? a < b : infinity_sign(a) < infinity_sign(b);
}

inline Word extended_min(Word a, Word b, Word& fault) { return extended_less(b, a, fault) != 0 ? b : a; }
inline Word extended_max(Word a, Word b, Word& fault) { return extended_less(a, b, fault) != 0 ? b : a; }

// Infinity may come only from infinity, and there is no NaN.
inline Word checked_real(double result, Word a, Word b, Word& fault) {
  const double largest = std::max(std::fabs(as_real(a)), std::fabs(as_real(b)));
  fault |= static_cast<Word>(std::isnan(result)) * domain;
  fault |= static_cast<Word>(largest < HUGE_VAL) & static_cast<Word>(std::fabs(result) == HUGE_VAL);
  return as_word(result + 0.0);  // -0 becomes 0, so equal reals have equal bits
}

inline Word real_add(Word a, Word b, Word& fault) {
  return checked_real(as_real(a) + as_real(b), a, b, fault);
}

inline Word real_subtract(Word a, Word b, Word& fault) {
  return checked_real(as_real(a) - as_real(b), a, b, fault);
}

inline Word real_multiply(Word a, Word b, Word& fault) {
  return checked_real(as_real(a) * as_real(b), a, b, fault);
}

inline Word real_divide(Word a, Word b, Word& fault) {
  return as_real(b) == 0 ? fail(fault, division_by_zero) : checked_real(as_real(a) / as_real(b), a, b, fault);
}

inline Word real_power(Word a, Word b, Word& fault) {
  if (as_real(a) == 0 && as_real(b) < 0) return fail(fault, division_by_zero);
  return checked_real(std::pow(as_real(a), as_real(b)), a, b, fault);
}

inline Word real_sqrt(Word a, Word, Word& fault) {
  return as_real(a) < 0 ? fail(fault, domain) : as_word(std::sqrt(as_real(a)));
}

inline Word real_lg(Word a, Word, Word& fault) {
  if (as_real(a) < 0) return fail(fault, domain);
  return as_real(a) == 0 ? 0 : as_word(std::log2(as_real(a)));
}

inline Word real_ln(Word a, Word, Word& fault) {
  return as_real(a) <= 0 ? fail(fault, domain) : as_word(std::log(as_real(a)));
}

inline Word real_exp(Word a, Word, Word& fault) { return checked_real(std::exp(as_real(a)), a, 0, fault); }
inline Word real_sin(Word a, Word, Word& fault) { return checked_real(std::sin(as_real(a)), a, 0, fault); }
inline Word real_cos(Word a, Word, Word& fault) { return checked_real(std::cos(as_real(a)), a, 0, fault); }

inline Word real_less(Word a, Word b, Word&) { return as_real(a) < as_real(b); }
inline Word real_min(Word a, Word b, Word&) { return as_real(b) < as_real(a) ? b : a; }
inline Word real_max(Word a, Word b, Word&) { return as_real(a) < as_real(b) ? b : a; }

inline Word real_to_integer(Word a, Word, Word& fault) {
  const double real = as_real(a);
  if (std::isinf(real) || std::floor(real) != real) return fail(fault, not_whole);
  return real >= -0x1p63 && real < 0x1p63 ? static_cast<Word>(real) : fail(fault, overflow);
}

inline Word real_floor(Word a, Word, Word& fault) {
  return real_to_integer(as_word(std::floor(as_real(a))), 0, fault);
}
inline Word real_ceil(Word a, Word, Word& fault) {
  return real_to_integer(as_word(std::ceil(as_real(a))), 0, fault);
}

inline Word wrapping_add(Word a, Word b, Word&) { return plus(a, b); }
inline Word wrapping_subtract(Word a, Word b, Word&) { return minus(a, b); }
inline Word wrapping_multiply(Word a, Word b, Word&) { return times(a, b); }

// The three checks pass their first operand on, so that what depends on it cannot run before them.
inline Word within(Word offset, Word length, Word& fault) {
  fault |= bits(offset) < bits(length) ? no_fault : refused;
  return offset;
}

inline Word same(Word a, Word b, Word& fault) {
  fault |= a == b ? no_fault : refused;
  return a;
}

inline Word at_most(Word a, Word b, Word& fault) {
  fault |= a <= b ? no_fault : refused;
  return a;
}

// The number of values in a range, from last - first and its stride.
inline Word trips(Word distance, Word stride, Word& fault) {
  if (stride == 0) return fail(fault, domain);
  return std::max<Word>(0, add(stride == 1 ? distance : div(distance, stride, fault), 1, fault));
}

// A number from 0 to `most`.
inline Word draw(Word seed, Word most, Word& fault) {
  return most < 0 ? fail(fault, domain) : static_cast<Word>(scramble(bits(seed)) % (bits(most) + 1));
}

}  // namespace arithmetic
}  // namespace pram::machine
