#include "algorithms/targets.hpp"

#include <hwy/targets.h>

#include "algorithms/arguments.hpp"

namespace pram::inline kernels {
namespace {

constexpr std::array<std::int64_t, impl::kTargetCount> kTargets{HWY_AVX3, HWY_AVX2, HWY_SSE4,
                                                                HWY_STATIC_TARGET};

std::int64_t processor_targets() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2")) return 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return HWY_SSE4;
  }
  const bool avx3 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw");
  return HWY_SSE4 | HWY_AVX2 | (avx3 ? HWY_AVX3 : 0);
#else
  return 0;
#endif
}

// The first Zen runs a 256-bit instruction as two halves, and takes three cycles to move data between them.
// Its scans are about 1.6 times as fast on SSE4.
bool prefers_narrow_vectors() {
#if HWY_ARCH_X86
  return __builtin_cpu_is("znver1");
#else
  return false;
#endif
}

// The places in kTargets of those that were compiled and can run here, best first.
std::vector<std::size_t> usable_targets() {
  const std::int64_t beyond_static = processor_targets() & HWY_TARGETS & ~HWY_STATIC_TARGET;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < kTargets.size(); ++place) {
    if ((kTargets[place] & beyond_static) != 0 || place + 1 == kTargets.size()) places.push_back(place);
  }
  if (kTargets[places[0]] == HWY_AVX2 && prefers_narrow_vectors()) std::swap(places[0], places[1]);
  return places;
}

std::size_t& choice() {
  static std::size_t place = usable_targets().front();
  return place;
}

std::string name_at(std::size_t place) { return hwy::TargetName(kTargets[place]); }

}  // namespace

std::size_t impl::chosen_target() { return choice(); }

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::size_t place : usable_targets()) names.push_back(name_at(place));
  return names;
}

std::string instruction_set() { return name_at(choice()); }

void use_instruction_set(std::string_view name) {
  std::string offered;
  for (const std::size_t place : usable_targets()) {
    if (name == name_at(place)) {
      choice() = place;
      return;
    }
    offered += (offered.empty() ? "" : ", ") + name_at(place);
  }
  impl::refuse("there are no kernels for `" + std::string(name) + "` on this processor, which runs " +
               offered);
}

}  // namespace pram::inline kernels
