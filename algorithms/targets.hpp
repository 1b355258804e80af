// Choosing among the copies of a function that Highway compiles, one for each instruction set.
//
// HWY_DYNAMIC_DISPATCH would do this, but it calls into Highway's shared library, which measures a timer for
// 5 ms as it loads. That is most of a small `pram run`.
#pragma once

#include <array>
#include <cstddef>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

// A place in the order AVX3, AVX2, SSE4, and the set that the compiler's own flags assume.
std::size_t chosen_target();
constexpr std::size_t kTargetCount = 4;

}  // namespace pram::inline kernels::impl

#define PRAM_DISPATCH(function)                                                        \
  (std::array<decltype(&HWY_STATIC_DISPATCH(function)), kTargetCount>{                 \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
      &HWY_STATIC_DISPATCH(function)}[chosen_target()])
