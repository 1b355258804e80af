// The best other ways that we know to do each kernel's job.
#pragma once

#include <string_view>
#include <vector>

#include "algorithms/benchmark/workloads.hpp"

namespace pram::benchmark {

std::vector<Contender> peers_of(std::string_view workload);

// It moves as many bytes as a scan, and so shows what the memory allows.
constexpr std::string_view kThreadedCopy = "threaded memcpy";

}  // namespace pram::benchmark
