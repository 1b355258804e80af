// x[i] = a[i] x[i-1] + b[i], as a scan that composes the maps x -> a x + b. With N lanes, (n / N) lg N vector
// operations.
#include <cmath>

#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/recurrence.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::kernels::impl::HWY_NAMESPACE {

// Floats, and integers that wrap.
template <class Number>
struct Native {
  using T = Number;

  explicit Native(const ScanJob&) {}
  HWY_INLINE Vec<T> factor(Vec<T> a) const { return a; }
  HWY_INLINE Vec<T> offset(Vec<T> b) const { return b; }
  HWY_INLINE Vec<T> multiply(Vec<T> a, Vec<T> x) const { return hn::Mul(a, x); }
  HWY_INLINE Vec<T> multiply_add(Vec<T> a, Vec<T> x, Vec<T> b) const {
    if constexpr (std::is_floating_point_v<T>) {
      return hn::MulAdd(a, x, b);
    } else {
      return hn::Add(hn::Mul(a, x), b);
    }
  }
};

// Residues without division, by Montgomery's method: a factor is held times 2^64, and a product sheds it.
class Modular {
 public:
  using T = std::uint64_t;

  explicit Modular(const ScanJob& job) : modulus_(job.modulus), inverse_(job.modulus) {
    for (int i = 0; i < 5; ++i) inverse_ *= 2 - modulus_ * inverse_;  // each turn doubles the right bits
    one_ = -modulus_ % modulus_;
    one_squared_ = __uint128_t{one_} * one_ % modulus_;
  }
  HWY_INLINE Vec<T> factor(Vec<T> a) const { return multiply(a, splat(one_squared_)); }
  HWY_INLINE Vec<T> offset(Vec<T> b) const { return multiply(b, splat(one_)); }
  HWY_INLINE Vec<T> multiply(Vec<T> a, Vec<T> x) const {
    const Vec<T> multiple = hn::Mul(hn::Mul(a, x), splat(inverse_));
    return raised(hn::Sub(high_product(a, x), high_product(multiple, splat(modulus_))));
  }
  HWY_INLINE Vec<T> multiply_add(Vec<T> a, Vec<T> x, Vec<T> b) const {
    return raised(hn::Sub(hn::Add(multiply(a, x), b), splat(modulus_)));
  }

 private:
  // Adds the modulus to what is negative.
  HWY_INLINE Vec<T> raised(Vec<T> v) const {
    const hn::RebindToSigned<Tag<T>> d;
    return hn::Add(v,
                   hn::And(hn::BitCast(Tag<T>(), hn::BroadcastSignBit(hn::BitCast(d, v))), splat(modulus_)));
  }

  static HWY_INLINE Vec<T> high_product(Vec<T> a, Vec<T> b) {
#if HWY_TARGET == HWY_SCALAR
    return splat(static_cast<T>(__uint128_t{hn::GetLane(a)} * hn::GetLane(b) >> 64));
#else
    const Tag<std::uint32_t> words;
    const auto a0 = hn::BitCast(words, a), a1 = hn::BitCast(words, hn::ShiftRight<32>(a));
    const auto b0 = hn::BitCast(words, b), b1 = hn::BitCast(words, hn::ShiftRight<32>(b));
    const Vec<T> upper = hn::Add(hn::MulEven(a1, b0), hn::ShiftRight<32>(hn::MulEven(a0, b0)));
    const Vec<T> lower = hn::Add(hn::MulEven(a0, b1), hn::And(upper, splat(T{0xFFFFFFFF})));
    return hn::Add(hn::MulEven(a1, b1), hn::Add(hn::ShiftRight<32>(upper), hn::ShiftRight<32>(lower)));
#endif
  }

  T modulus_, inverse_, one_, one_squared_;
};

// The map x -> extra x + value.
template <class Ring>
class Affine {
 public:
  using T = typename Ring::T;
  static constexpr std::size_t kBytesRead = 2 * sizeof(T);
  static constexpr bool kCommutes = false, kRounds = std::is_floating_point_v<T>;

  explicit Affine(const ScanJob& job)
      : ring_(job), a_(static_cast<const T*>(job.extras)), b_(static_cast<const T*>(job.values)) {}

  HWY_INLINE Summaries<T> identity() const { return {splat(kZero), ring_.factor(splat(T{1}))}; }
  HWY_INLINE Summaries<T> combine(const Summaries<T>& left, const Summaries<T>& right) const {
    return {ring_.multiply_add(right.extra, left.value, right.value),
            ring_.multiply(right.extra, left.extra)};
  }
  template <class Lanes>
  HWY_INLINE Summaries<T> load(std::size_t i, Lanes lanes) const {
    return {ring_.offset(HWY_NAMESPACE::load(Tag<T>(), b_ + i, lanes, splat(kZero))),
            ring_.factor(HWY_NAMESPACE::load(Tag<T>(), a_ + i, lanes, splat(T{1})))};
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

  Ring ring_;
  const T *a_, *b_;
};

const ScanKernel* recurrence_kernel(Element element, bool modular) {
  if (modular) return &kScanKernel<Affine<Modular>>;
  return with_arithmetic(element, []<class T>(T) { return &kScanKernel<Affine<Native<T>>>; });
}

}  // namespace pram::kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::kernels::impl {

HWY_EXPORT(recurrence_kernel);

namespace {

void recur(const Input& a, const Input& b, const Output& out, const void* initial, std::uint64_t modulus,
           Execution execution) {
  require_one_each(a.size, b.size, "offsets");
  require_room(out, a.size);
  require_apart(a, out);
  require_apart(b, out);
  const ScanKernel& kernel = *HWY_DYNAMIC_DISPATCH(recurrence_kernel)(a.element, modulus != 0);
  Summary constant_map;
  std::memcpy(&constant_map.value, initial, a.element.bytes);
  const ScanJob job{.values = b.data, .extras = a.data, .out = out.data, .size = a.size, .modulus = modulus};
  run_scan(kernel, job, constant_map, execution);
}

template <class T>
void recur_in_order(const T* a, const T* b, T* out, std::size_t size, T x) {
  for (std::size_t i = 0; i < size; ++i) out[i] = x = a[i] * x + b[i];
}

}  // namespace

void linear_recurrence(const Input& a, const Input& b, const Output& out, const void* initial,
                       Execution execution) {
  recur(a, b, out, initial, 0, execution);
  with_arithmetic(a.element, [&]<class T>(T) {
    // A tile's factors may multiply to infinity although x stays finite, as where it is still 0.
    if (a.size == 0 || std::isfinite(static_cast<const T*>(out.data)[a.size - 1])) return;
    recur_in_order(static_cast<const T*>(a.data), static_cast<const T*>(b.data), static_cast<T*>(out.data),
                   a.size, *static_cast<const T*>(initial));
  });
}

}  // namespace pram::kernels::impl

void pram::kernels::modular_recurrence(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                                       std::span<std::uint64_t> out, std::uint64_t modulus,
                                       std::uint64_t initial, Execution execution) {
  if (modulus % 2 == 0 || modulus >> 63 != 0) impl::refuse("the modulus must be odd and below 2^63");
  initial %= modulus;
  impl::recur(impl::input(a), impl::input(b), impl::output(out), &initial, modulus, execution);
}
#endif
