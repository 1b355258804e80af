#include <hwy/targets.h>

#include "algorithms/arguments.hpp"
#include "pram/kernels.hpp"

namespace pram::kernels {
namespace {

// Asking Highway what the processor supports also resets its choice, so it is asked once.
const std::vector<std::int64_t>& targets() {
  static const std::vector<std::int64_t> supported = hwy::SupportedAndGeneratedTargets();
  return supported;
}

std::size_t chosen = 0;

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string instruction_set() { return hwy::TargetName(targets()[chosen]); }

void use_instruction_set(std::string_view name) {
  std::string offered;
  for (std::size_t i = 0; i < targets().size(); ++i) {
    if (name == hwy::TargetName(targets()[i])) {
      chosen = i;
      hwy::GetChosenTarget().Update(targets()[i]);
      return;
    }
    offered += std::string(i == 0 ? "" : ", ") + hwy::TargetName(targets()[i]);
  }
  impl::refuse("there are no kernels for `" + std::string(name) + "` on this processor, which runs " +
               offered);
}

}  // namespace pram::kernels
