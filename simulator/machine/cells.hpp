// Between the machine's words and the values that go in and out of a run.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pram/value.hpp"
#include "simulator/machine/code.hpp"

namespace pram::machine {

// The value whose fields lie `gap` words apart.
Value decode(const Type& type, const Word* words, std::size_t gap, const SymbolTable* symbols);

// -0.0 becomes 0, so that equal values have equal bits.
inline Word canonical(Word word, Scalar scalar) {
  return scalar == Scalar::real && word == INT64_MIN ? 0 : word;
}

// Nothing if digits would be lost.
std::optional<Word> widen(Word word, Scalar from, Scalar to);

// Whether the cell at this address of garbage memory has been written.
Word& written_flag(Word address);

// Copies out the cells of an array or slice. Strides are in bytes.
Data copy_out(const Type& type, Word address, const std::vector<Bounds>& bounds,
              const std::vector<Word>& strides, bool garbage);

// Fills a new array from an input. Returns the first word that cannot be widened to `type`, if any.
std::optional<Word> copy_in(const Data& input, const Type& type, Word address, const Code& code);

void fill_with_junk(const Type& type, Word address, Word cells, Word cell_bytes, std::uint64_t seed);

}  // namespace pram::machine
