// The kernels that move or write elements and compute nothing with them.
#include <algorithm>
#include <limits>

#include "algorithms/benchmark/serial.hpp"
#include "cli/native/counterparts.hpp"
#include "cli/native/trial.hpp"

namespace pram::native {
namespace {

// `kernel` and `loop` are called with the first input and as long an output. The kernel returns how much of
// it counts.
template <class Kernel, class Loop>
Timing time_move(const FinishedRun& run, Kernel kernel, Loop loop) {
  const auto time = [&]<class T>(T) {
    const Cells<T> cells(run.input(0));
    const std::span<const T> in = cells;
    std::vector<T> out(in.size());
    std::size_t size = 0;
    const auto check = [&](Timing& timing) {
      out.resize(size);
      compare(timing, run.output(0), out);
      out.resize(in.size());
    };
    return run_trial(
        {in.size(), [&] { size = kernel(in, std::span(out)); }, [&] { loop(in, std::span(out)); }, check});
  };
  return with_number_type(time, run.input(0), run.output(0).data);
}

template <class T>
std::span<T> copied(std::span<const T> in, std::span<T> out) {
  std::copy(in.begin(), in.end(), out.begin());
  return out;
}

Timing time_fill(const FinishedRun& run, const Data& value) {
  const auto time = [&]<class T>(T) {
    const T each = only_cell<T>(value);
    std::vector<T> out(run.output(0).data.size(), !each);
    return run_trial({out.size(), [&] { fill(out, each); }, [&] { std::fill(out.begin(), out.end(), each); },
                      [&](Timing& timing) { compare(timing, run.output(0), out); }});
  };
  Timing timing = with_number_type(time, value, run.output(0).data);
  if (!run.result.failures.empty()) {
    timing.caveat = "the crashes have no real counterpart, so the kernel does the same job without them";
  }
  return timing;
}

std::vector<std::int32_t> links(const Data& data) {
  using Limits = std::numeric_limits<std::int32_t>;
  std::vector<std::int32_t> next;
  next.reserve(data.size());
  for (const std::int64_t link : Cells<std::int64_t>(data)) {
    next.push_back(static_cast<std::int32_t>(std::clamp<std::int64_t>(link, Limits::min(), Limits::max())));
  }
  return next;
}

}  // namespace

Timing time_compact(const FinishedRun& run) {
  const std::vector<std::uint8_t> keep = flags(run.input(1));
  return time_move(
      run, [&](auto in, auto out) { return compact(in, keep, out); },
      [&](auto in, auto out) { serial::compact(in, keep, out); });
}

Timing time_split(const FinishedRun& run) {
  const std::vector<std::uint8_t> set = flags(run.input(1));
  const auto kernel = [&](auto in, auto out) {
    stable_split(in, set, out);
    return out.size();
  };
  return time_move(run, kernel, [&](auto in, auto out) { serial::stable_split(in, set, out); });
}

// Both times include a copy of the input, since a sort works in place.
Timing time_sort(const FinishedRun& run) {
  const auto kernel = [](auto in, auto out) {
    radix_sort(copied(in, out));
    return out.size();
  };
  return time_move(run, kernel, [](auto in, auto out) { std::sort(copied(in, out).begin(), out.end()); });
}

Timing time_list_rank(const FinishedRun& run) {
  const std::vector<std::int32_t> next = links(run.input(0));
  std::vector<std::int32_t> to_tail(next.size());
  const auto check = [&](Timing& timing) {
    std::vector<std::int64_t> from_head(next.size());
    for (std::size_t i = 0; i < next.size(); ++i) from_head[i] = std::ssize(next) - 1 - to_tail[i];
    compare(timing, run.output(0), from_head);
  };
  return run_trial(
      {next.size(), [&] { rank_list(next, to_tail); }, [&] { serial::rank_list(next, to_tail); }, check});
}

Timing time_broadcast(const FinishedRun& run) { return time_fill(run, run.input(0)); }
Timing time_clear(const FinishedRun& run) { return time_fill(run, Data::scalar(std::int64_t{0})); }
Timing time_write_all(const FinishedRun& run) { return time_fill(run, Data::scalar(std::int64_t{1})); }

}  // namespace pram::native
