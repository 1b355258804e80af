// JSON written straight to a sink. A trace holds millions of numbers, too many to build a document first.
#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "simulator/trace/recorder.hpp"

namespace pram::trace {

class JsonStream {
 public:
  explicit JsonStream(Sink sink) : sink_(std::move(sink)) {}

  // `bracket` is that of an object or an array.
  JsonStream& open(char bracket) {
    literal({&bracket, 1});
    needs_comma_ = false;
    return *this;
  }
  JsonStream& close(char bracket) {
    buffer_ += bracket;
    needs_comma_ = true;
    return *this;
  }
  // `name` is not escaped.
  JsonStream& key(std::string_view name) {
    literal("\"");
    buffer_.append(name).append("\":");
    needs_comma_ = false;
    return *this;
  }
  JsonStream& integer(std::int64_t number) {
    char digits[24];
    const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
    return literal({digits, static_cast<std::size_t>(end - digits)});
  }
  JsonStream& boolean(bool truth) { return literal(truth ? "true" : "false"); }
  JsonStream& real(double number);
  JsonStream& text(std::string_view text);
  JsonStream& texts(const std::vector<std::string>& texts);
  // Whatever a double would round, or JSON has no number for, becomes a string.
  JsonStream& value(const Value& value);
  // Starts the next item on a line of its own, which keeps the file fit for grep and diff.
  JsonStream& new_line();

  void flush();
  std::int64_t size() const { return flushed_ + static_cast<std::int64_t>(buffer_.size()); }

 private:
  JsonStream& literal(std::string_view text) {
    if (buffer_.size() >= kBufferSize) flush();
    if (needs_comma_) buffer_ += ',';
    buffer_ += text;
    needs_comma_ = true;
    return *this;
  }

  static constexpr std::size_t kBufferSize = 1 << 16;
  Sink sink_;
  std::string buffer_;
  std::int64_t flushed_ = 0;
  bool needs_comma_ = false;
};

}  // namespace pram::trace
