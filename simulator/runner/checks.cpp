#include "simulator/runner/checks.hpp"

#include <algorithm>

namespace pram {
namespace {

// A caller that tries endless operators must not keep them all.
constexpr std::size_t kMostKept = 32;

}  // namespace

std::shared_ptr<const checked::Program> Checks::get(const Modules& modules,
                                                    const checked::Signature& signature) {
  const std::lock_guard lock(mutex_);
  const auto known =
      std::find_if(done_.begin(), done_.end(), [&](const auto& entry) { return entry.first == signature; });
  if (known != done_.end()) return known->second;
  std::unique_ptr<checked::Program> program = checked::check(modules, signature);
  if (!signature.is_header_only && (program->errors.empty() || program->errors[0].code != "limit")) {
    if (!uncalled_errors_) uncalled_errors_ = checked::check_uncalled(modules);
    program->errors.insert(program->errors.end(), uncalled_errors_->begin(), uncalled_errors_->end());
  }
  if (done_.size() == kMostKept) done_.erase(done_.begin());
  return done_.emplace_back(signature, std::move(program)).second;
}

}  // namespace pram
