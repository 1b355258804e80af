// Chrome trace events, which ui.perfetto.dev opens. One step is drawn as one millisecond.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "simulator/trace/bounded_recorder.hpp"

namespace pram::trace {
namespace {

constexpr std::int64_t kMicrosecondsPerStep = 1000;

// Perfetto takes the track with id 0 for an idle thread, so none has it.
constexpr std::int64_t kProcess = 1, kPhaseTrack = 1, kTopLevelTrack = 2, kFirstProcessorTrack = 3;

struct Shape {
  std::string name;
  std::vector<Bounds> bounds;
};

struct Touches {
  std::string reads, writes;
};

std::string cell_name(const Shape& shape, std::int64_t offset) {
  if (shape.bounds.empty()) return shape.name.empty() ? "result" : shape.name;
  std::string indices;
  for (auto bounds = shape.bounds.rbegin(); bounds != shape.bounds.rend(); ++bounds) {
    indices.insert(0,
                   std::to_string(bounds->first + offset % bounds->length) + (indices.empty() ? "" : ", "));
    offset /= bounds->length;
  }
  return shape.name + "[" + indices + "]";
}

class PerfettoRecorder final : public BoundedRecorder {
 public:
  PerfettoRecorder(Program program, const Settings& settings, Sink sink)
      : BoundedRecorder(settings, std::move(sink)), program_(std::move(program)) {
    out_.open('{').key("displayTimeUnit").text("ms").key("traceEvents").open('[');
    write_name("process_name", kPhaseTrack, program_.sources().front().name);
    write_name("thread_name", kPhaseTrack, "phases");
  }

  void on_start(const std::vector<Store>& stores) override {
    for (const Store& store : stores) shapes_[store.id] = {store.name, store.contents.bounds};
  }

 private:
  // The event starts with step `step`. The caller closes it.
  JsonStream& open_event(std::string_view type, std::string_view name, std::int64_t track,
                         std::int64_t step) {
    out_.new_line().open('{').key("ph").text(type).key("name").text(name).key("pid").integer(kProcess);
    return out_.key("tid").integer(track).key("ts").integer((step - 1) * kMicrosecondsPerStep);
  }

  void write_name(std::string_view kind, std::int64_t track, std::string_view name) {
    open_event("M", kind, track, 1).key("args").open('{').key("name").text(name).close('}').close('}');
  }

  void write_active(std::int64_t step, std::int64_t active) {
    open_event("C", "processors", kPhaseTrack, step).key("args").open('{').key("active").integer(active);
    out_.close('}').close('}');
  }

  void write_message(const Diagnostic& diagnostic, std::int64_t step) {
    open_event("i", diagnostic.code, kPhaseTrack, step).key("s").text("g").key("args").open('{');
    out_.key("message").text(render(diagnostic, program_.sources())).close('}').close('}');
  }

  // The violation stands at the later access, so the earlier one gets a mark of its own.
  void write_earlier_access(const Violation& violation, const Race& race) {
    const std::string name =
        fmt::format("race: the earlier {} of {}", race.earlier.is_write ? "write" : "read", violation.cell);
    open_event("i", name, kPhaseTrack, race.earlier.step).key("s").text("g").key("args").open('{');
    out_.key("line").integer(race.earlier.span.line).key("later step").integer(race.later.step);
    out_.key("later line").integer(race.later.span.line).key("spawn line").integer(race.spawn.line);
    out_.close('}').close('}');
  }

  // Names the track at its first use.
  std::int64_t named(std::int64_t track) {
    if (tracks_.insert(track).second) {
      write_name("thread_name", track,
                 track == kTopLevelTrack ? "top level"
                                         : "processor " + std::to_string(track - kFirstProcessorTrack));
    }
    return track;
  }

  void enter_phase(const std::vector<std::string>& phase, std::int64_t step) {
    const auto shared = static_cast<std::size_t>(
        std::mismatch(phase.begin(), phase.end(), phase_.begin(), phase_.end()).first - phase.begin());
    for (; phase_.size() > shared; phase_.pop_back()) {
      open_event("E", phase_.back(), kPhaseTrack, step).close('}');
    }
    while (phase_.size() < phase.size()) {
      phase_.push_back(phase[phase_.size()]);
      open_event("B", phase_.back(), kPhaseTrack, step).close('}');
    }
  }

  void write_step(const Stretch& stretch, const StepDetail* detail) override {
    const StepSummary& step = stretch.first;
    next_step_ = step.number + stretch.count;
    enter_phase(step.phase, step.number);
    write_active(step.number, step.active);
    for (const std::int64_t processor : step.failed) {
      open_event("i", "crash", named(kFirstProcessorTrack + processor), step.number)
          .key("s")
          .text("t")
          .close('}');
    }
    if (!detail) return;
    on_start(detail->stores);
    for (const Batch& batch : detail->batches) write_batch(batch, step.number);
  }

  std::vector<Touches> touches(const Batch& batch) {
    std::vector<Touches> all(batch.processors.size());
    for (const Access& access : batch.accesses) {
      for (std::size_t k = 0; k < access.values.size(); ++k) {
        std::string& list = access.is_write ? all[access.who[k]].writes : all[access.who[k]].reads;
        if (!list.empty()) list += "; ";
        list += cell_name(shapes_[access.cells[k].store], access.cells[k].offset);
        list += " = " + to_string(access.values[k]);
      }
    }
    return all;
  }

  void write_batch(const Batch& batch, std::int64_t step) {
    const Span& span = batch.statement;
    const std::string statement =
        program_.sources()[span.file].text.substr(span.begin, span.end - span.begin);
    const std::vector<Touches> touched = touches(batch);
    for (std::size_t k = 0; k < touched.size(); ++k) {
      const std::string& label = batch.labels[k];
      const bool is_top_level = label.find('=') == std::string::npos && batch.processors[k] == 0;
      const std::int64_t track =
          named(is_top_level ? kTopLevelTrack : kFirstProcessorTrack + batch.processors[k]);
      open_event("X", statement, track, step).key("dur").integer(kMicrosecondsPerStep).key("args").open('{');
      out_.key("step").integer(step).key("line").integer(span.line).key("processor").text(label);
      out_.key("reads").text(touched[k].reads).key("writes").text(touched[k].writes).close('}').close('}');
    }
  }

  void write_end(const Result& result, const std::optional<KernelTiming>& /*timing*/) override {
    enter_phase({}, next_step_);
    write_active(next_step_, 0);
    for (const Violation& violation : result.violations) {
      if (violation.race) write_earlier_access(violation, *violation.race);
      write_message(violation.diagnostic, violation.step);
    }
    for (const Diagnostic& error : result.errors) write_message(error, next_step_);
    out_.close(']').key("otherData").open('{').key("model").text(to_string(result.model));
    out_.key("cost_model").text(to_string(result.cost_model)).close('}').close('}');
  }

  Program program_;
  std::unordered_map<std::int64_t, Shape> shapes_;
  std::set<std::int64_t> tracks_;
  std::vector<std::string> phase_;
  std::int64_t next_step_ = 1;
};

}  // namespace

std::unique_ptr<Recorder> make_perfetto_recorder(const Program& program, const Settings& settings,
                                                 Sink sink) {
  return std::make_unique<PerfettoRecorder>(program, settings, std::move(sink));
}

}  // namespace pram::trace
