#include "simulator/trace/json_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace pram::trace {
namespace {

constexpr std::int64_t kLargestExact = (std::int64_t{1} << 53) - 1;

bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

}  // namespace

JsonStream& JsonStream::real(double number) {
  if (std::isfinite(number)) return literal(fmt::format("{}", number));
  return text(to_string(Value(number)));
}

JsonStream& JsonStream::text(std::string_view text) {
  if (!std::all_of(text.begin(), text.end(), is_plain)) {
    return literal(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  literal("\"");
  buffer_.append(text) += '"';
  return *this;
}

JsonStream& JsonStream::texts(const std::vector<std::string>& texts) {
  open('[');
  for (const std::string& item : texts) text(item);
  return close(']');
}

JsonStream& JsonStream::value(const Value& value) {
  const auto* whole = value.get_if<std::int64_t>();
  if (whole && -kLargestExact <= *whole && *whole <= kLargestExact) return integer(*whole);
  if (const auto* number = value.get_if<double>()) return real(*number);
  if (value.get_if<Garbage>()) return literal("null");
  const auto* fields = value.get_if<std::vector<Value>>();
  if (!fields) return text(to_string(value));
  open('[');
  for (const Value& field : *fields) this->value(field);
  return close(']');
}

JsonStream& JsonStream::new_line() {
  buffer_ += needs_comma_ ? ",\n" : "\n";
  needs_comma_ = false;
  return *this;
}

void JsonStream::flush() {
  sink_(buffer_);
  flushed_ += static_cast<std::int64_t>(buffer_.size());
  buffer_.clear();
}

}  // namespace pram::trace
