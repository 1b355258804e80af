// Rows of cells, set out in columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "pram/value.hpp"

namespace pram::cli {

struct Strip {
  std::string label;
  std::function<std::string(std::size_t)> cell;
  std::string gap = "…";  // stands for cells that are left out
};

// Some of `length` positions, in order.
struct Selection {
  std::size_t length = 0;
  std::vector<std::size_t> positions;

  bool is_whole() const { return positions.size() == length; }
};

// All of them if there are at most `most`, and otherwise the first few and the last few.
Selection select_ends(std::size_t length, std::size_t most);

inline constexpr std::size_t kMostCellsShown = 64, kMostRowsShown = 16;

// An array as rows of its last dimension.
struct Shape {
  std::size_t rows = 1, columns = 1;
};
Shape shape_of(const Data& data);

// Even columns all have one width, of two or more, so that a picture keeps its shape from step to step.
enum class Spacing : std::uint8_t { tight, even };

// Strips that are too wide for the terminal continue below, together. Blank lines are left out.
std::string strips_text(const std::vector<Strip>& strips, const Selection& selection, Spacing spacing);

}  // namespace pram::cli
