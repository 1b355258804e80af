// Recycles the memory of a run. Frames, columns and arrays come and go at every step, and fresh pages from
// the system cost more than the step itself. All is freed with the pool, so a failed run needs no unwinding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <unordered_map>

namespace pram::machine {

class Pool {
 public:
  void* take(std::size_t bytes) {
    void*& head = free_[size_class(bytes)];
    if (head == nullptr) return take_fresh(bytes);
    void* taken = head;
    head = *static_cast<void**>(taken);
    if (bytes > kSmall) idle_bytes_ -= class_bytes(bytes);
    return taken;
  }

  void* take_zeroed(std::size_t bytes);

  void give(void* memory, std::size_t bytes) {
    if (bytes > kSmall && !keep_idle(memory, bytes)) return;
    void*& head = free_[size_class(bytes)];
    *static_cast<void**>(memory) = head;
    head = memory;
  }

 private:
  static constexpr std::size_t kGrain = 16, kSmall = 1024;
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  // Sizes above kSmall are rounded up to a quarter of a power of two.
  static int step_shift(std::size_t bytes) { return 61 - __builtin_clzll(bytes - 1); }
  static std::size_t size_class(std::size_t bytes) {
    if (bytes <= kSmall) return (bytes + kGrain - 1) / kGrain;
    return kSmall / kGrain + 4 * static_cast<std::size_t>(step_shift(bytes)) +
           ((bytes - 1) >> step_shift(bytes));
  }
  static std::size_t class_bytes(std::size_t bytes);

  void* take_fresh(std::size_t bytes);
  void* from_system(std::size_t bytes);
  bool keep_idle(void* memory, std::size_t bytes);

  std::array<void*, kSmall / kGrain + 256> free_{};
  std::unordered_map<void*, std::unique_ptr<void, Free>> owned_;
  char* chunk_ = nullptr;
  std::size_t chunk_left_ = 0, chunk_bytes_ = 8192, idle_bytes_ = 0;
};

}  // namespace pram::machine
