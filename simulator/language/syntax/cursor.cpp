#include "simulator/language/syntax/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/limits.hpp"

namespace pram::syntax {

Diagnostic fault(std::string code, Span span, std::string message, std::string help, std::string label) {
  return {std::move(code), std::move(message), {{span, std::move(label)}}, {}, {}, std::move(help)};
}

void fail(Span span, std::string message, std::string help) {
  throw SyntaxError{fault("syntax", span, std::move(message), std::move(help))};
}

void fail_foreign(Span span, std::string message, std::string help) {
  throw SyntaxError{fault("foreign-spelling", span, std::move(message), std::move(help))};
}

Cursor Cursor::on(const std::vector<Token>& tokens) const {
  Cursor other(source_, tokens, names_);
  other.nesting_ = nesting_;
  other.depth_ = depth_;
  return other;
}

const Token& Cursor::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

const Token& Cursor::next() {
  const Token& token = peek();
  if (!at_file_end()) ++at_;
  return token;
}

bool Cursor::accept(std::string_view spelling) { return accept_any({spelling}); }

bool Cursor::accept_any(std::initializer_list<std::string_view> spellings) {
  if (!at_any(spellings)) return false;
  ++at_;
  return true;
}

bool Cursor::accept_phrase(std::initializer_list<std::string_view> words) {
  std::size_t ahead = 0;
  for (const std::string_view word : words) {
    if (!peek(ahead++).is(word)) return false;
  }
  at_ += ahead;
  return true;
}

void Cursor::skip_line() {
  while (!peek().ends_line()) next();
  next();
}

std::size_t Cursor::assignment_at(std::size_t ahead) const {
  if (peek(ahead).is_any({":=", "="})) return 1;
  const bool in_two = (peek(ahead).is("<") && peek(ahead + 1).is("-") && touches_next(ahead)) ||
                      (peek(ahead).is(":") && peek(ahead + 1).is("="));
  return in_two ? 2 : 0;
}

bool Cursor::accept_assignment() {
  const std::size_t size = assignment_at();
  at_ += size;
  return size > 0;
}

std::string Cursor::quote(const Span& span) const {
  constexpr std::size_t kLongest = 48;
  std::size_t end = span.begin;
  while (end < span.end && end - span.begin < kLongest && !is_line_break(source_[end])) {
    end += character_at(source_, end).size;
  }
  return std::string(source_.substr(span.begin, end - span.begin)) + (end < span.end ? "..." : "");
}

void Cursor::check_height(int height, const Span& span) const {
  if (depth_ + height <= kMaxTreeDepth) return;
  throw LimitPassed{
      fault("limit", span,
            fmt::format("this passes the limit of {} on the nesting of operators, `elif`s and blocks",
                        kMaxTreeDepth),
            "split the chain into several statements, or let a loop do the repeating")};
}

Cursor::Depth::~Depth() {
  in_.nesting_ = nesting_;
  in_.depth_ = depth_;
}

void Cursor::Depth::nest() {
  if (++in_.nesting_ <= kMaxNesting) return;
  throw LimitPassed{
      fault("limit", in_.previous().span,
            fmt::format("this passes the limit of {} on the nesting of brackets and blocks", kMaxNesting),
            "give the inner parts names, with variables or procedures")};
}

void Cursor::Depth::deepen() {
  ++in_.depth_;
  in_.check_height(1, in_.previous().span);
}

}  // namespace pram::syntax
