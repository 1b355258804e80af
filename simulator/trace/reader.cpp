#include "simulator/trace/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "simulator/trace/consistency.hpp"
#include "simulator/trace/recorder.hpp"
#include "simulator/trace/schema.hpp"

namespace pram::trace {
namespace {

using nlohmann::json;

[[noreturn]] void refuse(const std::string& message) { throw BadTrace(Status::invalid, message); }

// Comes before parsing, which would take gigabytes for a file of opening brackets.
void check_nesting(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t k = 0; k < text.size(); ++k) {
    const char c = text[k];
    if (c == '\\') ++k;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > kMostTraceNesting) {
      throw BadTrace(Status::limit,
                     fmt::format("nests more than {} deep, which is the limit", kMostTraceNesting));
    }
  }
}

json parse(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse("is empty");
  if (text.find('\0') != std::string_view::npos) {
    refuse("is not UTF-8 text: it holds zero bytes. If it was saved as UTF-16, save it again as UTF-8");
  }
  check_nesting(text);
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    if (error.byte > text.size()) refuse("is cut short: it ends in the middle of its JSON. Record it again");
    const auto line = std::count(text.begin(), text.begin() + error.byte - 1, '\n') + 1;
    refuse(fmt::format("is not valid JSON in UTF-8: reading stopped at line {}, byte {}", line, error.byte));
  } catch (const json::out_of_range&) {
    refuse("is damaged: it holds a number too large for any trace");
  }
}

void check_kind(const json& document) {
  if (document.contains("traceEvents")) {
    refuse("is a Perfetto trace: open it at ui.perfetto.dev, or record the run without --trace-format");
  }
  if (!document.contains("format") || document["format"] != "pram-trace") {
    refuse("is JSON, but not a trace: `pram run PROGRAM --trace FILE` writes one");
  }
  const json version = document.value("version", json());
  if (version.is_number() && version > kVersion) {
    refuse(fmt::format("is a trace of version {}, from a later release; this pram reads up to version {}",
                       version.dump(), kVersion));
  }
}

void check_trace_size(std::size_t bytes) {
  if (bytes <= kMostTraceBytes) return;
  throw BadTrace(Status::limit,
                 fmt::format("is larger than the {} MiB that the viewer opens; record a part of the "
                             "run with --trace-steps, or use a smaller --trace-size",
                             kMostTraceBytes >> 20));
}

}  // namespace

std::string_view check_trace(std::string_view text) {
  check_trace_size(text.size());
  // A browser refuses a byte-order mark in JSON.
  while (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);
  const json document = parse(text);
  check_kind(document);
  try {
    check_shape(document);
    check_consistency(document);
  } catch (const Flaw& flaw) {
    refuse(fmt::format("is damaged: {} {}", flaw.path.empty() ? "it" : flaw.path.substr(1), flaw.complaint));
  }
  return text;
}

}  // namespace pram::trace
