// The counts of calls that run side by side on the PRAM, but one after another here. Each call adds its steps
// to the rows from its own start on, so a row ends up with all that the step would have had.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace pram::machine {

// Thrown where a short cut cannot be sure of its result. The run is then made again without short cuts.
struct NeedsExactRun {};

class Overlay {
 public:
  // A step's active processors, and then a bit for each cycle that it used.
  using Row = std::uint32_t*;
  static constexpr int kCyclesEach = 32;

  explicit Overlay(int cycles)
      : stride_(1 + (static_cast<std::size_t>(cycles) + kCyclesEach - 1) / kCyclesEach) {}

  bool is_open() const { return row != nullptr; }
  // `room` is the most words that it may use.
  void open(std::int64_t clock, std::size_t room);
  void go_to(std::int64_t clock) { row = rows_.data() + static_cast<std::size_t>(clock - start_) * stride_; }
  void close();

  static bool has_cycle(Row row, int cycle) {
    return (row[1 + cycle / kCyclesEach] >> cycle % kCyclesEach & 1) != 0;
  }
  static void use_cycle(Row row, int cycle) {
    const auto number = static_cast<std::uint32_t>(cycle);
    row[1 + number / kCyclesEach] |= 1U << number % kCyclesEach;
  }
  void add_active(std::int64_t active);
  // For a phase that was entered after the overlay opened.
  void add_active(std::int64_t active, int account);
  void advance() {
    row += stride_;
    if (row == end_) grow();
  }

  // The step from here is the one that makes it grow.
  std::int64_t last_clock() const { return last_clock_; }
  std::size_t stride() const { return stride_; }
  std::size_t position() const { return static_cast<std::size_t>(row - rows_.data()) / stride_; }
  std::int64_t active_at(std::size_t position) const { return rows_[position * stride_]; }
  int cycles_at(std::size_t position) const;
  const std::map<int, std::vector<std::uint32_t>>& accounts() const { return accounts_; }

  Row row = nullptr;  // of the step that is being taken

 private:
  void grow();
  void find_end();
  void spend(std::size_t words);

  std::size_t stride_, room_ = 0;
  std::int64_t start_ = 0, last_clock_ = 0;
  std::vector<std::uint32_t> rows_;
  Row end_ = nullptr;
  std::map<int, std::vector<std::uint32_t>> accounts_;
};

}  // namespace pram::machine
