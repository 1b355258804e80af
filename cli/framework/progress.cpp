#include "cli/framework/progress.hpp"

#include <fmt/format.h>

#include "cli/framework/terminal.hpp"

namespace pram::cli {

using namespace std::chrono_literals;

ProgressLine::ProgressLine()
    : redraws_(is_terminal(stderr)), start_(Clock::now()), next_(start_ + (redraws_ ? 500ms : 2000ms)) {}

ProgressLine::~ProgressLine() {
  if (is_shown_ && redraws_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(std::string_view text) {
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  next_ = now + (redraws_ ? 100ms : 5000ms);
  is_shown_ = true;
  const std::string line = fmt::format("{} s: {}", (now - start_) / 1s, text);
  std::fputs((redraws_ ? "\r\x1b[K" + line : line + '\n').c_str(), stderr);
}

}  // namespace pram::cli
