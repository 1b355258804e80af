#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "simulator/inputs/data/formats.hpp"
#include "simulator/inputs/data/text.hpp"

namespace pram::inputs {
namespace {

constexpr int kDeepest = 32;
constexpr auto kNowhere = std::string_view::npos;

// A column of rows with one value each, [[3], [1]], holds plain numbers.
Type without_lone_fields(Type shape) {
  for (Type& field : shape.fields) field = without_lone_fields(field);
  return shape.fields.size() == 1 ? shape.fields[0] : shape;
}

bool opens(char c) { return c == '[' || c == '(' || c == '{'; }
bool closes(char c) { return c == ']' || c == ')' || c == '}'; }
bool is_quote(char c) { return c == '"' || c == '\''; }
char closer_of(char c) { return c == '[' ? ']' : c == '(' ? ')' : '}'; }

constexpr auto kEndsWord = [] {
  std::array<bool, 256> ends{};
  for (const unsigned char c : std::string_view(" \t\r\n,;[](){}")) ends[c] = true;
  return ends;
}();

std::size_t past_gap(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    if (is_blank(text[at])) {
      ++at;
    } else if (!is_digit(text[at]) && starts_comment(text.substr(at))) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else {
      break;
    }
  }
  return at;
}

// The length of a leading `array(`, `np.int64(` or the like, without its bracket; 0 if there is none.
std::size_t constructor_length(std::string_view text) {
  const std::size_t module = text.starts_with("np.") ? 3 : text.starts_with("numpy.") ? 6 : 0;
  for (const std::string_view name : {"array", "tensor", "int", "uint", "float"}) {
    if (!text.substr(module).starts_with(name)) continue;
    const std::size_t end = text.find_first_not_of("0123456789", module + name.size());
    if (end != kNowhere && text[end] == '(') return end;
  }
  return 0;
}

class ListReader {
 public:
  ListReader(std::string_view text, int rank, const std::string& key) : text_(text), key_(key), rank_(rank) {
    cells_.bounds.resize(rank, {0, -1});
  }

  Cells read() && {
    skip_gap();
    if (rank_ > 0 && !is_one_list()) {
      list(0, '\0');
    } else {
      value(0);
    }
    skip_gap();
    if (!at_end())
      refuse(rank_ == 0 ? "it takes one value, but more follow" : "text follows the closing bracket");
    if (!key_.empty() && !used_key_)
      refuse(fmt::format("a list has no column {} to pick", in_backticks(key_)));
    for (Bounds& bounds : cells_.bounds) bounds.length = std::max<std::int64_t>(bounds.length, 0);
    cells_.shape = without_lone_fields(cells_.shape);
    return std::move(cells_);
  }

 private:
  bool at_end() const { return at_ >= text_.size(); }
  char peek() const { return at_end() ? '\0' : text_[at_]; }
  void skip_gap() { at_ = past_gap(text_, at_); }

  [[noreturn]] void refuse(const std::string& message) const {
    if (text_.find_first_of("\r\n") == kNowhere) throw std::invalid_argument(message);
    refuse_at(text_, text_.data() + std::min(at_, text_.size()), message);
  }

  // Whether one pair of brackets holds everything: [1,2] but not [1,2],[3,4], and not the tuple (1,2).
  bool is_one_list() {
    const std::size_t start = at_;
    if (peek() == '(' || !opens(text_[at_ + constructor_length(text_.substr(at_))])) return false;
    skip_value();
    skip_gap();
    const bool is_all = at_end();
    at_ = start;
    return is_all;
  }

  bool at_object() const {
    if (peek() != '{') return false;
    const std::size_t next = past_gap(text_, at_ + 1);
    return next < text_.size() && is_quote(text_[next]);
  }

  // Calls `item` for each item up to `closer`, and returns their number.
  template <class Item>
  std::int64_t items(char closer, Item item) {
    if (++depth_ > kDeepest) refuse(fmt::format("brackets are nested more than {} deep", kDeepest));
    std::int64_t count = 0;
    char first_separator = 0;
    for (skip_gap(); !at_end() && !closes(peek()); ++count) {
      item();
      separator(first_separator);
    }
    if (peek() != closer)
      refuse(at_end() ? fmt::format("a `{}` is missing", closer)
                      : fmt::format("`{}` closes nothing", peek()));
    ++at_;
    --depth_;
    return count;
  }

  // In 1,5;2,5 and 1,5 2,5 the commas may be decimal, so one list keeps to one separator.
  void separator(char& first) {
    skip_gap();
    const char found = peek() == ',' || peek() == ';' ? peek() : ' ';
    if (found == ' ' && (at_end() || closes(peek()))) return;
    if (first == 0) first = found;
    if (found != first) {
      refuse(
          "the values are separated in two ways, so a comma may be decimal; write 1.5, and use one "
          "separator");
    }
    at_ += found != ' ';
    skip_gap();
  }

  std::string_view word() {
    const std::size_t start = at_;
    if (is_quote(peek())) {
      skip_string();
      return trim(text_.substr(start + 1, at_ - start - 2));
    }
    while (!at_end() && !kEndsWord[static_cast<unsigned char>(text_[at_])]) ++at_;
    return text_.substr(start, at_ - start);
  }

  void skip_string() {
    const std::size_t start = at_;
    for (++at_; !at_end() && peek() != text_[start]; ++at_) at_ += peek() == '\\';
    if (at_++ < text_.size()) return;
    at_ = start;
    refuse("a quote is never closed");
  }

  void skip_value() {
    if (!opens(peek())) word();
    for (std::int64_t open = 0; !at_end() && (open > 0 || opens(peek()));) {
      if (peek() == '"') {
        skip_string();
        continue;
      }
      open += opens(peek()) - closes(peek());
      ++at_;
    }
  }

  // A cell, or at a lower dimension a list. Objects and constructors stand for what they hold.
  Type value(int dimension) {
    if (dimension >= rank_ && is_digit(peek())) return number(dimension);
    if (at_object()) return member(dimension);
    if (const std::size_t length = constructor_length(text_.substr(std::min(at_, text_.size())))) {
      return constructed(dimension, length);
    }
    if (dimension >= rank_) return opens(peek()) ? tuple(dimension) : number(dimension);
    if (!opens(peek()))
      refuse(rank_ > 1 ? "it needs rows in brackets, such as [[1,2],[3,4]]"
                       : "it needs a list, such as [1,2]");
    list(dimension, closer_of(text_[at_++]));
    return {};
  }

  void list(int dimension, char closer) {
    const std::int64_t length = items(closer, [&] { value(dimension + 1); });
    std::int64_t& known = cells_.bounds[dimension].length;
    if (known >= 0 && known != length)
      refuse(fmt::format("a row has {} values, but the first has {}", length, known));
    known = length;
  }

  Type number(int dimension) {
    const std::string_view text = word();
    const std::optional<Number> number = parse_number(text);
    if (!number) refuse(why_not_a_number(text));
    cells_.add(*number);
    return checked({}, dimension);
  }

  Type tuple(int dimension) {
    Type shape;
    const char closer = closer_of(text_[at_++]);
    items(closer, [&] { shape.fields.push_back(value(dimension + 1)); });
    if (shape.fields.empty()) refuse("a value is missing between the brackets");
    if (shape.fields.size() == 1 && closer == ')' && is_digit(text_[at_ - 2]) && !shape.fields[0].is_tuple())
      refuse("a number in round brackets may be negative, as in accounts; write 5 or -5");
    return checked(std::move(shape), dimension);
  }

  Type checked(Type shape, int dimension) {
    if (dimension != rank_) return shape;
    if (cell_count_++ == 0) cells_.shape = shape;
    if (shape == cells_.shape) return shape;
    if (cells_.shape.fields.size() == 1 && !shape.is_tuple())
      refuse(
          "a first number in brackets may be a position, as R prints `[1]`; save the values alone, with "
          "write() or write.csv()");
    refuse(fmt::format("value {} has another shape than the first; all must be numbers, or like tuples",
                       cell_count_));
  }

  // array([1, 2], dtype=int32)
  Type constructed(int dimension, std::size_t name_length) {
    at_ += name_length + 1;
    std::optional<Type> shape;
    items(')', [&] {
      if (!shape) {
        shape = value(dimension);
      } else if (const std::string_view text = word(); text.find('=') == kNowhere) {
        refuse(fmt::format("{} follows the array", in_backticks(text)));
      } else if (opens(peek())) {
        skip_value();
      }
    });
    if (!shape) refuse("a value is missing between the brackets");
    return *shape;
  }

  std::string member_key() {
    std::string key(word());
    if (key.find('\\') != kNowhere) {
      const nlohmann::json unescaped = nlohmann::json::parse('"' + key + '"', nullptr, false);
      if (unescaped.is_string()) key = unescaped.get<std::string>();
    }
    skip_gap();
    if (peek() != ':') refuse(fmt::format("a `:` is missing after {}", in_backticks(key)));
    ++at_;
    skip_gap();
    return key;
  }

  Type member(int dimension) {
    std::vector<std::string> keys;
    std::optional<Type> shape;
    ++at_;
    items('}', [&] {
      const std::string key = member_key();
      if (keys.size() < 12) keys.push_back(in_backticks(key));
      if (shape && key == key_) refuse(fmt::format("the key {} is there twice", in_backticks(key)));
      if (key == key_ || (key_.empty() && keys.size() == 1 && is_last_member())) {
        shape = value(dimension);
      } else {
        skip_value();
      }
    });
    used_key_ = true;
    if (shape) return *shape;
    refuse(fmt::format("the object has the keys {}; pick one, as in @FILE:KEY", fmt::join(keys, ", ")));
  }

  bool is_last_member() {
    const std::size_t start = at_;
    skip_value();
    skip_gap();
    const bool is_last = peek() == '}';
    at_ = start;
    return is_last;
  }

  std::string_view text_;
  const std::string& key_;
  int rank_, depth_ = 0;
  std::size_t at_ = 0, cell_count_ = 0;
  bool used_key_ = false;
  Cells cells_;
};

}  // namespace

bool is_list(std::string_view text) {
  const std::string_view start = text.substr(past_gap(text, 0));
  return !start.empty() && (opens(start[0]) || constructor_length(start) > 0);
}

Cells read_list(std::string_view text, int rank, const std::string& key) {
  if (past_gap(text, 0) == text.size()) throw std::invalid_argument(why_not_a_number(text));
  return ListReader(text, rank, key).read();
}

}  // namespace pram::inputs
