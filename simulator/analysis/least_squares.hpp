// Least squares with columns that come and go in stack order, so that a search through many formulas pays
// for one column at each. It keeps a QR factorisation, by modified Gram-Schmidt.
#pragma once

#include <array>
#include <vector>

namespace pram {

class LeastSquares {
 public:
  static constexpr int kMostColumns = 6;
  using Column = std::vector<double>;
  using Numbers = std::array<double, kMostColumns>;

  explicit LeastSquares(const Column& target);

  // Adds nothing, and gives false, if the other columns already span this one.
  bool push(const Column& column);
  void pop() { --columns_; }

  int columns() const { return columns_; }
  int spare_rows() const { return static_cast<int>(residuals_[0].size()) - columns_; }
  double squared_residual() const;
  Numbers coefficients() const;
  Numbers standard_errors() const;  // of the coefficients
  double volume() const;            // of the box that the columns span

 private:
  Numbers solve(Numbers right_side) const;

  int columns_ = 0;
  std::array<Column, kMostColumns> q_;
  std::array<Numbers, kMostColumns> r_{};  // r_[column][row]
  Numbers projections_{};
  std::array<Column, kMostColumns + 1> residuals_;  // with no column, with one, ...
};

}  // namespace pram
