#include "algorithms/arguments.hpp"

#include <cstdint>
#include <stdexcept>

namespace pram::inline kernels::impl {
namespace {

bool overlap(const Input& in, const Output& out) {
  const auto a = reinterpret_cast<std::uintptr_t>(in.data), b = reinterpret_cast<std::uintptr_t>(out.data);
  return in.size != 0 && out.size != 0 && a < b + out.bytes() && b < a + in.bytes();
}

}  // namespace

void refuse(const std::string& message) { throw std::invalid_argument(message); }

void require_one_each(std::size_t elements, std::size_t given, const char* what) {
  if (given == elements) return;
  refuse("there are " + std::to_string(elements) + " elements but " + std::to_string(given) + " " + what);
}

void require_room(const Output& out, std::size_t needed) {
  if (out.size >= needed) return;
  refuse("the output has room for " + std::to_string(out.size) + " elements and needs " +
         std::to_string(needed));
}

void require_apart(const Input& in, const Output& out) {
  if (overlap(in, out)) refuse("the output overlaps an input, and this kernel cannot work in place");
}

void require_same_or_apart(const Input& in, const Output& out) {
  const bool same = in.data == out.data && in.element.bytes == out.element.bytes;
  if (!same && overlap(in, out)) refuse("the output overlaps an input without being the same array");
}

void require_recurrence(const Input& a, const Input& b, const Output& out) {
  require_one_each(a.size, b.size, "offsets");
  require_room(out, a.size);
  require_apart(a, out);
  require_apart(b, out);
}

}  // namespace pram::inline kernels::impl
