// Each ScanOp on vectors, with its identity.
#if defined(PRAM_OPERATORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PRAM_OPERATORS_INL
#undef PRAM_OPERATORS_INL
#else
#define PRAM_OPERATORS_INL
#endif

#include "algorithms/arguments.hpp"
#include "algorithms/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

template <class Number, ScanOp kOp>
struct Operator {
  using T = Number;
  static constexpr bool kReal = std::is_floating_point_v<T>;

  static constexpr T identity() { return identity_of<T>(kOp); }

  static HWY_INLINE Vec<T> apply(Vec<T> a, Vec<T> b) {
    if constexpr (kOp == ScanOp::add) return hn::Add(a, b);
    if constexpr (kOp == ScanOp::min) return hn::Min(a, b);
    if constexpr (kOp == ScanOp::max) return hn::Max(a, b);
    if constexpr (kOp == ScanOp::mul) return hn::Mul(a, b);
    if constexpr (kOp == ScanOp::bit_and) return hn::And(a, b);
    if constexpr (kOp == ScanOp::bit_or) return hn::Or(a, b);
    if constexpr (kOp == ScanOp::bit_xor) return hn::Xor(a, b);
  }

  // The processor's own minimum and maximum are not associative on NaNs, so those become the identity.
  template <class Lanes>
  static HWY_INLINE Vec<T> load_operands(const T* from, Lanes lanes) {
    const Vec<T> v = load(Tag<T>(), from, lanes, splat(identity()));
    if constexpr (kReal && (kOp == ScanOp::min || kOp == ScanOp::max)) {
      return hn::IfThenElse(hn::IsNaN(v), splat(identity()), v);
    }
    return v;
  }
};

template <template <class> class Monoid, class T, ScanOp kOp>
const ScanKernel* ordering_kernel(Element element) {
  if constexpr (std::is_integral_v<T>) {
    using Signed = std::make_signed_t<T>;
    if (element.number == Number::signed_integer) return &kScanKernel<Monoid<Operator<Signed, kOp>>>;
  }
  return &kScanKernel<Monoid<Operator<T, kOp>>>;
}

template <template <class> class Monoid>
const ScanKernel* kernel_for(Element element, ScanOp op) {
  return with_arithmetic(element, [&]<class T>(T) -> const ScanKernel* {
    if (op == ScanOp::add) return &kScanKernel<Monoid<Operator<T, ScanOp::add>>>;
    if (op == ScanOp::min) return ordering_kernel<Monoid, T, ScanOp::min>(element);
    if (op == ScanOp::max) return ordering_kernel<Monoid, T, ScanOp::max>(element);
    if (op == ScanOp::mul) return &kScanKernel<Monoid<Operator<T, ScanOp::mul>>>;
    if constexpr (std::is_integral_v<T>) {
      if (op == ScanOp::bit_and) return &kScanKernel<Monoid<Operator<T, ScanOp::bit_and>>>;
      if (op == ScanOp::bit_or) return &kScanKernel<Monoid<Operator<T, ScanOp::bit_or>>>;
      return &kScanKernel<Monoid<Operator<T, ScanOp::bit_xor>>>;
    }
    refuse("the bitwise operators are for integers, and these elements are floats");
  });
}

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
