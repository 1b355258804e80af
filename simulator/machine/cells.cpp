#include "simulator/machine/cells.hpp"

#include "simulator/machine/lanes.hpp"
#include "simulator/machine/symbols.hpp"

namespace pram::machine {
namespace {

Value decode_scalar(Scalar scalar, Word word, const SymbolTable* symbols) {
  if (scalar == Scalar::real) return as_real(word);
  if (scalar == Scalar::symbol)
    return symbols != nullptr ? symbols->describe(word) : SymbolTable().describe(word);
  if (scalar == Scalar::extended && arithmetic::infinity_sign(word) != 0)
    return word > 0 ? HUGE_VAL : -HUGE_VAL;
  return word;
}

template <class Function>
void for_each_row(Word address, const std::vector<Bounds>& bounds, const std::vector<Word>& strides,
                  std::size_t dimension, Function function) {
  if (bounds.empty()) return function(address, 1, kWordBytes);
  if (dimension + 1 == bounds.size()) return function(address, bounds.back().length, strides.back());
  for (Word k = 0; k < bounds[dimension].length; ++k) {
    for_each_row(address + k * strides[dimension], bounds, strides, dimension + 1, function);
  }
}

}  // namespace

Value decode(const Type& type, const Word* words, std::size_t gap, const SymbolTable* symbols) {
  if (!type.is_tuple()) return decode_scalar(type.scalar, *words, symbols);
  std::vector<Value> fields;
  std::size_t position = 0;
  for (const Type& field : type.fields) {
    fields.push_back(decode(field, words + position * gap, gap, symbols));
    position += field.width();
  }
  return fields;
}

std::optional<Word> widen(Word word, Scalar from, Scalar to) {
  const std::optional<Opcode> op = widening(from, to);
  Word fault = 0;
  if (op) word = apply(*op, word, 0, fault);
  return fault == 0 ? std::optional(word) : std::nullopt;
}

Word& written_flag(Word address) { return *pointer(address + kWrittenFlagOffset); }

Data copy_out(const Type& type, Word address, const std::vector<Bounds>& bounds,
              const std::vector<Word>& strides, bool garbage) {
  Data data{bounds, type};
  if (!type.is_tuple() && type.scalar == Scalar::unknown) data.type.scalar = Scalar::integer;
  if (data.size() == 0) return data;
  data.words.reserve(data.size() * type.width());
  for (std::size_t field = 0; field < type.width(); ++field) {
    for_each_row(address, bounds, strides, 0, [&](Word row, Word length, Word stride) {
      if (stride == kWordBytes && field == 0)
        return void(data.words.insert(data.words.end(), pointer(row), pointer(row) + length));
      for (Word k = 0; k < length; ++k) data.words.push_back(pointer(row + k * stride)[field]);
    });
  }
  if (!garbage) return data;
  for_each_row(address, bounds, strides, 0, [&](Word row, Word length, Word stride) {
    for (Word k = 0; k < length; ++k) data.garbage.push_back(written_flag(row + k * stride) == 0);
  });
  if (std::find(data.garbage.begin(), data.garbage.end(), true) == data.garbage.end()) data.garbage.clear();
  return data;
}

std::optional<Word> copy_in(const Data& input, const Type& type, Word address, const Code& code) {
  const std::size_t cells = input.size(), step = static_cast<std::size_t>(code.cell_bytes(type) / kWordBytes);
  const std::vector<Scalar> from = input.type.leaves(), to = type.leaves();
  for (std::size_t field = 0; field < from.size() && cells > 0; ++field) {
    const Word* in = &input.words[field * cells];
    Word* out = pointer(address) + field;
    for (std::size_t k = 0; k < cells; ++k) out[k * step] = canonical(in[k], from[field]);
    for (std::size_t k = 0; from[field] != to[field] && k < cells; ++k) {
      const std::optional<Word> widened = widen(in[k], from[field], to[field]);
      if (!widened) return in[k];
      out[k * step] = *widened;
    }
  }
  for (std::size_t k = 0; code.garbage && k < cells; ++k)
    written_flag(address_of(pointer(address) + k * step)) = 1;
  return std::nullopt;
}

// Small numbers, so that a read of garbage is reported as that, and not as the overflow that it leads to.
void fill_with_junk(const Type& type, Word address, Word cells, Word cell_bytes, std::uint64_t seed) {
  const std::vector<Scalar> leaves = type.leaves();
  for (Word cell = 0; cell < cells; ++cell) {
    Word* word = pointer(address + cell * cell_bytes);
    for (const Scalar leaf : leaves) {
      const auto junk = static_cast<Word>(1 + scramble(seed++) % 99);
      *word++ = leaf == Scalar::real ? as_word(static_cast<double>(junk)) : junk;
    }
  }
}

}  // namespace pram::machine
