// `pram bench`: the real kernels, timed on this computer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "algorithms/benchmark/workloads.hpp"
#include "cli/commands.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

constexpr std::int64_t kLargestSize = std::int64_t{1} << 26;  // its arrays take about 2 GB

struct BenchArguments {
  std::vector<std::string> kernels;
  std::vector<std::int64_t> sizes;
  std::int64_t threads = 0;
  bool json = false;
};

struct Row {
  std::string_view kernel;
  std::int64_t size;
  benchmark::Measurement found;

  double per_element(double seconds) const { return seconds * 1e9 / size; }
  double over_serial() const { return found.serial.seconds / found.kernel.seconds; }
  double over_copy() const { return found.copy_seconds / found.kernel.seconds; }
};

std::vector<std::string> kernel_list() {
  return names_of(benchmark::workloads(), &benchmark::Workload::name);
}

std::string kernel_names() { return fmt::format("{}", fmt::join(kernel_list(), ", ")); }

std::vector<benchmark::Workload> chosen_workloads(const std::vector<std::string>& names) {
  const auto all = benchmark::workloads();
  if (names.empty()) return {all.begin(), all.end()};
  std::vector<benchmark::Workload> chosen;
  for (const std::string& name : names) {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const auto& one) { return one.name == name; });
    if (found == all.end())
      refuse("option", {}, fmt::format("there is no kernel `{}`", name), "the kernels are " + kernel_names());
    chosen.push_back(*found);
  }
  return chosen;
}

void add_sizes(const std::string& text, std::vector<std::int64_t>& sizes) {
  for (const std::string& one : split(text, ',')) {
    sizes.push_back(parse_count(one, 1));
    if (sizes.back() > kLargestSize) throw std::invalid_argument(fmt::format("`{}` is more than 2^26", one));
  }
}

void choose_target(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  use_instruction_set(name);
}

Row time_one(const benchmark::Workload& workload, std::int64_t size, std::int64_t threads) {
  const Execution execution{static_cast<int>(std::min<std::int64_t>(threads, 1 << 16))};
  const double seconds = std::clamp(1e-8 * size, 0.02, 0.3);
  return {workload.name, size, benchmark::measure(workload, size, execution, seconds)};
}

// Rows are printed as they come, so the columns have fixed widths.
constexpr std::string_view kRowFormat = "{:<15} {:>10} {:>8} {:>11} {:>10} {:>10}{}\n";

void print_heading() {
  fmt::print("Kernels on {}, with 32-bit elements. A ratio above 1 means that the kernel is faster.\n\n",
             instruction_set());
  fmt::print("{}", paint(Style::bold, fmt::format(kRowFormat, "kernel", "n", "threads", "ns/element",
                                                  "vs serial", "vs memcpy", "")));
}

void print_row(const Row& row) {
  const auto ratio = [](double value) { return fmt::format("{:.{}f}x", value, value < 0.1 ? 3 : 2); };
  fmt::print(kRowFormat, row.kernel, grouped(row.size), row.found.threads,
             fmt::format("{:.3f}", row.per_element(row.found.kernel.seconds)), ratio(row.over_serial()),
             ratio(row.over_copy()), row.found.kernel.correct ? "" : paint(Style::red, "  wrong output"));
  std::fflush(stdout);
}

Json row_json(const Row& row) {
  return {{"kernel", row.kernel},
          {"n", row.size},
          {"threads", row.found.threads},
          {"ns_per_element", row.per_element(row.found.kernel.seconds)},
          {"serial_ns_per_element", row.per_element(row.found.serial.seconds)},
          {"memcpy_ns_per_element", row.per_element(row.found.copy_seconds)},
          {"vs_serial", row.over_serial()},
          {"vs_memcpy", row.over_copy()},
          {"matches", row.found.kernel.correct}};
}

int bench(BenchArguments& arguments) {
  const std::vector<benchmark::Workload> workloads = chosen_workloads(arguments.kernels);
  if (arguments.sizes.empty()) arguments.sizes = {1 << 10, 1 << 16, 1 << 23};
  if (!arguments.json) print_heading();
  Json rows = Json::array();
  Status status = Status::ok;
  for (const benchmark::Workload& workload : workloads) {
    for (const std::int64_t size : arguments.sizes) {
      const Row row = time_one(workload, size, arguments.threads);
      if (!row.found.kernel.correct) status = Status::error;
      arguments.json ? rows.push_back(row_json(row)) : print_row(row);
    }
  }
  if (arguments.json) {
    fmt::print("{}\n",
               dump({{"status", status_name(status)}, {"target", instruction_set()}, {"results", rows}}));
  }
  return exit_code(status);
}

}  // namespace

void add_bench(Command& pram) {
  Command& command = pram.subcommand("bench", "Time the real kernels beside serial loops and memcpy");
  auto& arguments = command.state<BenchArguments>();
  command.arguments("KERNEL", "Any of " + kernel_names() + " (default: all)", arguments.kernels, false);
  command.suggest(kernel_list);
  command.option("-n,--sizes", "SIZES", "Numbers of elements, up to 2^26 (default: 2^10,2^16,2^23)",
                 [&arguments](const std::string& text) { add_sizes(text, arguments.sizes); });
  command.count("--threads", "At most this many threads (default: one a core)", arguments.threads, 1);
  command.option("--target", "NAME", "An instruction set other than the best, such as AVX2 or SSE4",
                 choose_target);
  command.json_flag(arguments.json);
  command.examples =
      "  pram bench\n"
      "  pram bench three-phase look-back -n 2^20,2^26\n"
      "  pram bench scan --target SSE4 --threads 1 --json\n";
  command.action = [&arguments] { return bench(arguments); };
}

}  // namespace pram::cli
