// One function for each name that a `#: kernel` note can give. docs/kernels.md says what each expects of the
// program's header. Any of them may throw NoCounterpart.
#pragma once

#include "cli/native/finished_run.hpp"
#include "cli/native/native.hpp"

namespace pram::native {

// scans.cpp
Timing time_reduce(const FinishedRun& run);
Timing time_max(const FinishedRun& run);
Timing time_or(const FinishedRun& run);
Timing time_scan(const FinishedRun& run);
Timing time_prescan(const FinishedRun& run);
Timing time_three_phase(const FinishedRun& run);
Timing time_lookback_scan(const FinishedRun& run);
Timing time_segmented_scan(const FinishedRun& run);
Timing time_enumerate(const FinishedRun& run);

// recurrences.cpp
Timing time_recurrence(const FinishedRun& run);
Timing time_decode_digits(const FinishedRun& run);
Timing time_polynomial(const FinishedRun& run);

// rearrangements.cpp
Timing time_compact(const FinishedRun& run);
Timing time_split(const FinishedRun& run);
Timing time_sort(const FinishedRun& run);
Timing time_list_rank(const FinishedRun& run);
Timing time_broadcast(const FinishedRun& run);
Timing time_clear(const FinishedRun& run);
Timing time_write_all(const FinishedRun& run);

}  // namespace pram::native
