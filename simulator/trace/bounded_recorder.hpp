// What both formats share: deciding which steps get detail, and keeping the summary of the rest short.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "simulator/trace/json_stream.hpp"
#include "simulator/trace/recorder.hpp"

namespace pram::trace {

// Consecutive steps, described by the first of them. `first.active` is their peak.
struct Stretch {
  StepSummary first;
  std::int64_t count = 0, work = 0;
};

class BoundedRecorder : public Recorder {
 public:
  BoundedRecorder(const Settings& settings, Sink sink) : out_(std::move(sink)), settings_(settings) {}

  bool wants_detail(std::int64_t step) final { return in_window(step) && has_room(); }
  std::int64_t most_processors() const final { return settings_.mebibytes * 1024; }
  std::int64_t most_cells() const final { return settings_.mebibytes * 4096; }
  void on_step(const StepSummary& summary, const StepDetail* detail) final;
  void finish(const Result& result, const std::optional<KernelTiming>& timing) final;
  void skip_to_end(const Result& whole) final;
  std::string omission() const final;
  std::int64_t full_at() const final { return first_without_room_; }

 protected:
  virtual void write_step(const Stretch& stretch, const StepDetail* detail) = 0;
  virtual void write_end(const Result& result, const std::optional<KernelTiming>& timing) = 0;

  bool has_room() const { return out_.size() - summary_bytes_ < settings_.mebibytes << 20; }
  // For each number of active processors, the number of steps that had it.
  const std::map<std::int64_t, std::int64_t>& profile() const { return profile_; }

  JsonStream out_;

 private:
  bool in_window(std::int64_t step) const {
    return settings_.window.first <= step && step <= settings_.window.last;
  }
  void summarise(const StepSummary& summary);
  void note_omission(const StepSummary& summary);
  void write_pending();

  Settings settings_;
  Stretch pending_;
  std::map<std::int64_t, std::int64_t> profile_;
  std::int64_t steps_ = 0, work_ = 0, detailed_ = 0, stretches_ = 0, summary_bytes_ = 0, failures_ = 0;
  std::int64_t too_wide_ = 0, first_without_room_ = 0, first_skipped_ = 0;
};

std::unique_ptr<Recorder> make_json_recorder(const Program&, const Options&, const Settings&, Sink);
std::unique_ptr<Recorder> make_perfetto_recorder(const Program&, const Settings&, Sink);

}  // namespace pram::trace
