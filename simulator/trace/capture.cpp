#include "simulator/trace/capture.hpp"

namespace pram::trace {
namespace {

// Few enough that they fit even if each is as wide as a detailed step may be.
constexpr std::int64_t kStepsBeforeViolation = 8;

}  // namespace

bool was_refused(const Result& result) {
  return (result.status == Status::invalid || result.status == Status::limit) && result.costs.span == 0;
}

Capture capture(const Program& program, const Options& options, Settings settings,
                const KernelTimer& time_kernel) {
  Capture captured;
  const auto recorder =
      make_recorder(program, options, settings, [&](std::string_view text) { captured.trace += text; });
  captured.result = run(program, options, recorder.get());
  const std::vector<Violation>& violations = captured.result.violations;
  const bool chose_window = settings.window.first != Window().first || settings.window.last != Window().last;
  if (!chose_window && !violations.empty() && recorder->full_at() > 0 &&
      recorder->full_at() <= violations[0].step && violations[0].step > kStepsBeforeViolation + 1) {
    settings.window.first = violations[0].step - kStepsBeforeViolation;
    return capture(program, options, settings, time_kernel);
  }
  recorder->finish(captured.result, time_kernel ? time_kernel(captured.result) : std::nullopt);
  captured.omission = recorder->omission();
  return captured;
}

}  // namespace pram::trace
