#include "cli/run_json.hpp"

#include <nlohmann/json.hpp>

#include "simulator/report/result_json.hpp"

namespace pram::cli {
namespace {

Json timing_json(const native::Timing& timing) {
  Json json{{"kernel", timing.kernel},   {"target", timing.target},
            {"threads", timing.threads}, {"elements", timing.elements},
            {"seconds", timing.seconds}, {"serial_seconds", timing.serial_seconds},
            {"matches", timing.matches}, {"tolerance", timing.tolerance}};
  if (!timing.matches) json["mismatch"] = timing.mismatch;
  if (!timing.caveat.empty()) json["caveat"] = timing.caveat;
  return json;
}

}  // namespace

void write_run_json(std::ostream& out, const Program& program, const Result& result,
                    const native::Report* native, bool with_outputs) {
  Json json = summary_json(result, program.sources());
  if (native && result.status == Status::ok) {
    json["native"] = native->timing ? timing_json(*native->timing) : Json();
    if (!native->timing)
      json["native_skipped"] = native->reason.empty() ? "the program names no kernel" : native->reason;
  }
  write_result(out, json, with_outputs && has_outputs(result) ? &result.outputs : nullptr);
}

}  // namespace pram::cli
