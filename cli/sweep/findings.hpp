// What a sweep shows, in words.
#pragma once

#include <string>
#include <vector>

#include "cli/sweep/study.hpp"

namespace pram::cli {

struct Finding {
  std::string subject, verdict, detail;  // "work", "n", "2 n - lg n - 2"
};

std::string title(const Study& study);

std::vector<Finding> findings(const Study& study, const Series& series);

// Sentences on what was left out, and on how the figures were taken.
std::vector<std::string> remarks(const Study& study, const Series& series);

std::string place_text(const SweepFailure& failure);  // "n = 8, P = 4, seed 3"

}  // namespace pram::cli
