#include "simulator/trace/recorder.hpp"

#include <charconv>
#include <stdexcept>

#include "simulator/trace/bounded_recorder.hpp"

namespace pram::trace {
namespace {

// Keeps the sizes that derive from it within 64 bits.
constexpr std::int64_t kMostMebibytes = 1 << 20;

// 0 if it is no step number.
std::int64_t parse_step(std::string_view text, std::int64_t if_empty) {
  if (text.empty()) return if_empty;
  std::int64_t step = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, step).ptr == end ? step : 0;
}

}  // namespace

Window parse_window(std::string_view text) {
  if (text == "all") return {};
  if (text == "none") return {1, 0};
  const std::size_t dots = text.find("..");
  const Window window = dots == std::string_view::npos ? Window{parse_step(text, 0), parse_step(text, 0)}
                                                       : Window{parse_step(text.substr(0, dots), 1),
                                                                parse_step(text.substr(dots + 2), INT64_MAX)};
  if (window.first >= 1 && window.first <= window.last) return window;
  throw std::invalid_argument(
      "`" + std::string(text) +
      "` is no range of steps: they count from 1, as in 10..20, 10.., 10, all or none");
}

std::unique_ptr<Recorder> make_recorder(const Program& program, const Options& options,
                                        const Settings& settings, Sink sink) {
  if (settings.mebibytes < 1 || settings.mebibytes > kMostMebibytes) {
    throw std::invalid_argument("--trace-size must be from 1 to " + std::to_string(kMostMebibytes) + " MiB");
  }
  if (settings.format == Format::perfetto) return make_perfetto_recorder(program, settings, std::move(sink));
  return make_json_recorder(program, options, settings, std::move(sink));
}

}  // namespace pram::trace
