#include "tests/kernels/arrays.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <numeric>
#include <random>

namespace pram::test {
namespace {

constexpr unsigned char kUntouched = 0xA5;

bool untouched(const unsigned char* begin, const unsigned char* end) {
  return begin == end || (*begin == kUntouched && std::memcmp(begin, begin + 1, end - begin - 1) == 0);
}

}  // namespace

const std::vector<std::size_t>& short_lengths() {
  static const std::vector<std::size_t> lengths{0,  1,  2,  3,  4,  5,  7,  8,  9,   15,  16,  17,  23,  24,
                                                25, 31, 32, 33, 47, 63, 64, 65, 127, 129, 191, 257, 1001};
  return lengths;
}

FencedBytes::FencedBytes(std::size_t size, std::size_t gap) {
  const std::size_t page = sysconf(_SC_PAGESIZE), usable = (size + gap) / page * page + page;
  void* block = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<unsigned char*>(block), usable + 2 * page};
  usable_ = mapping_.subspan(page, usable);
  mprotect(usable_.data(), usable, PROT_READ | PROT_WRITE);
  std::memset(usable_.data(), kUntouched, usable);
  bytes_ = usable_.subspan(usable - gap - size, size);
}

FencedBytes::~FencedBytes() {
  EXPECT_TRUE(untouched(usable_.data(), bytes_.data())) << "a write before the array";
  EXPECT_TRUE(untouched(bytes_.data() + bytes_.size(), usable_.data() + usable_.size()))
      << "a write after it";
  munmap(mapping_.data(), mapping_.size());
}

std::vector<std::uint8_t> random_flags(std::size_t size, double chance, std::uint64_t seed) {
  const std::vector<std::uint32_t> draws = random_numbers<std::uint32_t>(size, ~seed);
  std::vector<std::uint8_t> flags(size);
  for (std::size_t i = 0; i < size; ++i) flags[i] = draws[i] * 0x1p-32 < chance ? 1 + draws[i] % 255 : 0;
  return flags;
}

std::vector<std::int32_t> list_through(const std::vector<std::int32_t>& order) {
  std::vector<std::int32_t> next(order.size(), -1);
  for (std::size_t i = 1; i < order.size(); ++i) next[order[i - 1]] = order[i];
  return next;
}

std::vector<std::int32_t> shuffled_nodes(std::size_t size, std::uint64_t seed) {
  std::vector<std::int32_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
  return order;
}

std::string refusal(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace pram::test
