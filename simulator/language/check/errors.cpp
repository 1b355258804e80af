#include "simulator/language/check/errors.hpp"

#include <algorithm>

#include "simulator/language/check/program.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::checked {
namespace {

constexpr std::size_t kMostErrors = 20, kMostReports = 200;

}  // namespace

void Errors::report(Diagnostic diagnostic, Span caller) {
  std::erase_if(diagnostic.labels,
                [](const Label& label) { return label.span.file == kNoFile || label.span.line == 0; });
  if (diagnostic.code == "limit") throw Refusal{std::move(diagnostic)};
  if (are_enough()) return;
  ++reports_;
  if (!diagnostic.labels.empty() && diagnostic.labels[0].span.file != 0 && caller.line != 0) {
    diagnostic.labels.push_back({caller, "in this call"});
  }
  const auto is_same = [&](const Diagnostic& other) {
    return other.message == diagnostic.message && other.line() == diagnostic.line();
  };
  if (std::none_of(errors_.begin(), errors_.end(), is_same)) errors_.push_back(std::move(diagnostic));
}

bool Errors::are_enough() const { return errors_.size() == kMostErrors || reports_ == kMostReports; }

std::vector<Diagnostic> Errors::take() {
  std::stable_sort(errors_.begin(), errors_.end(),
                   [](const Diagnostic& a, const Diagnostic& b) { return a.line() < b.line(); });
  return std::move(errors_);
}

}  // namespace pram::checked
