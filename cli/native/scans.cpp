#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "algorithms/benchmark/serial.hpp"
#include "cli/native/counterparts.hpp"
#include "cli/native/trial.hpp"

namespace pram::native {
namespace {

// Starting threads takes longer than the whole of a shorter run.
constexpr std::size_t kThreadedLength = std::size_t{1} << 14;

constexpr std::array<std::pair<std::string_view, ScanOp>, 7> kOperators{{{"add", ScanOp::add},
                                                                         {"mul", ScanOp::mul},
                                                                         {"min", ScanOp::min},
                                                                         {"max", ScanOp::max},
                                                                         {"and", ScanOp::bit_and},
                                                                         {"or", ScanOp::bit_or},
                                                                         {"xor", ScanOp::bit_xor}}};

ScanOp operator_of(const FinishedRun& run) {
  if (!run.options.identity.empty())
    throw NoCounterpart("each of the kernels' operators has its own identity");
  for (const auto& [name, op] : kOperators) {
    if (name == run.options.op) return op;
  }
  throw NoCounterpart("the kernels are compiled only for add, mul, min, max, and, or and xor");
}

bool computes(ScanOp op) { return op != ScanOp::min && op != ScanOp::max; }

template <class T, class Loop>
std::vector<double> bounds_of_fold(std::span<const T> in, ScanOp op, std::size_t outputs, Loop loop) {
  if (std::is_integral_v<T> || !computes(op)) return {};
  std::vector<double> magnitudes;
  if constexpr (std::is_floating_point_v<T>) {
    magnitudes = absolute(in);
    magnitudes.resize(std::max(in.size(), outputs));
    loop(std::span<const double>(magnitudes).first(in.size()), std::span(magnitudes));
    magnitudes.resize(outputs);
  }
  return rounding_bounds(std::move(magnitudes), in.size());
}

// `kernel` and `loop` are called with the first input, and an output as long as `outputs` says.
template <class Kernel, class Loop>
Timing time_fold(const FinishedRun& run, ScanOp op, std::size_t outputs, Kernel kernel, Loop loop) {
  if (computes(op)) require_finite(run.input(0));
  const auto time = [&]<class T>(T) {
    const Cells<T> cells(run.input(0));
    const std::span<const T> in = cells;
    std::vector<T> out(outputs);
    return run_trial({in.size(), [&] { kernel(in, std::span(out)); }, [&] { loop(in, std::span(out)); },
                      [&](Timing& timing) {
                        compare(timing, run.output(0), out, bounds_of_fold(in, op, outputs, loop));
                      }});
  };
  return with_number_type(time, run.input(0), run.output(0).data);
}

Timing time_reduce_by(const FinishedRun& run, ScanOp op) {
  return time_fold(
      run, op, 1, [op](auto in, auto out) { out[0] = reduce(in, op); },
      [op](auto in, auto out) { out[0] = serial::reduce(in, op); });
}

Timing time_scan_by(const FinishedRun& run, Execution execution) {
  const ScanOp op = operator_of(run);
  return time_fold(
      run, op, run.input(0).size(), [=](auto in, auto out) { inclusive_scan(in, out, op, execution); },
      [op](auto in, auto out) { serial::inclusive_scan(in, out, op); });
}

Timing time_threaded_scan(const FinishedRun& run, ScanMethod method) {
  const bool threaded = run.input(0).size() >= kThreadedLength;
  const auto threads = static_cast<int>(std::min<std::int64_t>(run.options.processors.value_or(0), 1 << 16));
  Timing timing = time_scan_by(run, {threaded ? threads : 1, method});
  if (!threaded)
    timing.caveat = fmt::format("real threads share the work from {} elements up", kThreadedLength);
  return timing;
}

}  // namespace

Timing time_reduce(const FinishedRun& run) { return time_reduce_by(run, operator_of(run)); }
Timing time_max(const FinishedRun& run) { return time_reduce_by(run, ScanOp::max); }
Timing time_scan(const FinishedRun& run) { return time_scan_by(run, {}); }
Timing time_three_phase(const FinishedRun& run) { return time_threaded_scan(run, ScanMethod::three_phase); }
Timing time_lookback_scan(const FinishedRun& run) { return time_threaded_scan(run, ScanMethod::look_back); }

Timing time_or(const FinishedRun& run) {
  const std::vector<std::uint8_t> set = flags(run.input(0));
  const std::vector<std::int32_t> in(set.begin(), set.end());
  std::vector<std::int64_t> out(1);
  return run_trial({in.size(), [&] { out[0] = reduce(in, ScanOp::bit_or); },
                    [&] { out[0] = serial::reduce(std::span(in), ScanOp::bit_or); },
                    [&](Timing& timing) { compare(timing, run.output(0), out); }});
}

Timing time_prescan(const FinishedRun& run) {
  const ScanOp op = operator_of(run);
  return time_fold(
      run, op, run.input(0).size(), [op](auto in, auto out) { exclusive_scan(in, out, op); },
      [op](auto in, auto out) { serial::exclusive_scan(in, out, op); });
}

Timing time_segmented_scan(const FinishedRun& run) {
  const ScanOp op = operator_of(run);
  const std::vector<std::uint8_t> starts = flags(run.input(1));
  return time_fold(
      run, op, run.input(0).size(), [&](auto in, auto out) { segmented_scan(in, starts, out, op); },
      [&](auto in, auto out) { serial::segmented_scan(in, starts, out, op); });
}

Timing time_enumerate(const FinishedRun& run) {
  if (!run.result.failures.empty()) {
    throw NoCounterpart("real threads do not crash, and these ranks depend on when the processors did");
  }
  const std::size_t size = run.output(0).data.size();
  std::vector<std::uint8_t> present(size, !run.options.present);
  for (const std::int64_t p : run.options.present.value_or(std::vector<std::int64_t>{})) {
    if (std::cmp_less(p, size)) present[p] = 1;
  }
  std::vector<std::uint32_t> ranks(size);
  std::int64_t total = 0;
  const auto check = [&](Timing& timing) {
    std::vector<bool> absent(present.begin(), present.end());
    absent.flip();
    compare(timing, run.output(0), std::vector<std::int64_t>(ranks.begin(), ranks.end()), {}, absent);
    compare(timing, run.output(1), std::vector<std::int64_t>(size, total), {}, absent);
  };
  return run_trial(
      {size, [&] { total = enumerate(present, ranks); }, [&] { serial::enumerate(present, ranks); }, check});
}

}  // namespace pram::native
