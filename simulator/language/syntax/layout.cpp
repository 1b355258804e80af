#include "simulator/language/syntax/layout.hpp"

#include <algorithm>

namespace pram::syntax {
namespace {

bool is_outside_every_bracket(const Token& token) {
  return token.is_any({":=", "for", "parfor", "while", "return", "proc", "procedure", "fn"});
}

bool continues(const Token& last, const Token& next) {
  return next.indent > last.indent &&
         last.is_any({"+", "-", "*", "/", "⊕", "div", "mod", "and", "or", ",", ":=", "="});
}

}  // namespace

void join_continued_lines(std::vector<Token>& tokens) {
  std::vector<std::size_t> open;
  std::vector<std::size_t> closed_at(tokens.size(), 0);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const int bracket = tokens[at].bracket();
    if (bracket > 0) open.push_back(at);
    if (bracket < 0 && !open.empty()) {
      closed_at[open.back()] = at;
      open.pop_back();
    }
    if (is_outside_every_bracket(tokens[at])) open.clear();
  }
  std::size_t kept = 0, inside_until = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    inside_until = std::max(inside_until, closed_at[at]);
    const bool is_break = tokens[at].kind == Token::Kind::newline;
    if (is_break && (at < inside_until || continues(tokens[kept - 1], tokens[at + 1]))) continue;
    if (kept != at) tokens[kept] = std::move(tokens[at]);
    if (kept > 0 && !tokens[kept - 1].ends_line()) tokens[kept].indent = tokens[kept - 1].indent;
    ++kept;
  }
  tokens.resize(kept);
}

std::vector<LineDepth> line_depths(const std::vector<Token>& tokens) {
  std::vector<LineDepth> lines;
  std::vector<int> indents;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (at > 0 && !tokens[at - 1].ends_line()) continue;
    while (!indents.empty() && indents.back() >= tokens[at].indent) indents.pop_back();
    lines.push_back({tokens[at].span, indents.size()});
    indents.push_back(tokens[at].indent);
  }
  return lines;
}

}  // namespace pram::syntax
