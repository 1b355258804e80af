// A place in the tokens, and what the grammar's rules share.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/language/syntax/lexer.hpp"

namespace pram::syntax {

// Abandons the line. Parsing goes on with the next.
struct SyntaxError {
  Diagnostic diagnostic;
};

// Abandons the file.
struct LimitPassed {
  Diagnostic diagnostic;
};

using Names = std::set<std::string, std::less<>>;

Diagnostic fault(std::string code, Span span, std::string message, std::string help, std::string label = {});
[[noreturn]] void fail(Span span, std::string message, std::string help = {});
// For a spelling that belongs to another language.
[[noreturn]] void fail_foreign(Span span, std::string message, std::string help);

class Cursor {
 public:
  // `names` holds what the file defines. It decides a few readings, such as whether `// n` is a comment.
  Cursor(std::string_view source, const std::vector<Token>& tokens, Names& names)
      : source_(source), tokens_(tokens), names_(names) {}

  // A cursor on other tokens of the same source: those of a comment, or of the braces in a phase's name.
  Cursor on(const std::vector<Token>& tokens) const;

  const Token& peek(std::size_t ahead = 0) const;
  const Token& previous() const { return tokens_[at_ == 0 ? 0 : at_ - 1]; }
  const Token& next();
  bool at(std::string_view spelling) const { return peek().is(spelling); }
  bool at_any(std::initializer_list<std::string_view> spellings) const { return peek().is_any(spellings); }
  bool at_line_start() const { return at_ == 0 || previous().ends_line(); }
  bool at_file_end() const { return peek().kind == Token::Kind::end; }
  bool touches_next(std::size_t ahead = 0) const {
    return peek(ahead).span.end == peek(ahead + 1).span.begin;
  }
  bool accept(std::string_view spelling);
  bool accept_any(std::initializer_list<std::string_view> spellings);
  bool accept_phrase(std::initializer_list<std::string_view> words);
  void skip_line();

  // The number of tokens in the assignment sign that stands `ahead`, or 0.
  std::size_t assignment_at(std::size_t ahead = 0) const;
  bool accept_assignment();

  std::string_view source() const { return source_; }
  Span span_from(const Span& start) const {
    return {start.file, start.line, start.begin, previous().span.end};
  }
  std::string quote(const Span& span) const;  // the text there, shortened to fit in a message

  void define(const std::string& name) { names_.insert(name); }
  bool defines(std::string_view name) const { return names_.count(name) > 0; }

  // Refuses a tree of this height at the present depth, if it would pass the limit.
  void check_height(int height, const Span& span) const;

  // Counts levels of the tree for as long as it lives.
  class Depth {
   public:
    explicit Depth(Cursor& in) : in_(in), nesting_(in.nesting_), depth_(in.depth_) {}
    Depth(const Depth&) = delete;
    Depth& operator=(const Depth&) = delete;
    ~Depth();
    void nest();    // a bracket or a block, for which the parser recurses
    void deepen();  // a link of a chain, for which only later passes do

   private:
    Cursor& in_;
    int nesting_, depth_;
  };

 private:
  std::string_view source_;
  const std::vector<Token>& tokens_;
  Names& names_;
  std::size_t at_ = 0;
  int nesting_ = 0, depth_ = 0;
};

}  // namespace pram::syntax
