#include "algorithms/benchmark/workloads.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

#include "algorithms/benchmark/serial.hpp"

namespace pram::benchmark {
namespace {

using Word = std::uint32_t;
using Link = std::int32_t;

void random_words(const Arrays& a) {
  std::generate(a.in.begin(), a.in.end(), std::mt19937(1));
  std::iota(a.second_in.begin(), a.second_in.end(), 0);
}

template <int kOneIn>
void random_flags(const Arrays& a) {
  random_words(a);
  for (std::size_t i = 0; i < a.in.size(); ++i) a.flags[i] = a.in[i] % kOneIn == 0;
}

// Factors between -1 and 1 keep the recurrence stable, so that outputs can be compared.
void random_floats(const Arrays& a) {
  auto draw = [random = std::mt19937(1)]() mutable { return static_cast<Link>(random()) * 0x1p-31F; };
  for (float& factor : as<float>(a.in)) factor = draw();
  for (float& offset : as<float>(a.second_in)) offset = draw();
}

void random_list(const Arrays& a) {
  const std::span<Word> order = a.second_in;
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  for (std::size_t i = 0; i < order.size(); ++i) a.in[order[i]] = i + 1 < order.size() ? order[i + 1] : -1;
}

template <ScanMethod kMethod>
void scan_by(const Arrays& a) {
  inclusive_scan(a.in, a.out, ScanOp::add, {a.execution.threads, kMethod});
}

void scan_serially(const Arrays& a) { serial::inclusive_scan<Word>(a.in, a.out); }

void sort_pairs_serially(const Arrays& a) {
  std::vector<std::pair<Word, Word>> pairs(a.out.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {a.out[i], a.second_out[i]};
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](auto left, auto right) { return left.first < right.first; });
  for (std::size_t i = 0; i < pairs.size(); ++i) std::tie(a.out[i], a.second_out[i]) = pairs[i];
}

constexpr std::array kWorkloads{
    Workload{"reduce", random_words,
             [](const Arrays& a) { a.out[0] = reduce(a.in, ScanOp::add, a.execution); },
             [](const Arrays& a) { a.out[0] = serial::reduce<Word>(a.in); }},
    Workload{"scan", random_words, scan_by<ScanMethod::automatic>, scan_serially},
    Workload{"three-phase", random_words, scan_by<ScanMethod::three_phase>, scan_serially},
    Workload{"look-back", random_words, scan_by<ScanMethod::look_back>, scan_serially},
    Workload{"segmented-scan", random_flags<16>,
             [](const Arrays& a) { segmented_scan(a.in, a.flags, a.out, ScanOp::add, a.execution); },
             [](const Arrays& a) { serial::segmented_scan<Word>(a.in, a.flags, a.out); }},
    Workload{.name = "compact",
             .generate = random_flags<2>,
             .kernel = [](const Arrays& a) { compact(a.in, a.flags, a.out, a.execution); },
             .serial = [](const Arrays& a) { serial::compact<Word>(a.in, a.flags, a.out); },
             .output_size = [](const Arrays& a) -> std::size_t {
               return std::count(a.flags.begin(), a.flags.end(), 1);
             }},
    Workload{"split", random_flags<2>,
             [](const Arrays& a) { stable_split(a.in, a.flags, a.out, a.execution); },
             [](const Arrays& a) { serial::stable_split<Word>(a.in, a.flags, a.out); }},
    Workload{"enumerate", random_flags<2>, [](const Arrays& a) { enumerate(a.flags, a.out, a.execution); },
             [](const Arrays& a) { serial::enumerate(a.flags, a.out); }},
    Workload{
        .name = "recurrence",
        .generate = random_floats,
        .kernel =
            [](const Arrays& a) {
              linear_recurrence(as<float>(a.in), as<float>(a.second_in), as<float>(a.out), 0, a.execution);
            },
        .serial =
            [](const Arrays& a) {
              serial::linear_recurrence<float>(as<float>(a.in), as<float>(a.second_in), as<float>(a.out));
            },
        .rounds = true},
    Workload{"list-rank", random_list,
             [](const Arrays& a) { rank_list(as<Link>(a.in), as<Link>(a.out), a.execution); },
             [](const Arrays& a) { serial::rank_list(as<Link>(a.in), as<Link>(a.out)); }},
    Workload{.name = "sort",
             .generate = random_words,
             .kernel = [](const Arrays& a) { radix_sort(a.out, a.execution); },
             .serial = [](const Arrays& a) { std::sort(a.out.begin(), a.out.end()); },
             .sorts = true},
    Workload{.name = "sort-pairs",
             .generate = random_words,
             .kernel = [](const Arrays& a) { radix_sort(a.out, a.second_out, a.execution); },
             .serial = sort_pairs_serially,
             .sorts = true},
    Workload{"clear", random_words, [](const Arrays& a) { clear(a.out, a.execution); },
             [](const Arrays& a) { std::fill(a.out.begin(), a.out.end(), 0); }},
};

}  // namespace

std::span<const Workload> workloads() { return kWorkloads; }

}  // namespace pram::benchmark
