// The project's own trace format. trace.schema.json gives its shape.
#include <algorithm>

#include "simulator/report/result_json.hpp"
#include "simulator/text/characters.hpp"
#include "simulator/trace/bounded_recorder.hpp"
#include "simulator/trace/step_json.hpp"

namespace pram::trace {
namespace {

// Under --keep-going a step can have a violation at every cell. All are listed, and the first few explained.
constexpr std::size_t kExplainedPerStep = 4;
constexpr std::size_t kMostPrintedLines = 1000;

class JsonRecorder final : public BoundedRecorder {
 public:
  JsonRecorder(Program program, const Options& options, const Settings& settings, Sink sink)
      : BoundedRecorder(settings, std::move(sink)), program_(std::move(program)) {
    out_.open('{').key("format").text("pram-trace").key("version").integer(kVersion);
    write_sources();
    write_setup(options);
  }

  void on_start(const std::vector<Store>& stores) override {
    write_stores(out_.new_line(), stores);
    out_.new_line().key("steps").open('[');
    started_ = true;
  }

  void on_outputs(const std::vector<std::vector<Cell>>& cells) override { origins_ = cells; }

 private:
  void write_sources() {
    out_.new_line().key("sources").open('[');
    for (const Source& source : program_.sources()) {
      out_.open('{')
          .key("name")
          .text(source.name)
          .key("text")
          .text(without_stray_bytes(source.text))
          .close('}');
    }
    out_.close(']');
  }

  void write_setup(const Options& options) {
    const Header& header = program_.header();
    out_.new_line().key("setup").open('{');
    out_.key("seed").text(std::to_string(options.seed));
    if (header.uses_operator) out_.key("op").text(options.op);
    out_.key("uses_processors").boolean(header.uses_processors);
    if (options.present) write_sequence(out_.key("present"), *options.present);
    out_.close('}');
  }

  void write_stores(JsonStream& out, const std::vector<Store>& stores) {
    out.key("stores").open('[');
    for (const Store& store : stores) write_store(out, store, has_room());
    out.close(']');
  }

  void write_step(const Stretch& stretch, const StepDetail* detail) override {
    const StepSummary& step = stretch.first;
    out_.new_line().open('{').key("step").integer(step.number).key("line").integer(step.line);
    out_.key("active").integer(step.active);
    if (stretch.count > 1) out_.key("count").integer(stretch.count).key("work").integer(stretch.work);
    if (!step.phase.empty()) out_.key("phase").texts(step.phase);
    if (!step.failed.empty()) write_sequence(out_.key("failed"), step.failed);
    if (detail) write_detail(*detail);
    out_.close('}');
  }

  void write_detail(const StepDetail& detail) {
    if (!detail.stores.empty()) write_stores(out_, detail.stores);
    out_.key("batches").open('[');
    for (const Batch& batch : detail.batches) write_batch(out_, batch);
    out_.close(']');
    if (!detail.resolved.empty()) write_resolved(detail.resolved);
    if (!detail.violations.empty()) write_violations(detail.violations);
  }

  JsonStream& open_with_cell(const Cell& cell) {
    return out_.open('{').key("store").integer(cell.store).key("offset").integer(cell.offset);
  }

  void write_resolved(const std::vector<CellValue>& resolved) {
    out_.key("resolved").open('[');
    for (const CellValue& item : resolved)
      open_with_cell(item.cell).key("value").value(item.value).close('}');
    out_.close(']');
  }

  void write_violations(const std::vector<StepViolation>& violations) {
    out_.key("violations").open('[');
    for (std::size_t k = 0; k < violations.size(); ++k) {
      const Violation& violation = violations[k].violation;
      open_with_cell(violations[k].cell).key("kind").text(violation.diagnostic.code);
      out_.key("cell").text(violation.cell).key("cycle").integer(violation.cycle);
      if (violation.race) write_race(out_.key("race"), *violation.race);
      if (k < kExplainedPerStep) out_.key("text").text(render(violation.diagnostic, program_.sources()));
      out_.close('}');
    }
    out_.close(']');
  }

  void write_end(const Result& result, const std::optional<KernelTiming>& timing) override {
    if (!started_) on_start({});
    out_.close(']').new_line().key("profile").open('[');
    for (const auto& entry : profile()) out_.open('[').integer(entry.first).integer(entry.second).close(']');
    out_.close(']');
    if (const std::string note = omission(); !note.empty()) out_.key("omission").text(note);
    out_.new_line().key("result").open('{');
    write_costs(result);
    write_messages(result);
    write_shown_values(result);
    if (timing) write_timing(*timing);
    out_.close('}').close('}');
  }

  void write_costs(const Result& result) {
    out_.key("status").text(status_name(result.status));
    out_.key("model")
        .text(to_string(result.model))
        .key("weakest_model")
        .text(to_string(result.weakest_model));
    out_.key("cost_model").text(to_string(result.cost_model));
    out_.key("work").integer(result.costs.work).key("span").integer(result.costs.span);
    out_.key("cycles").integer(result.costs.cycles).key("time").integer(result.costs.time);
    out_.key("peak").integer(result.peak).key("processors").integer(result.processors);
  }

  void write_messages(const Result& result) {
    out_.key("messages").open('[');
    for (const Violation& violation : result.violations) {
      open_message(violation.diagnostic).key("step").integer(violation.step);
      if (violation.race) write_race(out_.key("race"), *violation.race);
      out_.close('}');
    }
    for (const Diagnostic& error : result.errors) open_message(error).close('}');
    out_.close(']');
  }

  JsonStream& open_message(const Diagnostic& diagnostic) {
    out_.open('{').key("kind").text(diagnostic.code).key("text").text(render(diagnostic, program_.sources()));
    if (!diagnostic.labels.empty()) write_span(out_.key("at"), diagnostic.labels[0].span);
    return out_;
  }

  void write_shown_values(const Result& result) {
    write_outputs("parameters", result.parameters, {});
    write_outputs("outputs", result.outputs, origins_);
    out_.key("printed").open('[');
    for (std::size_t k = 0; k < std::min(result.printed.size(), kMostPrintedLines); ++k) {
      out_.text(result.printed[k]);
    }
    if (result.printed.size() > kMostPrintedLines) {
      out_.text("... and " + std::to_string(result.printed.size() - kMostPrintedLines) + " more lines");
    }
    out_.close(']');
  }

  void write_outputs(std::string_view key, const std::vector<Output>& outputs,
                     const std::vector<std::vector<Cell>>& origins) {
    out_.key(key).open('[');
    for (std::size_t k = 0; k < outputs.size(); ++k) {
      const Output& output = outputs[k];
      out_.open('{').key("name").text(output.name);
      write_contents(out_, output.data, static_cast<std::int64_t>(output.data.size()) <= most_cells());
      if (k < origins.size() && !origins[k].empty()) write_cells(out_, origins[k]);
      out_.close('}');
    }
    out_.close(']');
  }

  void write_timing(const KernelTiming& timing) {
    out_.key("native").open('{').key("kernel").text(timing.kernel).key("target").text(timing.target);
    out_.key("seconds").real(timing.seconds).key("serial_seconds").real(timing.serial_seconds);
    out_.key("matches").boolean(timing.matches).close('}');
  }

  Program program_;
  std::vector<std::vector<Cell>> origins_;  // by output
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Recorder> make_json_recorder(const Program& program, const Options& options,
                                             const Settings& settings, Sink sink) {
  return std::make_unique<JsonRecorder>(program, options, settings, std::move(sink));
}

}  // namespace pram::trace
