#include "simulator/analysis/least_squares.hpp"

#include <cmath>
#include <numeric>

namespace pram {
namespace {

using Column = LeastSquares::Column;

double dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Takes the part along `unit` out of `column`, and gives that part's length.
double remove_component(Column& column, const Column& unit) {
  const double length = dot(column, unit);
  for (std::size_t i = 0; i < column.size(); ++i) column[i] -= length * unit[i];
  return length;
}

}  // namespace

LeastSquares::LeastSquares(const Column& target) { residuals_[0] = target; }

bool LeastSquares::push(const Column& column) {
  Column& q = q_[columns_] = column;
  Numbers& r = r_[columns_];
  for (int j = 0; j < columns_; ++j) r[j] = remove_component(q, q_[j]);
  r[columns_] = std::sqrt(dot(q, q));
  if (r[columns_] <= 1e-11 * std::sqrt(dot(column, column))) return false;
  const double scale = 1 / r[columns_];
  for (double& x : q) x *= scale;
  residuals_[columns_ + 1] = residuals_[columns_];
  projections_[columns_] = remove_component(residuals_[columns_ + 1], q);
  ++columns_;
  return true;
}

double LeastSquares::squared_residual() const { return dot(residuals_[columns_], residuals_[columns_]); }

LeastSquares::Numbers LeastSquares::solve(Numbers right_side) const {
  for (int j = columns_ - 1; j >= 0; --j) {
    right_side[j] /= r_[j][j];
    for (int i = 0; i < j; ++i) right_side[i] -= r_[j][i] * right_side[j];
  }
  return right_side;
}

LeastSquares::Numbers LeastSquares::coefficients() const { return solve(projections_); }

LeastSquares::Numbers LeastSquares::standard_errors() const {
  Numbers errors{};
  for (int j = 0; j < columns_; ++j) {
    Numbers unit{};
    unit[j] = 1;
    const Numbers inverse = solve(unit);
    for (int i = 0; i <= j; ++i) errors[i] += inverse[i] * inverse[i];
  }
  const double variance = squared_residual() / spare_rows();
  for (double& error : errors) error = std::sqrt(error * variance);
  return errors;
}

double LeastSquares::volume() const {
  double product = 1;
  for (int j = 0; j < columns_; ++j) product *= r_[j][j];
  return product;
}

}  // namespace pram
