// Collects the numbers that a reader finds, and packs them with the narrowest type that loses nothing.
#pragma once

#include <vector>

#include "pram/value.hpp"
#include "simulator/inputs/data/number.hpp"

namespace pram::inputs {

class Cells {
 public:
  std::vector<Bounds> bounds;
  Type shape;  // of one cell; its scalars are decided by finish()

  // In reading order: cell by cell, and in a cell field by field.
  void add(Number number) {
    if (number.is_real || !is_real_.empty()) {
      if (is_real_.empty()) is_real_.resize(words_.size());
      is_real_.push_back(number.is_real);
    }
    words_.push_back(number.bits);
  }
  void reserve(std::size_t numbers) { words_.reserve(numbers); }
  std::size_t count() const { return words_.size(); }

  void make_integers_if_all_whole();
  Data finish() &&;  // throws std::invalid_argument if an integer would lose digits

 private:
  Number at(std::size_t k) const { return {words_[k], !is_real_.empty() && is_real_[k] != 0}; }
  Scalar widen(std::size_t field, std::size_t width);

  std::vector<Word> words_;
  std::vector<std::uint8_t> is_real_;  // empty while all are integers
};

// A scalar, or a flat tuple of that many fields.
Type flat_shape(std::size_t width);

}  // namespace pram::inputs
