// The segmented scan, as a scan of (value, flag) pairs. With N lanes, (n / N) lg N vector operations.
#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/segmented_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/operators-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

// The index of the last set flag, or the range's beginning if there is none.
std::size_t last_start(const std::uint8_t* starts, Range range) {
  const Tag<std::uint8_t> d;
  constexpr std::size_t kStep = kLanes<std::uint8_t>;
  std::size_t end = range.end;
  while (end > range.begin + kStep &&
         hn::AllTrue(d, hn::Eq(hn::LoadU(d, starts + end - kStep), hn::Zero(d)))) {
    end -= kStep;
  }
  while (end > range.begin + 1 && starts[end - 1] == 0) --end;
  return end - 1;
}

// `extra` is all ones if a segment starts within the run, and `value` covers the run's last segment.
template <class Op>
class Segmented {
 public:
  using T = typename Op::T;
  static constexpr std::size_t kBytesRead = sizeof(T) + 1;
  static constexpr bool kCommutes = true, kRounds = Op::kReal;

  explicit Segmented(const ScanJob& job)
      : in_(static_cast<const T*>(job.values)), starts_(static_cast<const std::uint8_t*>(job.extras)) {}

  HWY_INLINE Summaries<T> identity() const { return {splat(Op::identity()), splat(T{})}; }
  HWY_INLINE Summaries<T> combine(const Summaries<T>& left, const Summaries<T>& right) const {
    Vec<T> carried = hn::AndNot(right.extra, left.value);
    if constexpr (Op::identity() != 0) carried = hn::OrAnd(carried, right.extra, splat(Op::identity()));
    return {Op::apply(carried, right.value), hn::Or(left.extra, right.extra)};
  }
  template <class Lanes>
  HWY_INLINE Summaries<T> load(std::size_t i, Lanes lanes) const {
    return {Op::load_operands(in_ + i, lanes), load_flags<T>(starts_ + i, lanes)};
  }
  HWY_INLINE void prefetch(std::size_t i) const {
    hwy::Prefetch(displaced(in_, i));
    hwy::Prefetch(displaced(starts_, i));
  }
  HWY_INLINE Vec<T> result(const Summaries<T>&, Vec<T>, Vec<T> running) const { return running; }
  std::size_t first_relevant(Range range) const { return last_start(starts_, range); }

 private:
  const T* in_;
  const std::uint8_t* starts_;
};

const ScanKernel* segmented_kernel(Element element, ScanOp op) { return kernel_for<Segmented>(element, op); }

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pram::inline kernels::impl {

void segmented_scan(const Input& in, Flags starts, const Output& out, ScanOp op, Execution execution) {
  require_one_each(in.size, starts.size(), "flags");
  require_room(out, in.size);
  require_same_or_apart(in, out);
  require_apart(input(starts), out);
  const ScanKernel& kernel = *PRAM_DISPATCH(segmented_kernel)(in.element, op);
  const ScanJob job{.values = in.data, .extras = starts.data(), .out = out.data, .size = in.size};
  run_scan(kernel, job, kernel.identity(job), execution);
}

}  // namespace pram::inline kernels::impl
#endif
