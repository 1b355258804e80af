// A program's text, for the screen.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pram::cli {

// Without their line ends, and safe to print.
std::vector<std::string> source_lines(std::string_view text);

// The line of that number, from 1, shortened if it is very long; "" if there is none.
std::string line_at(const std::vector<std::string>& lines, int number);

// The number of the nearest line above that is indented less, comments aside; 0 if there is none.
int enclosing_line(const std::vector<std::string>& lines, int number);

}  // namespace pram::cli
