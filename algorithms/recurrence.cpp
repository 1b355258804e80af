// x[i] = a[i] x[i-1] + b[i], as a scan that composes the maps x -> a x + b. With N lanes, (n / N) lg N vector
// operations.
#include <algorithm>
#include <cmath>

#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/recurrence.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

// The map x -> extra x + value.
template <class Number>
class Affine {
 public:
  using T = Number;
  static constexpr std::size_t kBytesRead = 2 * sizeof(T);
  static constexpr bool kCommutes = false, kRounds = std::is_floating_point_v<T>;

  explicit Affine(const ScanJob& job)
      : a_(static_cast<const T*>(job.extras)), b_(static_cast<const T*>(job.values)) {}

  HWY_INLINE Summaries<T> identity() const { return {splat(kZero), splat(T{1})}; }
  HWY_INLINE Summaries<T> combine(const Summaries<T>& left, const Summaries<T>& right) const {
    return {multiply_add(right.extra, left.value, right.value), hn::Mul(right.extra, left.extra)};
  }
  template <class Lanes>
  HWY_INLINE Summaries<T> load(std::size_t i, Lanes lanes) const {
    return {HWY_NAMESPACE::load(Tag<T>(), b_ + i, lanes, splat(kZero)),
            HWY_NAMESPACE::load(Tag<T>(), a_ + i, lanes, splat(T{1}))};
  }
  HWY_INLINE void prefetch(std::size_t i) const {
    hwy::Prefetch(displaced(a_, i));
    hwy::Prefetch(displaced(b_, i));
  }
  HWY_INLINE Vec<T> result(const Summaries<T>&, Vec<T>, Vec<T> running) const { return running; }

  // Factors just below 1 would hold the product among the subnormals, where a multiplication can take a
  // hundred cycles.
  HWY_INLINE void settle(Summaries<T>& running) const requires kRounds {
    const auto tiny = hn::Lt(hn::Abs(running.extra), splat(std::numeric_limits<T>::min()));
    running.extra = hn::IfThenZeroElse(tiny, running.extra);
  }

 private:
  static constexpr T kZero = -T{};  // adding it changes no float, where 0 would change -0

  static HWY_INLINE Vec<T> multiply_add(Vec<T> a, Vec<T> x, Vec<T> b) {
    if constexpr (std::is_floating_point_v<T>) {
      return hn::MulAdd(a, x, b);
    } else {
      return hn::Add(hn::Mul(a, x), b);
    }
  }

  const T *a_, *b_;
};

const ScanKernel* recurrence_kernel(Element element) {
  return with_arithmetic(element, []<class T>(T) { return &kScanKernel<Affine<T>>; });
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

namespace {

template <class T>
void recur_in_order(const T* a, const T* b, T* out, std::size_t size, T x) {
  for (std::size_t i = 0; i < size; ++i) out[i] = x = a[i] * x + b[i];
}

// An infinity or NaN stays in its lane to the end of its tile, but only the last lane passes it on.
template <class T>
bool stayed_finite(const T* out, const Tiling& tiling) {
  constexpr std::size_t kMostLanes = 16;
  for (std::size_t tile = 0; tile < tiling.count(); ++tile) {
    const std::size_t end = tiling[tile].end;
    if (!std::all_of(out + end - std::min(end, kMostLanes), out + end, [](T x) { return std::isfinite(x); }))
      return false;
  }
  return true;
}

}  // namespace

void linear_recurrence(const Input& a, const Input& b, const Output& out, const void* initial,
                       Execution execution) {
  require_recurrence(a, b, out);
  Summary constant_map;
  std::memcpy(&constant_map.value, initial, a.element.bytes);
  const ScanJob job{.values = b.data, .extras = a.data, .out = out.data, .size = a.size};
  const ScanKernel& kernel = *PRAM_DISPATCH(recurrence_kernel)(a.element);
  run_scan(kernel, job, constant_map, execution);
  with_arithmetic(a.element, [&]<class T>(T) {
    // Neighbouring factors may multiply to infinity although x stays finite, as where it is still 0.
    if (a.size == 0 || stayed_finite(static_cast<const T*>(out.data), tiling_of(kernel, job))) return;
    recur_in_order(static_cast<const T*>(a.data), static_cast<const T*>(b.data), static_cast<T*>(out.data),
                   a.size, *static_cast<const T*>(initial));
  });
}

}  // namespace pram::inline kernels::impl
#endif
