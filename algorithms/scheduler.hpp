// All that the kernels ask of oneTBB.
#pragma once

namespace pram::inline kernels::impl {

int available_threads();
void schedule(int calls, void (*function)(void*), void* argument);

}  // namespace pram::inline kernels::impl
