// A run with its trace in memory, for the viewer.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "simulator/trace/recorder.hpp"

namespace pram::trace {

struct Capture {
  Result result;
  std::string trace, omission;
};

// Whether a run was turned away before its first step, and so has nothing to show.
bool was_refused(const Result& result);

using KernelTimer = std::function<std::optional<KernelTiming>(const Result&)>;

// If the trace fills up before the step of the first violation and no window was chosen, the program is run
// again with a window around that step, since that is what the user has come to see. Of a run that passes
// a limit, only the start is recorded.
Capture capture(const Program& program, const Options& options, Settings settings,
                const KernelTimer& time_kernel = {});

}  // namespace pram::trace
