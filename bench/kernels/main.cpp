// Times each kernel beside its peers, and checks every output.
//
//   kernels_bench [KERNEL ...] [LG_SIZE ...] [INSTRUCTION_SET]
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <exception>
#include <string>

#include "bench/kernels/peers.hpp"

namespace pram::benchmark {
namespace {

struct Plan {
  std::vector<Workload> workloads;
  std::vector<int> lg_sizes;
};

Plan read_plan(const std::vector<std::string>& words) {
  Plan plan;
  const auto all = workloads();
  for (const std::string& word : words) {
    const auto named = std::find_if(all.begin(), all.end(), [&](auto& one) { return one.name == word; });
    if (named != all.end()) {
      plan.workloads.push_back(*named);
    } else if (std::isdigit(static_cast<unsigned char>(word[0]))) {
      plan.lg_sizes.push_back(std::stoi(word));
      if (plan.lg_sizes.back() > 28) throw std::invalid_argument("a size is given as its lg, up to 28");
    } else {
      use_instruction_set(word);
    }
  }
  if (plan.workloads.empty()) plan.workloads.assign(all.begin(), all.end());
  if (plan.lg_sizes.empty()) plan.lg_sizes = {16, 26};
  return plan;
}

// Returns whether every output was right.
bool compare(const Workload& workload, int lg_size) {
  const std::size_t size = std::size_t{1} << lg_size;
  const std::vector<Contender> peers = peers_of(workload.name);
  const Measurement found = measure(workload, size, {}, lg_size < 22 ? 0.1 : workload.sorts ? 2 : 0.6, peers);
  bool correct = true;
  const auto print = [&](std::string_view name, Time time) {
    const bool wrong = !time.correct && name != kThreadedCopy;
    correct = correct && !wrong;
    fmt::print("  {:32}{:9.3f} ns{:8.2f}{}\n", name, time.seconds * 1e9 / size,
               time.seconds / found.kernel.seconds, wrong ? "  WRONG OUTPUT" : "");
  };
  fmt::print("{}, n = 2^{}\n", workload.name, lg_size);
  print(fmt::format("pram, threads: {}", found.threads), found.kernel);
  print("serial", found.serial);
  for (std::size_t i = 0; i < peers.size(); ++i) print(peers[i].name, found.peers[i]);
  std::fflush(stdout);
  return correct;
}

}  // namespace
}  // namespace pram::benchmark

int main(int argc, char** argv) try {
  const auto plan = pram::benchmark::read_plan({argv + 1, argv + argc});
  fmt::print("Kernels on {}. Nanoseconds an element, and each time over the kernel's.\n",
             pram::instruction_set());
  bool correct = true;
  for (const int lg_size : plan.lg_sizes) {
    for (const auto& workload : plan.workloads) correct &= pram::benchmark::compare(workload, lg_size);
  }
  return correct ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\nusage: kernels_bench [KERNEL ...] [LG_SIZE ...] [INSTRUCTION_SET]\n",
             error.what());
  return 2;
}
