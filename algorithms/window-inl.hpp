// The vector scan of one tile, for any associative operator.
//
// With N lanes, out[i] = out[i-N] ⊕ (the N elements up to i). Those windows come from lg N rounds of
// doubling, and no round waits for the vector before, so the only chain from vector to vector is one ⊕. An
// element's formula does not depend on its lane, which lets the loop align its stores without changing a
// float's bits.
//
// A Monoid is built from the ScanJob and has:
//   T, kBytesRead, kCommutes, kRounds
//   identity(), combine(left, right), load(index, lanes), prefetch(index)
//   result(input, previous, running): the vector to store
// It may also have, for the summary of a tile:
//   first_relevant(range): the index before which no element matters, and after which kCommutes holds
//   settle(running): a change that only saves time
#if defined(PRAM_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PRAM_WINDOW_INL
#undef PRAM_WINDOW_INL
#else
#define PRAM_WINDOW_INL
#endif

#include "algorithms/tiles.hpp"
#include "algorithms/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pram::inline kernels::impl::HWY_NAMESPACE {

// A Summary in each lane. The compiler drops `extra` where a monoid does not use it.
template <class T>
struct Summaries {
  Vec<T> value, extra;

  static HWY_INLINE Summaries all(Summary one) {
    return {splat(from_bits<T>(one.value)), splat(from_bits<T>(one.extra))};
  }
  HWY_INLINE Summary last() const { return {to_bits(last_lane<T>(value)), to_bits(last_lane<T>(extra))}; }
};

// Takes vectors in order, and gives for each lane the combination of the last N elements.
template <class Monoid, std::size_t kWidth = 1, bool kDone = kWidth == kLanes<typename Monoid::T>>
class Window {
 public:
  using T = typename Monoid::T;

  explicit HWY_INLINE Window(const Monoid& monoid) : earlier_(monoid.identity()), wider_(monoid) {}

  HWY_INLINE Summaries<T> push(const Monoid& monoid, const Summaries<T>& later) {
    const Summaries<T> left{slide<kWidth, T>(earlier_.value, later.value),
                            slide<kWidth, T>(earlier_.extra, later.extra)};
    return push(monoid, left, later);
  }

  // For a caller that has the first round's left operands already.
  HWY_INLINE Summaries<T> push(const Monoid& monoid, const Summaries<T>& left, const Summaries<T>& later) {
    earlier_ = later;
    return wider_.push(monoid, monoid.combine(left, later));
  }

 private:
  Summaries<T> earlier_;
  Window<Monoid, 2 * kWidth> wider_;
};

template <class Monoid, std::size_t kWidth>
class Window<Monoid, kWidth, true> {
 public:
  using T = typename Monoid::T;

  explicit HWY_INLINE Window(const Monoid&) {}
  HWY_INLINE Summaries<T> push(const Monoid&, const Summaries<T>& windows) { return windows; }
};

template <class Monoid>
class Scanner {
 public:
  using T = typename Monoid::T;

  HWY_INLINE Scanner(const Monoid& monoid, const Summaries<T>& before)
      : monoid_(monoid), window_(monoid), running_(before) {}

  // Both return the vector's output.
  HWY_INLINE Vec<T> push(const Summaries<T>& input) { return advance(input, window_.push(monoid_, input)); }

  // Takes the whole vector at `i`, after one that was whole too. On AVX2 a slide costs two shuffles, and
  // loading from one element earlier is cheaper.
  HWY_INLINE Vec<T> push_next(std::size_t i) {
    const Summaries<T> input = monoid_.load(i, Whole());
    if constexpr (HWY_TARGET == HWY_AVX2) {
      return advance(input, window_.push(monoid_, monoid_.load(i - 1, Whole()), input));
    } else {
      return push(input);
    }
  }

  HWY_INLINE void settle() {
    if constexpr (requires { monoid_.settle(running_); }) monoid_.settle(running_);
  }
  HWY_INLINE Summary total() const { return running_.last(); }

 private:
  HWY_INLINE Vec<T> advance(const Summaries<T>& input, const Summaries<T>& windows) {
    const Vec<T> previous = running_.value;
    running_ = monoid_.combine(running_, windows);
    return monoid_.result(input, previous, running_.value);
  }

  const Monoid& monoid_;
  Window<Monoid> window_;
  Summaries<T> running_;
};

// Where order does not matter, lanes can gather their own totals. Four chains hide the operator's latency.
template <class Monoid, class T = typename Monoid::T>
HWY_INLINE Summaries<T> combine_by_lane(const Monoid& monoid, std::size_t& i, std::size_t end) {
  Summaries<T> a = monoid.identity(), b = a, c = a, d = a;
  for (; i + 4 * kLanes<T> <= end; i += 4 * kLanes<T>) {
    a = monoid.combine(a, monoid.load(i, Whole()));
    b = monoid.combine(b, monoid.load(i + kLanes<T>, Whole()));
    c = monoid.combine(c, monoid.load(i + 2 * kLanes<T>, Whole()));
    d = monoid.combine(d, monoid.load(i + 3 * kLanes<T>, Whole()));
  }
  return monoid.combine(monoid.combine(a, b), monoid.combine(c, d));
}

template <class Monoid, class T = typename Monoid::T>
Summary summarize_tile(const ScanJob& job, Range range) {
  const Monoid monoid(job);
  if (range.size() == 0) return monoid.identity().last();
  Scanner<Monoid> scanner(monoid, monoid.identity());
  std::size_t i = range.begin;
  if constexpr (requires { monoid.first_relevant(range); }) i = monoid.first_relevant(range);
  if constexpr (Monoid::kCommutes) {
    scanner.push(combine_by_lane(monoid, i, range.end));
  } else if (range.size() >= kLanes<T>) {
    scanner.push(monoid.load(i, Whole()));
    for (i += kLanes<T>; i + kLanes<T> <= range.end; i += kLanes<T>) {
      scanner.push_next(i);
      scanner.settle();
    }
  }
  for (; i + kLanes<T> <= range.end; i += kLanes<T>) scanner.push(monoid.load(i, Whole()));
  if (i < range.end) scanner.push(monoid.load(i, Part{0, range.end - i}));
  return scanner.total();
}

template <class Monoid, class T = typename Monoid::T>
Summary combine_summaries(const ScanJob& job, Summary left, Summary right) {
  return Monoid(job).combine(Summaries<T>::all(left), Summaries<T>::all(right)).last();
}

// Unrolled, the windows of one vector pass to the next without being copied from register to register.
constexpr std::size_t kVectorsInTurn = 4;

template <class Monoid, class T = typename Monoid::T>
std::uint64_t scan_tile(const ScanJob& job, Range range, Summary before, std::size_t ahead) {
  const Monoid monoid(job);
  Scanner<Monoid> scanner(monoid, Summaries<T>::all(before));
  T* const out = static_cast<T*>(job.out);
  const bool streaming = job.streaming;
  // At most three turns: the part before the first aligned vector, the whole vectors, and the rest.
  for (std::size_t i = range.begin; i < range.end;) {
    const std::size_t skip = bytes_past(out + i, kVectorBytes<T>) / sizeof(T);
    if (skip != 0 || range.end - i < kLanes<T>) {
      const Part part{skip, std::min(kLanes<T> - skip, range.end - i)};
      store(scanner.push(monoid.load(i, part)), out + i, part);
      i += part.count;
    }
    if (range.end < i + kLanes<T>) continue;
    // Each store waits a turn, since in a scan in place the next vector still reads under it.
    Vec<T> result = scanner.push(monoid.load(i, Whole()));
    const auto take_vector = [&]() HWY_ATTR __attribute__((always_inline)) {
      const Vec<T> next = scanner.push_next(i);
      store_aligned(result, out + i - kLanes<T>, streaming);
      result = next;
      i += kLanes<T>;
    };
    for (i += kLanes<T>; i + kVectorsInTurn * kLanes<T> <= range.end;) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kVectorsInTurn; ++k) {
        if (k * kVectorBytes<T> % kLineBytes == 0) monoid.prefetch(i + ahead);
        take_vector();
      }
    }
    while (i + kLanes<T> <= range.end) take_vector();
    store_aligned(result, out + i - kLanes<T>, streaming);
  }
  if (streaming) hwy::FlushStream();
  return scanner.total().value;
}

template <class Monoid>
constexpr ScanKernel kScanKernel{summarize_tile<Monoid>,     combine_summaries<Monoid>, scan_tile<Monoid>,
                                 sizeof(typename Monoid::T), Monoid::kBytesRead,        Monoid::kRounds};

}  // namespace pram::inline kernels::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
