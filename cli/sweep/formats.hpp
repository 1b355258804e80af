// The four forms in which a sweep is written out.
#pragma once

#include <string>

#include "cli/sweep/study.hpp"

namespace pram::cli {

std::string terminal_text(const Study& study);
std::string html_text(const Study& study);
std::string csv_text(const Study& study);
std::string json_text(const Study& study);

// That of the first program that failed.
Status overall_status(const Study& study);

}  // namespace pram::cli
