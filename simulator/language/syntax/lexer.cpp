#include "simulator/language/syntax/lexer.hpp"

#include <algorithm>

#include "simulator/language/syntax/characters.hpp"

namespace pram::syntax {
namespace {

struct Spelling {
  std::string_view written, plain;
};

// Longest first. Other languages' signs are here so that they can be named in a message. `<-` is left as two
// tokens, because only the parser knows whether it stands in an expression. PDFs space out the dots of a
// range.
constexpr Spelling kLongSymbols[] = {
    {". . .", ".."}, {"...", ".."}, {". .", ".."},     {"..", ".."}, {":=", ":="}, {"==", "=="},
    {"!=", "!="},    {"<>", "!="},  {"=\u0338", "!="}, {"<=", "<="}, {">=", ">="}, {"<<", "<<"},
    {">>", ">>"},    {"&&", "&&"},  {"||", "||"},      {"**", "**"}, {"/*", "/*"},
};
constexpr std::string_view kShortSymbols = "+-*/%^&|<>=()[]{},:;.!?~";

class Lexer {
 public:
  Lexer(std::string_view source, Span region, int tab_width)
      : text_(source.substr(0, region.end)),
        at_(region.begin),
        file_(region.file),
        line_(region.line),
        tab_width_(tab_width) {}

  Lexed run() && {
    while (!at_end()) line();
    const Span last = out_.tokens.empty() ? span_from(at_) : out_.tokens.back().span;
    out_.tokens.push_back({Token::Kind::end, false, -1, last, {}});
    return std::move(out_);
  }

 private:
  bool at_end() const { return at_ >= text_.size(); }
  bool at_line_end() const { return at_end() || is_line_break(current()); }
  char32_t current() const { return character_at(text_, at_).code; }
  char32_t byte(std::size_t ahead) const { return character_at(text_, at_ + ahead).code; }
  bool sees(std::string_view text) const { return text_.substr(at_, text.size()) == text; }
  void advance() { at_ += character_at(text_, at_).size; }
  std::string text_from(std::size_t begin) const { return std::string(text_.substr(begin, at_ - begin)); }

  Span span_from(std::size_t begin) const {
    return {file_, line_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
  }

  template <class Predicate>
  void skip_while(Predicate holds) {
    while (!at_line_end() && holds(current())) advance();
  }

  void skip_blanks() {
    skip_while([](char32_t c) { return is_space(c) || is_invisible(c); });
  }

  void emit(Token::Kind kind, std::size_t begin, std::string text) {
    out_.tokens.push_back({kind, false, indent_, span_from(begin), std::move(text)});
  }

  void line() {
    const std::size_t first = out_.tokens.size();
    const std::string margin = indentation();
    for (; !at_line_end() && !sees("#") && !sees("//"); skip_blanks()) token();
    if (out_.tokens.size() > first) end_line(margin);
    if (sees("#:")) note();
    skip_while([](char32_t) { return true; });
    at_ += sees("\r\n") ? 2 : at_end() ? 0 : 1;
    ++line_;
  }

  std::string indentation() {
    std::string margin;
    for (indent_ = 0; is_space(current()) || is_invisible(current()); advance()) {
      if (is_invisible(current())) continue;
      margin += current() == '\t' ? '\t' : ' ';
      indent_ += current() == '\t' ? tab_width_ - indent_ % tab_width_ : 1;
    }
    return margin;
  }

  void end_line(const std::string& margin) {
    out_.indents_with_tabs |= margin.find('\t') != std::string::npos;
    out_.indents_with_spaces |= margin.find(' ') != std::string::npos;
    out_.tokens.back().before_slashes = sees("//");
    const std::uint32_t after = out_.tokens.back().span.end;
    out_.tokens.push_back({Token::Kind::newline, false, indent_, {file_, line_, after, after}, {}});
  }

  void note() {
    const std::size_t begin = at_;
    at_ += 2;
    skip_blanks();
    const std::size_t key = at_;
    skip_while([](char32_t c) { return !is_space(c); });
    Note note{text_from(key), {}, {}};
    skip_blanks();
    const std::size_t rest = at_;
    std::size_t last = at_;
    for (; !at_line_end(); skip_blanks()) {
      advance();
      last = at_;
    }
    note.text = text_.substr(rest, last - rest);
    note.span = span_from(begin);
    if (!note.key.empty()) out_.notes.push_back(std::move(note));
  }

  void token() {
    const char32_t c = current();
    if (is_letter(c)) return word();
    if (is_digit(c) || (c == '.' && is_digit(byte(1)))) return number();
    if (is_double_quote(c)) return quoted(is_double_quote);
    if (is_single_quote(c)) return quoted(is_single_quote);
    symbol();
  }

  // A name may end in primes, as x' does.
  void word() {
    const std::size_t begin = at_;
    std::string text;
    while (is_letter(current()) || is_digit(current()) || is_invisible(current())) {
      const std::size_t from = at_;
      const char32_t c = current();
      advance();
      const std::string plain = plain_letters(c);
      if (!is_invisible(c)) text += plain.empty() ? text_from(from) : plain;
    }
    for (; is_single_quote(current()) && !is_letter(character_after()); advance()) text += '\'';
    emit(Token::Kind::word, begin, std::move(text));
  }

  char32_t character_after() const { return byte(character_at(text_, at_).size); }

  void number() {
    const std::size_t begin = at_;
    skip_while(is_digit);
    if (sees(".") && !sees("..") && !sees(". .") && !is_letter(byte(1))) {
      advance();
      skip_while(is_digit);
    }
    std::string text = text_from(begin);
    text += exponent();
    emit(Token::Kind::number, begin, std::move(text));
  }

  std::string exponent() {
    if (current() != 'e' && current() != 'E') return {};
    const std::size_t begin = at_;
    advance();
    const bool negative = current() == '-' || plain_symbol(current()) == "-";
    if (negative || current() == '+') advance();
    const std::size_t digits = at_;
    skip_while(is_digit);
    if (at_ > digits) return (negative ? "e-" : "e") + text_from(digits);
    at_ = begin;
    return {};
  }

  // A text that opens with a straight quote may hold curly ones, so a straight quote closes it if there is
  // one.
  void quoted(bool (*is_quote)(char32_t)) {
    const std::size_t begin = at_;
    const char32_t opening = current();
    advance();
    const std::size_t inside = at_;
    if (opening < 0x80) skip_while([&](char32_t c) { return c != opening; });
    if (at_line_end() || opening >= 0x80) {
      at_ = inside;
      skip_while([&](char32_t c) { return !is_quote(c); });
    }
    const bool closed = !at_line_end();
    std::string text = text_from(inside);
    if (closed) advance();
    emit(closed ? Token::Kind::text : Token::Kind::unclosed_text, begin, std::move(text));
  }

  void symbol() {
    const std::size_t begin = at_;
    for (const Spelling& spelling : kLongSymbols) {
      if (!sees(spelling.written)) continue;
      at_ += spelling.written.size();
      return emit(Token::Kind::symbol, begin, std::string(spelling.plain));
    }
    const char32_t c = current();
    advance();
    const std::string_view plain = plain_symbol(c);
    if (!plain.empty()) return emit(Token::Kind::symbol, begin, std::string(plain));
    const bool known = c < 0x80 && kShortSymbols.find(static_cast<char>(c)) != std::string_view::npos;
    emit(known ? Token::Kind::symbol : Token::Kind::stray, begin, text_from(begin));
  }

  std::string_view text_;
  std::size_t at_;
  int file_, line_, tab_width_;
  int indent_ = 0;
  Lexed out_;
};

}  // namespace

bool Token::is(std::string_view spelling) const {
  if (text.size() != spelling.size()) return false;
  if (kind == Kind::symbol) return text == spelling;
  return kind == Kind::word && lower_case(text) == spelling;
}

bool Token::is_any(std::initializer_list<std::string_view> spellings) const {
  return std::any_of(spellings.begin(), spellings.end(), [&](std::string_view one) { return is(one); });
}

// Words that only ever start a line, such as `input` and `phase`, can also serve as names.
bool Token::is_reserved() const {
  return kind == Kind::word &&
         is_any({"and",       "by",     "div",   "do",   "downto", "elif",  "else",  "fn",     "for",
                 "if",        "in",     "let",   "mod",  "not",    "or",    "pardo", "parfor", "proc",
                 "procedure", "return", "spawn", "sync", "then",   "while", "xor"});
}

int Token::bracket() const {
  if (kind != Kind::symbol) return 0;
  return is_any({"(", "[", "⌊", "⌈"}) ? 1 : is_any({")", "]", "⌋", "⌉"}) ? -1 : 0;
}

Lexed lex(std::string_view source, Span region, int tab_width) {
  return Lexer(source, region, tab_width).run();
}

}  // namespace pram::syntax
