#include "algorithms/scheduler.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace pram::inline kernels::impl {

// An arena's size takes no account of a limit on the whole process.
int available_threads() {
  const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return static_cast<int>(std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), allowed));
}

void schedule(int calls, void (*function)(void*), void* argument) {
  // Cancelling a caller's own tasks must not leave a kernel half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(
      0, calls, [=](int) { function(argument); }, tbb::simple_partitioner(), context);
}

}  // namespace pram::inline kernels::impl
