// Draws arrays and variables as they stand after a step.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "pram/observer.hpp"

namespace pram::cli {

struct StoreView {
  Store store;
  std::map<std::int64_t, Value> changed;  // by offset: what has been seen since the store was announced
};

struct Mark {
  bool read = false, written = false, violated = false;
};
using Marks = std::map<std::int64_t, Mark>;  // by offset

struct MarkedView {
  const StoreView* view;
  Marks marks;
};

// Of a long array, the touched cells are shown.
std::string views_text(const std::vector<MarkedView>& views, std::FILE* stream);

}  // namespace pram::cli
