// What `pram run --trace` and `pram view` share.
#pragma once

#include <optional>

#include "cli/framework/command.hpp"
#include "cli/native/native.hpp"
#include "simulator/trace/recorder.hpp"

namespace pram::cli {

void add_trace_options(Command& command, trace::Settings& settings);  // --trace-steps, --trace-size

std::optional<trace::KernelTiming> kernel_timing(const native::Report& report);

}  // namespace pram::cli
