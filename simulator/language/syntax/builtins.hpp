// The functions and constants that every program has, unless its own names hide them.
#pragma once

#include <cstdint>
#include <limits>
#include <numbers>
#include <string_view>
#include <variant>

namespace pram {

enum class Builtin : std::uint8_t {
  op,
  min,
  max,
  abs,
  lg,
  sqrt,
  sin,
  cos,
  exp,
  ln,
  floor,
  ceil,
  len,
  random
};

struct BuiltinFunction {
  std::string_view name;
  Builtin builtin;
  std::size_t arguments;
  bool takes_more = false;
};

inline constexpr BuiltinFunction kBuiltinFunctions[] = {
    {"op", Builtin::op, 2},     {"min", Builtin::min, 2, true}, {"max", Builtin::max, 2, true},
    {"abs", Builtin::abs, 1},   {"lg", Builtin::lg, 1},         {"log", Builtin::lg, 1},
    {"sqrt", Builtin::sqrt, 1}, {"sin", Builtin::sin, 1},       {"cos", Builtin::cos, 1},
    {"exp", Builtin::exp, 1},   {"ln", Builtin::ln, 1},         {"floor", Builtin::floor, 1},
    {"ceil", Builtin::ceil, 1}, {"len", Builtin::len, 1},       {"random", Builtin::random, 2},
};

// Infinity is a `double`, as in pram::Value.
using Number = std::variant<std::int64_t, double>;

struct BuiltinConstant {
  std::string_view name;
  Number value;
  bool is_any_case = true;
};

inline constexpr BuiltinConstant kBuiltinConstants[] = {
    {"true", std::int64_t{1}},       {"false", std::int64_t{0}},
    {"nil", std::int64_t{-1}},       {"inf", std::numeric_limits<double>::infinity()},
    {"pi", std::numbers::pi, false},  // books call a processor Pi
};

constexpr const BuiltinFunction* find_builtin(std::string_view name) {
  for (const BuiltinFunction& function : kBuiltinFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

}  // namespace pram
