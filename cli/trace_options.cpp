#include "cli/trace_options.hpp"

namespace pram::cli {

void add_trace_options(Command& command, trace::Settings& settings) {
  command.option("--trace-steps", "A..B",
                 "Record the reads and writes of these steps only; `none` for a summary",
                 [&settings](const std::string& text) { settings.window = trace::parse_window(text); });
  command.count("--trace-size", "MiB of reads and writes to record before summarising (default 32)",
                settings.mebibytes, 1);
}

std::optional<trace::KernelTiming> kernel_timing(const native::Report& report) {
  if (!report.timing) return std::nullopt;
  const native::Timing& timing = *report.timing;
  return trace::KernelTiming{timing.kernel, timing.target, timing.seconds, timing.serial_seconds,
                             timing.matches};
}

}  // namespace pram::cli
