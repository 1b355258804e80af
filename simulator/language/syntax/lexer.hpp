// Text to tokens. The lexer reports nothing: what it cannot read becomes a token that no rule accepts.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "pram/simulator.hpp"

namespace pram::syntax {

struct Token {
  enum class Kind : std::uint8_t { word, number, text, symbol, unclosed_text, stray, newline, end };
  Kind kind = Kind::end;
  bool before_slashes = false;  // a `//` comment comes next
  int indent = 0;               // of the line that holds it, or that its line continues, in columns
  Span span;
  std::string text;  // in its plain spelling; for a text, what is between the quotes

  // Whether it is this symbol, or this lower-case word in any letter case.
  bool is(std::string_view spelling) const;
  bool is_any(std::initializer_list<std::string_view> spellings) const;
  bool is_reserved() const;
  bool is_name() const { return kind == Kind::word && !is_reserved(); }
  bool ends_line() const { return kind == Kind::newline || kind == Kind::end; }
  int bracket() const;  // 1 if it opens a bracket, -1 if it closes one, else 0
};

struct Lexed {
  std::vector<Token> tokens;  // each line that has tokens ends in a `newline`; an `end` comes last
  std::vector<Note> notes;
  bool indents_with_tabs = false, indents_with_spaces = false;
};

// Reads the part `region` of `source`.
Lexed lex(std::string_view source, Span region, int tab_width = 4);

}  // namespace pram::syntax
