// Shows on standard error that a long job is moving.
#pragma once

#include <chrono>
#include <string_view>

namespace pram::cli {

// A short job shows nothing. On a terminal, one line is redrawn and then removed; a log gets a line now and
// then. One thread at a time may use it.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(std::string_view text);  // as often as you like

 private:
  using Clock = std::chrono::steady_clock;

  bool redraws_, is_shown_ = false;
  Clock::time_point start_, next_;
};

}  // namespace pram::cli
