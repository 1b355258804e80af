// Decides whether counts at doubling sizes stay within a growth class.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/analysis/classify.hpp"

namespace pram::classroom {

// A class such as "P log P", in terms of the size's name.
std::optional<Growth> parse_bound(std::string text, const std::string& size);
std::string bound_text(const Growth& growth, const std::string& size);

enum class Certainty : std::uint8_t {
  doubtful,  // larger sizes could change the verdict
  clear,
  exact,  // a formula gives the counts
};

struct GrowthCheck {
  bool within = false;
  Certainty certainty = Certainty::doubtful;
  std::optional<Growth> growth;  // if it is known, and agrees with `within`
};

GrowthCheck check_growth(const std::vector<Measurement>& counts, const Growth& bound);

// A count over the bound's value at its size. It levels off if the count is within the bound.
double ratio_to(const Growth& bound, const Measurement& count);

}  // namespace pram::classroom
