// Times checked simulation beside unchecked C++ or CPython, and beside the same program written a second way.
//
// usage: simulator_bench [PART OF A NAME] [LG OF THE SIZE]
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <fstream>
#include <numbers>
#include <numeric>
#include <random>
#include <sstream>

#include "bench/simulator/loops.hpp"
#include "pram/simulator.hpp"
#include "programs/library.hpp"

namespace pram::bench {
namespace {

enum class Input : std::uint8_t { bytes, shuffled, list, sorted_halves, square };

struct Benchmark {
  std::string name;
  Input input;
  double target;
  void (*loop)(Memory&);  // null where CPython is the yardstick
  std::int64_t processors = 0;
  bool needs_power_of_two = false;
};

const std::vector<Benchmark>& benchmarks() {
  static const std::vector<Benchmark> all{
      {"doubling-if", Input::bytes, 3, doubling_scan},
      {"doubling", Input::bytes, 3, doubling_scan},
      {"two-sweep", Input::bytes, 3, two_sweep_scan},
      {"pointer-jumping", Input::list, 3, pointer_jumping},
      {"compaction", Input::bytes, 3, compaction},
      {"radix-sort", Input::bytes, 3, radix_sort},
      {"three-phase", Input::bytes, 3, three_phase, 4096},
      {"segmented-scan", Input::bytes, 3, segmented_scan},
      {"bitonic-sort", Input::shuffled, 3, bitonic_sort},
      {"matrix-product", Input::square, 3, matrix_product},
      {"merge", Input::sorted_halves, 3, merge},
      {"concurrent-writes", Input::bytes, 3, concurrent_writes},
      {"bitonic-arms", Input::shuffled, 3, bitonic_sort, 0, true},
      {"serial-loop", Input::bytes, 1, nullptr},
      {"three-phase", Input::bytes, 1, nullptr, 4},
      {"spawned-sum", Input::bytes, 0.5, nullptr},
      {"spawned-quicksort", Input::shuffled, 0.5, nullptr},
      {"spawned-merge-sort", Input::shuffled, 0.5, nullptr},
      {"spawned-fft", Input::bytes, 0.5, nullptr, 0, true},
  };
  return all;
}

Data generate(Input input, std::int64_t n) {
  std::mt19937_64 random(1);
  const std::int64_t side = std::lround(std::sqrt(n) / 8);
  Words words(input == Input::square ? side * side : n);
  std::iota(words.begin(), words.end(), 0);
  std::shuffle(words.begin(), words.end(), random);
  if (input == Input::bytes || input == Input::square) {
    for (std::int64_t& word : words) word = static_cast<std::int64_t>(random() % 256);
  } else if (input == Input::sorted_halves) {
    std::sort(words.begin(), words.begin() + n / 2);
    std::sort(words.begin() + n / 2, words.end());
  } else if (input == Input::list) {
    const Words order = words;
    for (std::int64_t k = 0; k < n; ++k) words[order[k]] = k + 1 < n ? order[k + 1] : -1;
  }
  Data data = Data::integers(std::move(words));
  if (input == Input::square) data.bounds = {{0, side}, {0, side}};
  return data;
}

// The least of up to nine runs, stopping early where they are slow.
template <class Run>
double best_of(Run run) {
  double best = HUGE_VAL, spent = 0;
  for (int k = 0; k < 9 && (k < 2 || spent < 1); ++k) {
    const double seconds = run();
    best = std::min(best, seconds);
    spent += seconds;
  }
  return best;
}

double time_loop(const Benchmark& benchmark, const Words& input, Words& result) {
  return best_of([&] {
    Memory memory{input, input, input, input, input};
    const auto start = std::chrono::steady_clock::now();
    benchmark.loop(memory);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    result = std::move(memory.data);
    return elapsed.count();
  });
}

double time_python(const Benchmark& benchmark, std::int64_t n) {
  const std::string command = fmt::format("python3 '{}/serial.py' {} {}", PRAM_BENCH_DIR, benchmark.name, n);
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  double seconds = 0;
  if (!output || std::fscanf(output.get(), "%lf", &seconds) != 1)
    throw std::runtime_error("failed: " + command);
  return seconds;
}

// The real parts of the discrete Fourier transform, rounded.
Words transformed(const Words& words) {
  const std::size_t n = words.size();
  std::vector<std::complex<double>> from(words.begin(), words.end()), to(n);
  for (std::size_t half = 1; half < n; half *= 2, from.swap(to)) {
    for (std::size_t k = 0; k < n / 2; ++k) {
      const std::size_t turn = k % half, place = 2 * (k - turn) + turn;
      const auto turned = from[k + n / 2] * std::polar(1.0, -std::numbers::pi * turn / half);
      to[place] = from[k] + turned;
      to[place + half] = from[k] - turned;
    }
  }
  Words rounded(n);
  std::transform(from.begin(), from.end(), rounded.begin(),
                 [](auto value) { return std::llround(value.real()); });
  return rounded;
}

bool agree(const Benchmark& benchmark, const Words& a, const Words& b) {
  const std::int64_t rounding = benchmark.name == "spawned-fft" ? 1 : 0;
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](auto x, auto y) { return std::abs(x - y) <= rounding; });
}

// What the programs that CPython is timed on must give.
Words plain_result(const Benchmark& benchmark, Words words) {
  if (benchmark.name == "spawned-fft") return transformed(words);
  if (benchmark.input == Input::shuffled) {
    std::sort(words.begin(), words.end());
    return words;
  }
  std::partial_sum(words.begin(), words.end(), words.begin());
  return benchmark.name == "spawned-sum" ? Words{words.back()} : words;
}

double time_program(const std::string& file, const Benchmark& benchmark, const Data& input,
                    const Words& expected) {
  std::ostringstream text;
  text << std::ifstream(fmt::format("{}/programs/{}", PRAM_BENCH_DIR, file)).rdbuf();
  const Program program({file, text.str()}, library_loader());
  Options options{.values = {{program.header().inputs.at(0).name, input}}};
  if (benchmark.processors > 0) options.processors = benchmark.processors;
  return best_of([&] {
    const Result result = run(program, options);
    if (result.status != Status::ok || !agree(benchmark, result.outputs[0].data.words, expected))
      throw std::runtime_error(file + " gave a wrong result");
    return result.seconds;
  });
}

struct Timing {
  double simulated, yardstick;
  double ratio() const { return simulated / yardstick; }
};

Timing measure(const Benchmark& benchmark, const char* suffix, std::int64_t n) {
  const Data input = generate(benchmark.input, n);
  Words expected = benchmark.loop == nullptr ? plain_result(benchmark, input.words) : Words{};
  const double yardstick =
      benchmark.loop == nullptr ? time_python(benchmark, n) : time_loop(benchmark, input.words, expected);
  return {time_program(benchmark.name + suffix, benchmark, input, expected), yardstick};
}

void report(const std::string& filter, std::int64_t n) {
  const std::int64_t awkward = n - n / 21;
  fmt::print("n = {}; the second way has n = {}\n", n, awkward);
  fmt::print("{:<26}{:>10}{:>10} {:<8}{:>7}{:>8}{:>12}\n", "program", "ms", "beside", "", "ratio", "target",
             "second way");
  std::vector<double> logarithms;
  for (const Benchmark& benchmark : benchmarks()) {
    if (benchmark.name.find(filter) == std::string::npos) continue;
    const Timing first = measure(benchmark, ".pram", n);
    const Timing second = measure(benchmark, ".second.pram", benchmark.needs_power_of_two ? n : awkward);
    if (benchmark.loop != nullptr)
      logarithms.insert(logarithms.end(), {std::log(first.ratio()), std::log(second.ratio())});
    const std::string name =
        benchmark.name + (benchmark.processors > 0 ? fmt::format(", P = {}", benchmark.processors) : "");
    fmt::print("{:<26}{:>10.2f}{:>10.2f} {:<8}{:>7.2f}{:>8.1f}{:>12.2f}  ({:.2f} ms)\n", name,
               first.simulated * 1e3, first.yardstick * 1e3, benchmark.loop != nullptr ? "C++" : "CPython",
               first.ratio(), benchmark.target, second.ratio(), second.simulated * 1e3);
    std::fflush(stdout);
  }
  if (logarithms.empty()) return;
  fmt::print("geometric mean of the ratios to C++: {:.2f}\n",
             std::exp(std::accumulate(logarithms.begin(), logarithms.end(), 0.0) /
                      static_cast<double>(logarithms.size())));
}

}  // namespace
}  // namespace pram::bench

int main(int argc, char** argv) {
  try {
    pram::bench::report(argc > 1 ? argv[1] : "",
                        std::int64_t{1} << (argc > 2 ? std::clamp(std::stoi(argv[2]), 14, 26) : 20));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
