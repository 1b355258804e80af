// The statements that have no body.
#include <fmt/format.h>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"

namespace pram::syntax {
namespace {

using ast::Expr;
using ast::Stmt;
using StmtKind = Stmt::Kind;

bool ends_statement(const Token& token) { return token.ends_line() || token.is_any({";", "else", "elif"}); }

bool at_statement_end(const Cursor& in) {
  return ends_statement(in.peek()) || (closing_words(in) > 0 && !in.defines(in.peek().text));
}

Expr text(const Span& span, std::string contents) {
  return {.kind = Expr::Kind::text, .span = span, .name = std::move(contents)};
}

std::vector<Expr> targets(Cursor& in);

// target: reference | '(' targets ')'
Expr target(Cursor& in) {
  if (in.peek().is_name()) return reference(in);
  if (!in.at("(")) expect_name(in, "a variable or a cell");
  const Token& opening = in.next();
  Cursor::Depth depth(in);
  depth.nest();
  std::vector<Expr> fields = targets(in);
  close_bracket(in, opening, ")");
  return fields.size() == 1 ? std::move(fields[0])
                            : node(in, Expr::Kind::tuple, opening.span, std::move(fields));
}

// targets: target {',' target}
std::vector<Expr> targets(Cursor& in) {
  std::vector<Expr> items;
  do {
    items.push_back(target(in));
  } while (in.accept(","));
  return items;
}

void define_target(Cursor& in, const Expr& target) {
  if (target.kind == Expr::Kind::call) {
    fail(target.span, fmt::format("`{}` is a call, and cannot be assigned", in.quote(target.span)),
         fmt::format("a cell takes square brackets, as in `{}[i]`; a function is defined with `fn`",
                     target.name));
  }
  if (target.kind == Expr::Kind::name) in.define(in.quote(target.span));
  if (target.kind != Expr::Kind::tuple) return;
  for (const Expr& field : target.operands) define_target(in, field);
}

// spawned: 'spawn' name arguments
Stmt spawned(Cursor& in, Stmt stmt) {
  constexpr auto kForm = "write `spawn f(...)` or `x := spawn f(...)`, and use the result after `sync`";
  in.next();
  Expr call = expression(in);
  if (call.kind != Expr::Kind::call) fail(call.span, "`spawn` takes one call of a procedure", kForm);
  stmt.kind = StmtKind::spawn;
  stmt.values = list_of(std::move(call));
  return stmt;
}

// assignment_or_call: targets ':=' (expressions | spawned) | name arguments
Stmt assignment_or_call(Cursor& in, bool is_let) {
  const Token& first = in.peek();
  Stmt stmt{.kind = StmtKind::assign, .is_let = is_let, .targets = targets(in)};
  if (!in.accept_assignment()) {
    const bool is_call = stmt.targets.size() == 1 && stmt.targets[0].kind == Expr::Kind::call;
    if (is_let) unexpected(in, "`:=`", "`let` gives a new variable its first value, as in `let x := 0`");
    if (!is_call) not_a_statement(in, first);
    return {.kind = StmtKind::call, .values = std::move(stmt.targets)};
  }
  for (const Expr& one : stmt.targets) define_target(in, one);
  if (in.at("spawn")) return spawned(in, std::move(stmt));
  stmt.values = expressions(in);
  return stmt;
}

// let: 'let' (array_declarations | assignment)
Stmt let(Cursor& in) {
  if (in.peek(1).is("[")) return {.kind = StmtKind::array, .is_let = true, .arrays = array_declarations(in)};
  return assignment_or_call(in, true);
}

// return: 'return' [expressions]
Stmt return_(Cursor& in) {
  if (at_statement_end(in)) return {.kind = StmtKind::return_};
  const Span start = in.peek().span;
  std::vector<Expr> values = expressions(in);
  if (values.size() > 1) values = list_of(node(in, Expr::Kind::tuple, start, std::move(values)));
  return {.kind = StmtKind::return_, .values = std::move(values)};
}

// swap: 'swap' ('(' expression ',' expression ')' | expression ',' expression)
Stmt swap(Cursor& in) {
  const Span start = in.previous().span;
  std::vector<Expr> values = expressions(in);
  if (values.size() == 1 && values[0].kind == Expr::Kind::tuple)
    values = std::vector(std::move(values[0].operands));
  if (values.size() != 2)
    fail(in.span_from(start), "`swap` takes two arrays",
         "write `swap(X, Y)`; two values change places by `a, b := b, a`");
  return {.kind = StmtKind::swap, .values = std::move(values)};
}

// Whether a text stands between the brackets that open here, as in print("x is", x).
bool at_brackets_around_text(const Cursor& in) {
  if (!in.at("(")) return false;
  std::size_t ahead = 1;
  for (int open = 1; open > 0 && !in.peek(ahead).ends_line(); open += in.peek(ahead++).bracket()) {
    if (in.peek(ahead).kind == Token::Kind::text) return true;
  }
  return false;
}

// printables: (text | expression) {',' (text | expression)}, in brackets or not
std::vector<Expr> printables(Cursor& in) {
  std::vector<Expr> items;
  if (at_statement_end(in) || in.accept_phrase({"(", ")"})) return items;
  const Token* opening = at_brackets_around_text(in) ? &in.next() : nullptr;
  do {
    const Token& token = in.peek();
    items.push_back(token.kind == Token::Kind::text ? text(in.next().span, token.text) : expression(in));
  } while (in.accept(","));
  if (opening) close_bracket(in, *opening, ")");
  return items;
}

// assert: 'assert' expression [',' text]
Stmt assert_(Cursor& in) {
  const Span start = in.previous().span;
  std::vector<Expr> values = printables(in);
  const auto is_text = [&](std::size_t k) { return values[k].kind == Expr::Kind::text; };
  if (values.empty() || values.size() > 2 || is_text(0) || (values.size() == 2 && !is_text(1))) {
    fail(in.span_from(start), "`assert` takes one condition, and may add a text",
         "write `assert x > 0`, or `assert x > 0, \"x must be positive\"`");
  }
  return {.kind = StmtKind::assert_, .values = std::move(values)};
}

// A program's own procedure called `swap` or `print` hides the statement.
bool accept_keyword(Cursor& in, std::string_view word) {
  const bool hidden = in.peek(1).is("(") && in.defines(in.peek().text);
  return at_keyword(in, word) && !hidden && in.accept(word);
}

Stmt unplaced_statement(Cursor& in) {
  if (in.accept("let")) return let(in);
  if (in.accept("return")) return return_(in);
  if (in.at("spawn")) return spawned(in, {});
  if (in.accept_phrase({"sync", "(", ")"}) || in.accept("sync")) return {.kind = StmtKind::sync};
  if (accept_keyword(in, "array")) return {.kind = StmtKind::array, .arrays = array_declarations(in)};
  if (accept_keyword(in, "swap")) return swap(in);
  if (accept_keyword(in, "assert")) return assert_(in);
  if (accept_keyword(in, "print")) return {.kind = StmtKind::print, .values = printables(in)};
  refuse_foreign_statement(in);
  return assignment_or_call(in, false);
}

Expr braced_expression(const Cursor& in, const Span& inside) {
  const Lexed lexed = lex(in.source(), inside);
  if (lexed.tokens.size() == 1) fail(inside, "these braces are empty", "put a value between them, as in {d}");
  Cursor braces = in.on(lexed.tokens);
  Expr value = expression(braces);
  if (!braces.peek().ends_line()) unexpected(braces, "`}`");
  return value;
}

}  // namespace

Stmt simple_statement(Cursor& in) {
  const Span start = in.peek().span;
  Stmt stmt = unplaced_statement(in);
  stmt.span = in.span_from(start);
  return stmt;
}

// phase_name: a text, in which '{' expression '}' stands for a value
std::vector<Expr> phase_name(Cursor& in) {
  if (in.peek().kind != Token::Kind::text) unexpected(in, "a name in quotes", "write `phase \"up-sweep\":`");
  const Token& token = in.next();
  const std::string& name = token.text;
  const std::size_t base = token.span.begin + character_at(in.source(), token.span.begin).size;
  const auto part = [&](std::size_t begin, std::size_t end) {
    return Span{token.span.file, token.span.line, static_cast<std::uint32_t>(base + begin),
                static_cast<std::uint32_t>(base + end)};
  };
  std::vector<Expr> pieces;
  std::size_t at = 0;
  for (std::size_t open = name.find('{'); open != std::string::npos; open = name.find('{', at)) {
    const std::size_t close = name.find('}', open);
    if (close == std::string::npos) fail(part(open, open + 1), "this `{` is never closed", "add a `}`");
    if (open > at) pieces.push_back(text(part(at, open), name.substr(at, open - at)));
    pieces.push_back(braced_expression(in, part(open + 1, close)));
    at = close + 1;
  }
  if (at < name.size() || pieces.empty()) pieces.push_back(text(part(at, name.size()), name.substr(at)));
  return pieces;
}

bool at_keyword(const Cursor& in, std::string_view word) {
  return in.at(word) && in.assignment_at(1) == 0 && !in.peek(1).is_any({"[", ","});
}

// closing_words: ('end' | 'endif' | 'fi' | ...) {word | '-'}
std::size_t closing_words(const Cursor& in) {
  if (!in.at_any({"end", "endif", "endfor", "endparfor", "endpar", "endpardo", "enddo", "endwhile", "endproc",
                  "endprocedure", "endphase", "endfn", "end_if", "end_for", "end_while", "fi", "od",
                  "done"})) {
    return 0;
  }
  constexpr std::size_t kLongest = 5;  // `end in parallel for`, `end par - for`
  std::size_t size = 1;
  for (; !ends_statement(in.peek(size)); ++size) {
    const Token& token = in.peek(size);
    if (size == kLongest || (token.kind != Token::Kind::word && !token.is_any({"-", "."}))) return 0;
  }
  return size;
}

}  // namespace pram::syntax
