#include "simulator/trace/capture.hpp"

namespace pram::trace {
namespace {

// Few enough that they fit even if each is as wide as a detailed step may be.
constexpr std::int64_t kStepsBeforeViolation = 8;

// How much of a run that passes a limit is shown. Mostly it is an endless loop, and a few turns tell all.
constexpr std::int64_t kOpeningSteps = 500;
constexpr std::size_t kOpeningBytes = 1 << 20;

struct Enough {};

// Passes the steps on, and abandons the run once `is_enough` holds for the next one.
class Opening final : public Observer {
 public:
  Opening(Recorder& recorder, std::function<bool(std::int64_t)> is_enough)
      : recorder_(recorder), is_enough_(std::move(is_enough)) {}

  bool wants_detail(std::int64_t step) override { return recorder_.wants_detail(step); }
  std::int64_t most_processors() const override { return recorder_.most_processors(); }
  std::int64_t most_cells() const override { return recorder_.most_cells(); }
  void on_start(const std::vector<Store>& stores) override { recorder_.on_start(stores); }
  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    if (is_enough_(summary.number)) throw Enough{};
    recorder_.on_step(summary, detail);
  }

 private:
  Recorder& recorder_;
  std::function<bool(std::int64_t)> is_enough_;
};

bool is_chosen(const Window& window) {
  return window.first != Window().first || window.last != Window().last;
}

// Watching every step up to a limit would take many times as long as the run did.
void record_opening(const Program& program, const Options& options, const Window& window, Recorder& recorder,
                    const Capture& captured) {
  Opening opening(recorder, [&](std::int64_t step) {
    if (is_chosen(window)) return step > window.last;
    return step > kOpeningSteps || (step > 1 && captured.trace.size() > kOpeningBytes);
  });
  try {
    run(program, options, &opening);
  } catch (const Enough&) {
    recorder.skip_to_end(captured.result);
  }
}

Capture record(const Program& program, const Options& options, Settings settings, Result result,
               const KernelTimer& time_kernel) {
  Capture captured{std::move(result)};
  const auto recorder =
      make_recorder(program, options, settings, [&](std::string_view text) { captured.trace += text; });
  const std::vector<Violation>& violations = captured.result.violations;
  if (captured.result.status == Status::limit) {
    record_opening(program, options, settings.window, *recorder, captured);
  } else {
    run(program, options, recorder.get());
  }
  if (!is_chosen(settings.window) && !violations.empty() && recorder->full_at() > 0 &&
      recorder->full_at() <= violations[0].step && violations[0].step > kStepsBeforeViolation + 1) {
    settings.window.first = violations[0].step - kStepsBeforeViolation;
    return record(program, options, settings, std::move(captured.result), time_kernel);
  }
  recorder->finish(captured.result, time_kernel ? time_kernel(captured.result) : std::nullopt);
  captured.omission = recorder->omission();
  return captured;
}

}  // namespace

bool was_refused(const Result& result) {
  return (result.status == Status::invalid || result.status == Status::limit) && result.costs.span == 0;
}

Capture capture(const Program& program, const Options& options, Settings settings,
                const KernelTimer& time_kernel) {
  return record(program, options, settings, run(program, options), time_kernel);
}

}  // namespace pram::trace
