// Reduce, and the inclusive and exclusive scans. With N lanes, (n / N) lg N vector operations.
#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/operators-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

template <class Op>
class Plain {
 public:
  using T = typename Op::T;
  static constexpr std::size_t kBytesRead = sizeof(T);
  static constexpr bool kCommutes = true, kRounds = Op::kReal;

  explicit Plain(const ScanJob& job) : in_(static_cast<const T*>(job.values)), exclusive_(job.exclusive) {}

  HWY_INLINE Summaries<T> identity() const { return only(splat(Op::identity())); }
  HWY_INLINE Summaries<T> combine(const Summaries<T>& left, const Summaries<T>& right) const {
    return only(Op::apply(left.value, right.value));
  }
  template <class Lanes>
  HWY_INLINE Summaries<T> load(std::size_t i, Lanes lanes) const {
    return only(Op::load_operands(in_ + i, lanes));
  }
  HWY_INLINE void prefetch(std::size_t i) const { hwy::Prefetch(displaced(in_, i)); }
  HWY_INLINE Vec<T> result(const Summaries<T>&, Vec<T> previous, Vec<T> running) const {
    return exclusive_ ? slide<1, T>(previous, running) : running;
  }

 private:
  static HWY_INLINE Summaries<T> only(Vec<T> value) { return {value, splat(T{})}; }

  const T* in_;
  bool exclusive_;
};

const ScanKernel* plain_kernel(Element element, ScanOp op) { return kernel_for<Plain>(element, op); }

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

void reduce(const Input& in, void* total, ScanOp op, Execution execution) {
  const ScanKernel& kernel = *PRAM_DISPATCH(plain_kernel)(in.element, op);
  const std::uint64_t bits = run_reduce(kernel, {.values = in.data, .size = in.size}, execution);
  std::memcpy(total, &bits, in.element.bytes);
}

void scan(const Input& in, const Output& out, ScanOp op, bool exclusive, Execution execution) {
  require_room(out, in.size);
  require_same_or_apart(in, out);
  const ScanKernel& kernel = *PRAM_DISPATCH(plain_kernel)(in.element, op);
  const ScanJob job{.values = in.data, .out = out.data, .size = in.size, .exclusive = exclusive};
  run_scan(kernel, job, kernel.identity(job), execution);
}

}  // namespace pram::inline kernels::impl
#endif
