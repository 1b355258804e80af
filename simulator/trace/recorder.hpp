// Writes a run's trace as a stream. docs/trace.md describes the formats.
//
//   auto recorder = make_recorder(program, options, settings, sink);
//   Result result = run(program, options, recorder.get());
//   recorder->finish(result);  // whatever the status, and even if the run never started
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pram/simulator.hpp"

namespace pram::trace {

inline constexpr int kVersion = 1;

enum class Format : std::uint8_t { json, perfetto };

// The steps whose reads and writes are wanted, both ends included. The others are summarised.
struct Window {
  std::int64_t first = 1, last = INT64_MAX;
};

// Reads "10..20", "10..", "..20", "10", "all" or "none". Throws std::invalid_argument with a message for the
// user.
Window parse_window(std::string_view text);

struct Settings {
  Format format = Format::json;  // --trace-format
  Window window;                 // --trace-steps
  std::int64_t mebibytes = 32;   // --trace-size: the room for detail, after which steps are summarised
};

// The real kernel's timing, to stand beside the counts.
struct KernelTiming {
  std::string kernel, target;
  double seconds = 0, serial_seconds = 0;
  bool matches = false;
};

// Takes the text, piece by piece. It may throw, to abandon the run.
using Sink = std::function<void(std::string_view)>;

class Recorder : public Observer {
 public:
  virtual void finish(const Result& result, const std::optional<KernelTiming>& timing) = 0;
  void finish(const Result& result) { finish(result, std::nullopt); }
  // For a run that was abandoned after the last step recorded. `whole` is its result when it goes on.
  virtual void skip_to_end(const Result& whole) = 0;
  // A sentence for the user on what detail was left out and how to get it, or "" if none was.
  virtual std::string omission() const = 0;
  // The first step whose detail found no room, or 0.
  virtual std::int64_t full_at() const = 0;
};

std::unique_ptr<Recorder> make_recorder(const Program& program, const Options& options,
                                        const Settings& settings, Sink sink);

}  // namespace pram::trace
