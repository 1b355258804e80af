#include "cli/native/finished_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "simulator/text/words.hpp"

namespace pram::native {
namespace {

[[noreturn]] void lacks(const char* what, std::size_t needed) {
  throw NoCounterpart(
      fmt::format("the kernel needs {} in the header", counted(static_cast<std::int64_t>(needed), what)));
}

template <class T>
T number(const Value& value) {
  if (const auto* integer = value.get_if<std::int64_t>()) return static_cast<T>(*integer);
  const double* real = value.get_if<double>();
  if (real == nullptr) return 0;  // garbage, which a comparison looks for separately
  if constexpr (std::is_integral_v<T>) {
    return *real > 0 ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min();
  }
  return static_cast<T>(*real);
}

}  // namespace

const Data& FinishedRun::input(std::size_t place) const {
  const auto& inputs = program.header().inputs;
  if (place >= inputs.size()) lacks("input", place + 1);
  return options.values.at(inputs[place].name);
}

const Output& FinishedRun::output(std::size_t place) const {
  if (place >= result.outputs.size()) lacks("output", place + 1);
  return result.outputs[place];
}

const Data& FinishedRun::parameter(const std::string& name) const {
  for (const Output& parameter : result.parameters) {
    if (parameter.name == name) return parameter.data;
  }
  throw NoCounterpart(fmt::format("the kernel needs `param {}` in the header", name));
}

template <class T>
Cells<T>::Cells(const Data& data) {
  if (data.type.is_tuple()) throw NoCounterpart("the kernels take numbers, and these cells are tuples");
  if (data.type.scalar == Scalar::symbol) throw NoCounterpart("the kernels take numbers, not symbols");

  if (data.type.scalar == Scalar::real && std::is_integral_v<T>) {
    throw NoCounterpart("the kernel has integers where this run has reals");
  }
  std::span<const T>& view = *this;
  if (data.type.scalar == (std::is_integral_v<T> ? Scalar::integer : Scalar::real)) {
    view = {reinterpret_cast<const T*>(data.words.data()), data.size()};
    return;
  }
  converted_.resize(data.size());
  for (std::size_t i = 0; i < converted_.size(); ++i) converted_[i] = number<T>(data.at(i));
  view = converted_;
}

template class Cells<std::int64_t>;
template class Cells<double>;

void require_finite(const Data& data) {
  if (data.type.scalar != Scalar::extended) return;
  const Cells<double> numbers(data);
  if (std::any_of(numbers.begin(), numbers.end(), [](double x) { return std::isinf(x); })) {
    throw NoCounterpart("a processor's integers have no infinity to compute with");
  }
}

std::vector<std::uint8_t> flags(const Data& data) {
  const auto convert = [&]<class T>(T) {
    const Cells<T> numbers(data);
    std::vector<std::uint8_t> set(numbers.size());
    std::transform(numbers.begin(), numbers.end(), set.begin(), [](T x) { return x != 0; });
    return set;
  };
  return with_number_type(convert, data);
}

}  // namespace pram::native
