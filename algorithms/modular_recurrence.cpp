// x[i] = a[i] x[i-1] + b[i] modulo a 63-bit number, as a scan of maps. Work n.
//
// It uses threads but no vectors, which have no 128-bit product and took twice as long as a plain loop.
#include <algorithm>

#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

namespace pram::inline kernels {
namespace {

using namespace impl;
using Word = std::uint64_t;

// Residues without division, by Montgomery's method: a factor is held times 2^64, and a product sheds it.
class Residues {
 public:
  explicit Residues(Word modulus) : modulus_(modulus), inverse_(modulus) {
    for (int i = 0; i < 5; ++i) inverse_ *= 2 - modulus * inverse_;  // each turn doubles the right bits
    const Word one = -modulus % modulus;
    one_squared_ = __uint128_t{one} * one % modulus;
  }

  // The map x -> a x + b, with the factor as `extra`.
  Summary map(Word a, Word b) const { return {b < modulus_ ? b : b % modulus_, multiply(a, one_squared_)}; }
  Word apply(Summary map, Word x) const { return multiply_add(map.extra, x, map.value); }
  Summary compose(Summary first, Summary second) const {
    return {apply(second, first.value), multiply(second.extra, first.extra)};
  }

 private:
  static Word high_product(Word a, Word b) { return __uint128_t{a} * b >> 64; }
  Word raised(Word difference) const { return std::min(difference, difference + modulus_); }
  Word multiply(Word a, Word x) const { return multiply_add(a, x, 0); }
  Word multiply_add(Word a, Word x, Word b) const {
    const Word sum = high_product(a, x) + b;
    return raised(std::min(sum, sum - modulus_) - high_product(a * inverse_ * x, modulus_));
  }

  Word modulus_, inverse_, one_squared_;
};

Summary summarize(const ScanJob& job, Range range) {
  const Residues residues(job.modulus);
  const auto *a = static_cast<const Word*>(job.extras), *b = static_cast<const Word*>(job.values);
  Summary all = residues.map(1, 0);
  for (std::size_t i = range.begin; i < range.end; ++i) all = residues.compose(all, residues.map(a[i], b[i]));
  return all;
}

Summary combine(const ScanJob& job, Summary left, Summary right) {
  return Residues(job.modulus).compose(left, right);
}

Word scan_in_order(const ScanJob& job, Range range, Summary before, std::size_t /* ahead */) {
  const Residues residues(job.modulus);
  const auto *a = static_cast<const Word*>(job.extras), *b = static_cast<const Word*>(job.values);
  Word *out = static_cast<Word*>(job.out), x = before.value;
  for (std::size_t i = range.begin; i < range.end; ++i)
    out[i] = x = residues.apply(residues.map(a[i], b[i]), x);
  return x;
}

constexpr ScanKernel kKernel{summarize, combine, scan_in_order, sizeof(Word), 2 * sizeof(Word), false};

}  // namespace

void modular_recurrence(std::span<const Word> a, std::span<const Word> b, std::span<Word> out, Word modulus,
                        Word initial, Execution execution) {
  if (modulus % 2 == 0 || modulus >> 63 != 0) refuse("the modulus must be odd and below 2^63");
  require_recurrence(input(a), input(b), output(out));
  const ScanJob job{
      .values = b.data(), .extras = a.data(), .out = out.data(), .size = a.size(), .modulus = modulus};
  run_scan(kKernel, job, {initial % modulus}, execution);
}

}  // namespace pram::inline kernels
