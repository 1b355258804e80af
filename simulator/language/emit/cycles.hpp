// Numbers the memory cycles. Each shared read in the program's text has one of its own, whoever takes it and
// however many calls write it out. After all the reads come the first write of each statement, the second,
// and so on.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "simulator/machine/code.hpp"

namespace pram::emit {

class Cycles {
 public:
  // `earlier` counts the reads of the step that have this text too, as where a fn reads an input twice.
  void add_read(int site, Span statement, Span text, int earlier);
  void add_write(int site, int position);
  // Gives the sites, and their instructions, their cycles.
  void number(machine::Code& code) const;

 private:
  struct Read {
    int file;
    std::uint32_t statement;
    std::vector<int> sites;
  };
  std::vector<Read> reads_;
  std::map<std::tuple<int, std::uint32_t, std::uint32_t, int>, std::size_t> by_text_;
  std::vector<std::pair<int, int>> writes_;
};

}  // namespace pram::emit
