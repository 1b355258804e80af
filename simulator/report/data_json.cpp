#include "simulator/report/data_json.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <span>

namespace pram {
namespace {

void append_integer(std::string& text, std::int64_t number) {
  const fmt::format_int digits(number);
  text.append(digits.data(), digits.size());
}

void append_real(std::string& text, double number) {
  std::array<char, 32> digits;
  const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
  const bool quoted = !std::isfinite(number);
  if (quoted) text += '"';
  text.append(digits.data(), end - digits.data());
  if (quoted) text += '"';
}

void append_tuple(std::string& text, const std::vector<Value>& fields) {
  text += '[';
  for (const Value& field : fields) {
    if (&field != fields.data()) text += ',';
    append_json(text, field);
  }
  text += ']';
}

class DataWriter {
 public:
  DataWriter(std::ostream& out, const Data& data)
      : out_(out), data_(data), plain_integers_(data.type == Type{Scalar::integer} && data.garbage.empty()) {}

  void write(std::size_t dimension) {
    if (dimension == data_.bounds.size()) return append_json(text_, data_.at(next_++));
    const auto length = static_cast<std::size_t>(data_.bounds[dimension].length);
    const bool in_runs = plain_integers_ && dimension + 1 == data_.bounds.size();
    const std::size_t stride = in_runs ? kRun : 1;
    text_ += '[';
    for (std::size_t k = 0; k < length && out_; k += stride) {
      if (k > 0) text_ += ',';
      in_runs ? write_integers(std::min(kRun, length - k)) : write(dimension + 1);
      if (text_.size() >= kBlock) flush();
    }
    text_ += ']';
  }

  void flush() {
    out_ << text_;
    text_.clear();
  }

 private:
  static constexpr std::size_t kBlock = 1 << 16, kRun = 256, kMostDigits = 20;

  void write_integers(std::size_t count) {
    std::array<char, kRun*(kMostDigits + 1)> run;
    char* end = run.data();
    for (const Word word : std::span(data_.words).subspan(next_, count)) {
      end = std::to_chars(end, end + kMostDigits, word).ptr;
      *end++ = ',';
    }
    text_.append(run.data(), end - 1 - run.data());
    next_ += count;
  }

  std::ostream& out_;
  const Data& data_;
  bool plain_integers_;
  std::size_t next_ = 0;
  std::string text_;
};

}  // namespace

void append_json(std::string& text, const Value& value) {
  if (const auto* integer = value.get_if<std::int64_t>()) return append_integer(text, *integer);
  if (const auto* real = value.get_if<double>()) return append_real(text, *real);
  if (const auto* fields = value.get_if<std::vector<Value>>()) return append_tuple(text, *fields);
  text += value.get_if<Symbol>() ? '"' + to_string(value) + '"' : "null";
}

void write_json(std::ostream& out, const Data& data) {
  DataWriter writer(out, data);
  writer.write(0);
  writer.flush();
}

}  // namespace pram
