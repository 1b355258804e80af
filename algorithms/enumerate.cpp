// Ranks of the set flags, as a scan of ones and zeros. With N lanes, (n / N) lg N vector operations.
#include <limits>

#include "algorithms/arguments.hpp"
#include "algorithms/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/enumerate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "algorithms/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

class Counting {
 public:
  using T = std::uint32_t;
  static constexpr std::size_t kBytesRead = 1;
  static constexpr bool kCommutes = true, kRounds = false;

  explicit Counting(const ScanJob& job) : flags_(static_cast<const std::uint8_t*>(job.extras)) {}

  HWY_INLINE Summaries<T> identity() const { return {splat(T{}), splat(T{})}; }
  HWY_INLINE Summaries<T> combine(const Summaries<T>& left, const Summaries<T>& right) const {
    return {hn::Add(left.value, right.value), splat(T{})};
  }
  template <class Lanes>
  HWY_INLINE Summaries<T> load(std::size_t i, Lanes lanes) const {
    const Vec<T> set = load_flags<T>(flags_ + i, lanes);
    return {hn::And(set, splat(T{1})), set};
  }
  HWY_INLINE void prefetch(std::size_t i) const { hwy::Prefetch(displaced(flags_, i)); }
  HWY_INLINE Vec<T> result(const Summaries<T>& input, Vec<T>, Vec<T> running) const {
    return hn::And(input.extra, running);
  }

 private:
  const std::uint8_t* flags_;
};

const ScanKernel* counting_kernel() { return &kScanKernel<Counting>; }

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::size_t pram::kernels::enumerate(Flags present, std::span<std::uint32_t> ranks, Execution execution) {
  using namespace impl;
  if (present.size() > std::numeric_limits<std::uint32_t>::max()) refuse("a rank has only 32 bits");
  require_room(output(ranks), present.size());
  require_apart(input(present), output(ranks));
  const ScanJob job{.extras = present.data(), .out = ranks.data(), .size = present.size()};
  return from_bits<std::uint32_t>(run_scan(*PRAM_DISPATCH(counting_kernel)(), job, {}, execution));
}
#endif
