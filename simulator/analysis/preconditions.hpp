// A program may say with `assert` which sizes it takes. Any other size is outside its claim, and no fault.
#pragma once

#include <algorithm>

#include "pram/simulator.hpp"

namespace pram {

inline bool fails_precondition(const Header& header, const Result& result) {
  if (result.status != Status::error || result.errors.front().labels.empty()) return false;
  const Diagnostic& error = result.errors.front();
  const Span& at = error.labels.front().span;
  return error.code == "assertion" &&
         std::any_of(header.preconditions.begin(), header.preconditions.end(), [&](const Span& span) {
           return span.file == at.file && span.begin <= at.begin && at.begin < span.end;
         });
}

}  // namespace pram
