#include "simulator/trace/bounded_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pram::trace {
namespace {

// The summary lists this many steps one by one. After that its stretches double in length at intervals, so a
// billion steps take a few megabytes.
constexpr std::int64_t kSingleSteps = 10'000;
constexpr std::int64_t kStretchesPerDoubling = 1'000;

std::int64_t stretch_length(std::int64_t written) {
  if (written < kSingleSteps) return 1;
  return std::int64_t{2} << (written - kSingleSteps) / kStretchesPerDoubling;
}

}  // namespace

void BoundedRecorder::on_step(const StepSummary& summary, const StepDetail* detail) {
  ++steps_;
  work_ += summary.active;
  ++profile_[summary.active];
  if (!detail) return summarise(summary);
  ++detailed_;
  write_pending();
  write_step({summary, 1, summary.active}, detail);
}

void BoundedRecorder::summarise(const StepSummary& summary) {
  note_omission(summary);
  StepSummary& first = pending_.first;
  if (pending_.count++ == 0) first = {summary.number, 0, summary.line, summary.phase, {}};
  first.active = std::max(first.active, summary.active);
  pending_.work += summary.active;
  for (const std::int64_t processor : summary.failed) {
    if (++failures_ <= most_processors()) first.failed.push_back(processor);
  }
  if (pending_.count >= stretch_length(stretches_)) write_pending();
}

void BoundedRecorder::note_omission(const StepSummary& summary) {
  if (!in_window(summary.number)) return;
  if (summary.active > most_processors()) {
    ++too_wide_;
  } else if (first_without_room_ == 0) {
    first_without_room_ = summary.number;
  }
}

void BoundedRecorder::write_pending() {
  if (pending_.count == 0) return;
  const std::int64_t before = out_.size();
  write_step(pending_, nullptr);
  summary_bytes_ += out_.size() - before;
  pending_.count = pending_.work = 0;
  ++stretches_;
}

void BoundedRecorder::skip_to_end(const Result& whole) {
  write_pending();
  const std::int64_t count = whole.costs.span - steps_;
  if (count <= 0) return;
  first_skipped_ = steps_ + 1;
  pending_ = {{.number = first_skipped_, .active = whole.peak}, count, whole.costs.work - work_};
  steps_ += count;
}

void BoundedRecorder::finish(const Result& result, const std::optional<KernelTiming>& timing) {
  write_pending();
  write_end(result, timing);
  out_.flush();
}

std::string BoundedRecorder::omission() const {
  if (detailed_ == steps_) return "";
  std::string text =
      fmt::format("The trace has the reads and writes of {} of the {} steps, and a summary of the rest.",
                  detailed_, steps_);
  if (first_skipped_ > 0) {
    text += fmt::format(
        " The run passed a limit, so only its start is shown; --trace-steps {}..{} shows what follows.",
        first_skipped_, 2 * (first_skipped_ - 1));
  }
  if (too_wide_ > 0) {
    text += fmt::format(" Steps with more than {} processors are summarised.", most_processors());
  }
  if (first_without_room_ > 0) {
    text += fmt::format(" Its {0} MiB were full at step {1}; --trace-steps {1}.. shows what follows.",
                        settings_.mebibytes, first_without_room_);
  }
  if (too_wide_ > 0 || first_without_room_ > 0) text += " A larger --trace-size keeps more.";
  return text;
}

}  // namespace pram::trace
