#include "algorithms/scheduler.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace pram::inline kernels::impl {

int available_threads() { return tbb::this_task_arena::max_concurrency(); }

void schedule(int calls, void (*function)(void*), void* argument) {
  // Cancelling a caller's own tasks must not leave a kernel half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(
      0, calls, [=](int) { function(argument); }, tbb::simple_partitioner(), context);
}

}  // namespace pram::inline kernels::impl
