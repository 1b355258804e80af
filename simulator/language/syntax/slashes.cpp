// `//` starts a comment here and divides in Python. Taking a division for a comment would change a result
// unseen.
#include <fmt/format.h>

#include "simulator/language/syntax/builtins.hpp"
#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"

namespace pram::syntax {
namespace {

bool all_words_are_known(const Cursor& in, const std::vector<Token>& tokens) {
  for (std::size_t k = 0; k < tokens.size(); ++k) {
    const Token& token = tokens[k];
    if (!token.is_name() || in.defines(token.text)) continue;
    const bool applied = find_builtin(token.text) != nullptr && !tokens[k + 1].ends_line();
    if (!applied && !token.is_any({"to", "step", "parallel"})) return false;
  }
  return true;
}

// Whether the statement could go on like this after a divisor, as in `if n // 2 > 1:` and `A[n // 2]`.
bool continues_a_statement(const Cursor& rest, bool numeric) {
  if (rest.peek().ends_line() || rest.peek().bracket() < 0) return true;
  if (rest.at_any({":", ";", "do", "then", "pardo"}) && rest.peek(1).ends_line()) return true;
  if (!numeric || rest.peek(1).ends_line()) return false;
  return rest.at_any({":", ";", ",", "do", "then", "pardo", "by", "step", "in", "else"}) ||
         (at_range_sign(rest) && !rest.peek(1).ends_line() && rest.peek(2).is_any({":", "do", "pardo"}));
}

bool reads_as_divisor(const Cursor& in, const Span& comment) {
  std::vector<Token> tokens = lex(in.source(), comment).tokens;
  if (!all_words_are_known(in, tokens)) return false;
  for (Token& token : tokens) token.before_slashes = false;
  Cursor rest = in.on(tokens);
  try {
    expression(rest);
  } catch (const SyntaxError&) {
    return false;
  } catch (const LimitPassed&) {  // a ruler of hyphens, say
    return false;
  }
  for (std::size_t k = 0; k + 1 < tokens.size(); ++k) {
    const bool ours = &tokens[k] < &rest.peek();
    if (ours && tokens[k].is_any({"to", "step", "parallel"}) && !in.defines(tokens[k].text)) return false;
  }
  return continues_a_statement(rest, tokens[0].kind == Token::Kind::number);
}

}  // namespace

void refuse_slashes_as_division(const Cursor& in) {
  const Token& operand = in.previous();
  if (!operand.before_slashes) return;
  const std::string_view source = in.source();
  const auto slashes = static_cast<std::uint32_t>(source.find("//", operand.span.end));
  Span comment{operand.span.file, operand.span.line, slashes + 2, slashes + 2};
  while (comment.end < source.size() && !is_line_break(source[comment.end])) ++comment.end;
  if (!reads_as_divisor(in, comment)) return;
  throw SyntaxError{fault("slashes", {comment.file, comment.line, slashes, slashes + 2},
                          "`//` starts a comment, but this one reads like a division",
                          "write `div` to divide and round down, or `#` to start a comment",
                          "the rest of the line would be ignored")};
}

}  // namespace pram::syntax
