// Each benchmark's rounds as unchecked C++, touching memory in the same lock-step order.
#pragma once

#include <cstdint>
#include <vector>

namespace pram::bench {

using Words = std::vector<std::int64_t>;

// The result is left in `data`. The spare arrays are as long as it is, and already paged in.
struct Memory {
  Words data, first, second, third, fourth;
};

void doubling_scan(Memory& memory);
void two_sweep_scan(Memory& memory);
void pointer_jumping(Memory& memory);
void compaction(Memory& memory);
void radix_sort(Memory& memory);
void three_phase(Memory& memory);  // on 4,096 processors
void segmented_scan(Memory& memory);
void bitonic_sort(Memory& memory);
void matrix_product(Memory& memory);
void merge(Memory& memory);
void concurrent_writes(Memory& memory);

}  // namespace pram::bench
