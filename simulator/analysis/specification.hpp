// What the cells of a scan, a prescan or a reduction must hold after a run on symbols.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pram/result.hpp"

namespace pram {

struct Specification {
  enum class Kind : std::uint8_t { scan, prescan, reduce };
  enum class Cell : std::uint8_t { only, first, last };
  Kind kind = Kind::scan;
  std::string output;      // may be empty if just one output has the right shape
  Cell cell = Cell::only;  // where a reduction leaves its total, if that is in an array
};

std::vector<std::string> specification_names();  // in the order of Kind
std::string to_string(Specification::Kind kind);

struct WrongCell {
  std::string name, holds, wanted;  // "A[2]", "a1..a2", "a0..a2"
  std::optional<Symbol::BadJoin> bad_join;
};

struct Mismatch {
  Diagnostic diagnostic;
  std::optional<WrongCell> cell;
};

// The outputs that could be the one meant, by their name or else by their shape.
std::vector<const Output*> candidate_outputs(const Specification& specification, const Result& result);

// Of several wrong cells, this gives the one that went wrong first. `source` is the program's own text.
std::optional<Mismatch> judge(const Specification& specification, const Output& output, std::int64_t size,
                              const Source& source);

std::string to_string(const Symbol::Piece& piece);

}  // namespace pram
