// Asks for huge pages under every large allocation of the command. Inputs, outputs and the text of data files
// are filled once from end to end, and with small pages the faults cost more than the filling.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

void* operator new(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  auto* block = static_cast<char*>(std::malloc(bytes == 0 ? 1 : bytes));
  if (!block) throw std::bad_alloc();
  if (bytes >= 4 * kHugePage) {
    // From the start of its first page, so that malloc's mapping stays in one piece.
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % 4096;
    madvise(block - offset, bytes + offset, MADV_HUGEPAGE);
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
