// A stable radix sort. Work n for each 11 bits that it takes to tell the keys apart; space n.
//
// A large array is dealt by its top digit into buckets that fit a core's cache. A bucket is sorted by its top
// two digits, least significant first. That leaves few neighbours out of order, and those are sorted again.
#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "algorithms/arguments.hpp"
#include "algorithms/elements.hpp"
#include "algorithms/memory.hpp"
#include "algorithms/sort_keys.hpp"
#include "algorithms/threads.hpp"

namespace pram::inline kernels::impl {
namespace {

constexpr int kMostDigitBits = 11;
constexpr std::size_t kInsertionLength = 24;
constexpr std::size_t kCachedLength = std::size_t{1} << 17;  // the most that one thread sorts without dealing
constexpr int kBucketBits = 15;                              // dealing aims at buckets of about 2^15

int bit_width(std::uint64_t value) { return static_cast<int>(std::bit_width(value)); }

struct Digit {
  int shift, bits;

  std::size_t radix() const { return std::size_t{1} << bits; }
  template <class Key>
  std::size_t of(Key key) const {
    return (key >> shift) & (radix() - 1);
  }
};

struct NoValue {};

// Keys, and the values that move with them.
template <class Key, class Value>
struct Rows {
  static constexpr bool kHasValues = !std::is_same_v<Value, NoValue>;
  static constexpr std::size_t kBytes = sizeof(Key) + (kHasValues ? sizeof(Value) : 0);

  Key* keys;
  Value* values;

  Rows operator+(std::size_t i) const { return {keys + i, kHasValues ? values + i : nullptr}; }
  Value value(std::size_t i) const { return kHasValues ? values[i] : Value{}; }
  void put(std::size_t i, Key key, Value value) const {
    keys[i] = key;
    if constexpr (kHasValues) values[i] = value;
  }
  void copy_from(Rows from, std::size_t size, bool streaming) const {
    const auto copy =
        streaming ? stream_copy : [](void* a, const void* b, std::size_t n) { std::memcpy(a, b, n); };
    copy(keys, from.keys, size * sizeof(Key));
    if constexpr (kHasValues) copy(values, from.values, size * sizeof(Value));
  }
};

template <class Key, class Value>
class SpareRows {
 public:
  explicit SpareRows(std::size_t size) : keys_(size), values_(Rows<Key, Value>::kHasValues ? size : 0) {}
  Rows<Key, Value> rows() const { return {keys_.data(), values_.data()}; }

 private:
  Scratch<Key> keys_;
  Scratch<Value> values_;
};

template <class Key, class Value>
void insertion_sort(Rows<Key, Value> rows, std::size_t size) {
  for (std::size_t i = 1; i < size; ++i) {
    const Key key = rows.keys[i];
    const Value value = rows.value(i);
    std::size_t to = i;
    for (; to > 0 && rows.keys[to - 1] > key; --to) rows.put(to, rows.keys[to - 1], rows.value(to - 1));
    rows.put(to, key, value);
  }
}

using Counts = std::array<std::uint32_t, std::size_t{1} << kMostDigitBits>;

template <class Key, class Value>
void scatter(Rows<Key, Value> from, Rows<Key, Value> to, std::size_t size, Digit digit, Counts& counts) {
  pram::exclusive_scan(std::span(counts).first(digit.radix()), counts);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) {
    const Key key = from.keys[i];
    to.put(counts[digit.of(key)]++, key, from.value(i));
  }
}

template <class Key, class Value>
void sort_by_digits(Rows<Key, Value> rows, Rows<Key, Value> spare, std::size_t size, Digit high, Digit low) {
  Counts high_counts, low_counts;
  std::fill_n(high_counts.begin(), high.radix(), 0);
  std::fill_n(low_counts.begin(), low.radix(), 0);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) {
    const Key key = rows.keys[i];
    ++high_counts[high.of(key)];
    ++low_counts[low.of(key)];
  }
  scatter(rows, spare, size, low, low_counts);
  scatter(spare, rows, size, high, high_counts);
}

// The neighbours of keys[i] that agree with it above the lowest `low_bits`.
template <class Key>
Range run_around(const Key* keys, std::size_t size, std::size_t i, int low_bits) {
  Range run{i, i + 1};
  while (run.begin > 0 && (keys[run.begin - 1] ^ keys[i]) >> low_bits == 0) --run.begin;
  while (run.end < size && (keys[run.end] ^ keys[i]) >> low_bits == 0) ++run.end;
  return run;
}

template <class Key, class Value>
void sort_in_cache(Rows<Key, Value> rows, Rows<Key, Value> spare, std::size_t size) {
  if (size <= kInsertionLength) return insertion_sort(rows, size);
  const KeyPasses<Key>& passes = key_passes<Key>();
  const int bits = bit_width(passes.differing_bits(rows.keys, size, rows.keys[0]));
  if (bits == 0) return;
  // With 64 times as many places as keys, random keys seldom share one.
  const int sorted_bits = std::min({bits, bit_width(size) + 6, 2 * kMostDigitBits});
  const Digit low{bits - sorted_bits, sorted_bits / 2};
  sort_by_digits(rows, spare, size, Digit{low.shift + low.bits, sorted_bits - low.bits}, low);
  if (low.shift == 0) return;
  for (std::size_t i = passes.find_descent(rows.keys, 1, size); i < size;) {
    const Range run = run_around(rows.keys, size, i, low.shift);
    sort_in_cache(rows + run.begin, spare, run.size());
    i = passes.find_descent(rows.keys, run.end, size);
  }
}

// Gathers each bucket's rows into whole cache lines before it writes them out.
template <class Key, class Value>
void deal(Rows<Key, Value> from, Range range, Rows<Key, Value> to, Digit digit, const std::size_t* starts,
          bool streaming) {
  constexpr std::size_t kBatch = 32;
  const SpareRows<Key, Value> gathered(digit.radix() * kBatch);
  const Rows<Key, Value> batches = gathered.rows();
  std::vector<std::size_t> ends(starts, starts + digit.radix());
  const auto write_out = [&](std::size_t bucket, std::size_t batch_start) {
    const std::size_t first = std::max(starts[bucket], batch_start);
    (to + first).copy_from(batches + (bucket * kBatch + first % kBatch), ends[bucket] - first, streaming);
  };
  for (std::size_t i = range.begin, *const end_of = ends.data(); i < range.end; ++i) {
    const Key key = from.keys[i];
    const std::size_t bucket = digit.of(key), place = end_of[bucket]++;
    batches.put(bucket * kBatch + place % kBatch, key, from.value(i));
    if (place % kBatch == kBatch - 1) [[unlikely]] {
      write_out(bucket, place + 1 - kBatch);
    }
  }
  for (std::size_t bucket = 0; bucket < digit.radix(); ++bucket)
    write_out(bucket, ends[bucket] / kBatch * kBatch);
  hwy::FlushStream();
}

// Sorts rows that are too many for one core's cache.
template <class Key, class Value>
class LargeSort {
 public:
  LargeSort(Rows<Key, Value> rows, Rows<Key, Value> spare, std::size_t size, Execution execution)
      : rows_(rows),
        spare_(spare),
        execution_(execution),
        threads_(thread_count(execution, size >> kBucketBits)),
        chunks_{size, std::max(std::size_t{1} << kBucketBits, size / (4 * threads_) + 1)},
        streaming_(outgrows_cache(2 * size * Rows<Key, Value>::kBytes)) {}

  void run() const {
    const int bits = bit_width(differing_bits());
    if (bits == 0) return;
    const int digit_bits = std::min({bits, bit_width(chunks_.elements >> kBucketBits) + 1, kMostDigitBits});
    const std::vector<Range> buckets = deal_all({bits - digit_bits, digit_bits});
    sort_small_buckets(buckets);
    for (const Range bucket : buckets) {
      if (bucket.size() > kCachedLength) sort_large_bucket(bucket);
    }
  }

 private:
  Key differing_bits() const {
    std::atomic<Key> bits = 0;
    for_each_tile({chunks_.elements, kCachedLength}, threads_, [&](std::size_t, Range range) {
      // Only the highest bit matters, and it is usually found at once.
      if (bits >> (8 * sizeof(Key) - 1)) return;
      bits |= key_passes<Key>().differing_bits(rows_.keys + range.begin, range.size(), rows_.keys[0]);
    });
    return bits;
  }

  // Moves the rows to `spare_`, and returns the buckets.
  std::vector<Range> deal_all(Digit digit) const {
    std::vector<std::size_t> starts(chunks_.count() * digit.radix());
    for_each_tile(chunks_, threads_, [&](std::size_t chunk, Range range) {
      count(rows_.keys, range, digit, &starts[chunk * digit.radix()]);
    });
    std::vector<Range> buckets(digit.radix());
    for (std::size_t bucket = 0, total = 0; bucket < digit.radix(); ++bucket) {
      buckets[bucket].begin = total;
      for (std::size_t i = bucket; i < starts.size(); i += digit.radix())
        total += std::exchange(starts[i], total);
      buckets[bucket].end = total;
    }
    for_each_tile(chunks_, threads_, [&](std::size_t chunk, Range range) {
      deal(rows_, range, spare_, digit, &starts[chunk * digit.radix()], streaming_);
    });
    return buckets;
  }

  static void count(const Key* keys, Range range, Digit digit, std::size_t* counts) {
#pragma GCC unroll 4
    for (std::size_t i = range.begin; i < range.end; ++i) ++counts[digit.of(keys[i])];
  }

  void sort_small_buckets(const std::vector<Range>& buckets) const {
    std::atomic<std::size_t> claimed = 0;
    on_threads(threads_, [&] {
      const SpareRows<Key, Value> own(kCachedLength);
      for (std::size_t i = claimed++; i < buckets.size(); i = claimed++) {
        const Range bucket = buckets[i];
        if (bucket.size() > kCachedLength) continue;
        sort_in_cache(spare_ + bucket.begin, own.rows(), bucket.size());
        bring_back(bucket);
      }
    });
  }

  void sort_large_bucket(Range bucket) const {
    LargeSort(spare_ + bucket.begin, rows_ + bucket.begin, bucket.size(), execution_).run();
    for_each_tile({bucket.size(), kCachedLength}, threads_, [&](std::size_t, Range part) {
      bring_back({bucket.begin + part.begin, bucket.begin + part.end});
    });
  }

  void bring_back(Range range) const {
    (rows_ + range.begin).copy_from(spare_ + range.begin, range.size(), streaming_);
    hwy::FlushStream();
  }

  const Rows<Key, Value> rows_, spare_;
  const Execution execution_;
  const int threads_;
  const Tiling chunks_;
  const bool streaming_;
};

// While it lives, signed and float keys are rewritten so that they order as unsigned integers do.
template <class Key>
class UnsignedOrder {
 public:
  UnsignedOrder(const Output& keys, Execution execution)
      : keys_(static_cast<Key*>(keys.data)),
        tiling_{keys.size, kCachedLength},
        threads_(thread_count(execution, keys.bytes() / kOneCoreBytes)),
        negative_mask_(keys.element.number == Number::real ? ~Key{} : kSign),
        needed_(keys.element.number != Number::unsigned_integer &&
                pram::reduce(std::span(keys_, keys.size), ScanOp::bit_or, execution) >= kSign) {
    flip(kSign, negative_mask_);
  }
  UnsignedOrder(const UnsignedOrder&) = delete;
  UnsignedOrder& operator=(const UnsignedOrder&) = delete;
  ~UnsignedOrder() { flip(negative_mask_, kSign); }

 private:
  static constexpr Key kSign = Key{1} << (8 * sizeof(Key) - 1);

  void flip(Key if_clear, Key if_set) const {
    if (!needed_) return;
    for_each_tile(tiling_, threads_, [&](std::size_t, Range range) {
      key_passes<Key>().flip(keys_ + range.begin, range.size(), if_clear, if_set);
    });
  }

  Key* keys_;
  Tiling tiling_;
  int threads_;
  Key negative_mask_;
  bool needed_;
};

template <class Key, class Value>
void sort_rows(const Output& keys, Value* values, Execution execution) {
  const Rows<Key, Value> rows{static_cast<Key*>(keys.data), values};
  const UnsignedOrder<Key> order(keys, execution);
  if (keys.size <= kInsertionLength) return insertion_sort(rows, keys.size);
  const SpareRows<Key, Value> spare(keys.size);
  if (keys.size <= kCachedLength) return sort_in_cache(rows, spare.rows(), keys.size);
  LargeSort(rows, spare.rows(), keys.size, execution).run();
}

}  // namespace

void radix_sort(const Output& keys, const Output* values, Execution execution) {
  if (values != nullptr) {
    require_one_each(keys.size, values->size, "values");
    require_apart({keys.data, keys.size, keys.element}, *values);
  }
  with_unsigned(keys.element, [&]<class Key>(Key) {
    if (values == nullptr) return sort_rows<Key, NoValue>(keys, nullptr, execution);
    with_unsigned(values->element, [&]<class Value>(Value) {
      sort_rows<Key>(keys, static_cast<Value*>(values->data), execution);
    });
  });
}

}  // namespace pram::inline kernels::impl
