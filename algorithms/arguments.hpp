// The checks that the kernels make of their arguments. Each throws std::invalid_argument.
#pragma once

#include <cstddef>
#include <string>

#include "pram/kernels.hpp"

namespace pram::inline kernels::impl {

[[noreturn]] void refuse(const std::string& message);

// `what` is a plural: "flags".
void require_one_each(std::size_t elements, std::size_t given, const char* what);
void require_room(const Output& out, std::size_t needed);
void require_apart(const Input& in, const Output& out);
void require_same_or_apart(const Input& in, const Output& out);
void require_recurrence(const Input& a, const Input& b, const Output& out);

}  // namespace pram::inline kernels::impl
