// A finished run's inputs and outputs, in the forms that the kernels take.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "pram/simulator.hpp"

namespace pram::native {

// Says, as a clause, why no kernel does what this run did.
struct NoCounterpart : std::runtime_error {
  using runtime_error::runtime_error;
};

// A kernel takes a program's inputs and outputs by their places in the header, whatever their names.
struct FinishedRun {
  const Program& program;
  const Options& options;
  const Result& result;

  // These throw NoCounterpart if the program has no such thing.
  const Data& input(std::size_t place) const;
  const Output& output(std::size_t place) const;
  const Data& parameter(const std::string& name) const;
};

// Calls `use` with a zero of the type that holds the cells of them all: std::int64_t or double.
template <class Use, class... Arrays>
auto with_number_type(Use&& use, const Arrays&... arrays) {
  return (... || (arrays.type.scalar == Scalar::real)) ? use(double{}) : use(std::int64_t{});
}

// As integers, inf and -inf become the largest and the smallest. That is right only for comparing and moving,
// so a kernel that computes calls require_finite() too. Tuples and symbols throw NoCounterpart.
template <class T>
class Cells : public std::span<const T> {
 public:
  explicit Cells(const Data& data);  // views the data's own words where it can, since they may be gigabytes
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;

 private:
  std::vector<T> converted_;
};

template <class T>
std::vector<T> cells(const Data& data) {
  const Cells<T> view(data);
  return {view.begin(), view.end()};
}
void require_finite(const Data& data);

template <class T>
T only_cell(const Data& data) {
  if (data.size() != 1) throw NoCounterpart("the kernel takes one number where this program has an array");
  return Cells<T>(data)[0];
}

std::vector<std::uint8_t> flags(const Data& data);

}  // namespace pram::native
