// Colour, numbers and tables for people to read.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/report/quoting.hpp"
#include "simulator/text/characters.hpp"
#include "simulator/text/words.hpp"

namespace pram::cli {

bool is_terminal(std::FILE* stream);
bool has_colour(std::FILE* stream);  // a terminal, and NO_COLOR is not set
std::size_t terminal_width();        // of standard output; 100 where that is no terminal

enum class Style : std::uint8_t { plain, bold, dim, red, green, yellow, blue, magenta, cyan };

// The text for that stream, unchanged where it has no colour.
std::string paint(Style style, std::string_view text, std::FILE* stream = stdout);

// Something that the user should know, and that is no part of the result. It goes to standard error.
void print_note(std::string_view text);

std::string duration(double seconds);  // 12.3 ns, 4.56 ms

class Table {
 public:
  // `alignment` has an l or r for each column. Without a heading, none is printed.
  explicit Table(std::string alignment, std::vector<std::string> heading = {});
  void add(std::vector<std::string> row);  // it may be short
  std::string text(std::size_t indent = 0) const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace pram::cli
