#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace pram::fuzz {

// Each fuzzer defines this. An exception that leaves it is a fault.
void try_input(std::string_view bytes);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

// Takes a choice among `count` from the end of the input, so that an ordinary file is still a good seed.
inline unsigned choose(std::string_view& bytes, unsigned count) {
  if (bytes.empty()) return 0;
  const auto byte = static_cast<unsigned char>(bytes.back());
  bytes.remove_suffix(1);
  return byte % count;
}

}  // namespace pram::fuzz

// Each fuzzer is one source file, so this is defined once in it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pram::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
