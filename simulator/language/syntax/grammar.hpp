// The rules that one file of the parser needs from another. Each throws SyntaxError where the text does not
// fit.
#pragma once

#include <optional>

#include "simulator/language/syntax/ast.hpp"
#include "simulator/language/syntax/cursor.hpp"

namespace pram::syntax {

// expressions.cpp
ast::Expr expression(Cursor& in);
std::vector<ast::Expr> expressions(Cursor& in);
ast::Expr bound(Cursor& in);  // an expression that stops before a comparison
ast::Expr reference(Cursor& in);
ast::Expr subscript(Cursor& in);
ast::Expr range_from(Cursor& in, const Span& start, ast::Expr first);
ast::Expr stride(Cursor& in);
bool at_range_sign(const Cursor& in);
ast::Expr node(const Cursor& in, ast::Expr::Kind kind, const Span& start, std::vector<ast::Expr> operands);
ast::Expr binary(const Cursor& in, ast::Operator op, const Span& start, ast::Expr left, ast::Expr right);

// A list that takes its items over, where braces would copy them.
template <class... Items>
std::vector<ast::Expr> list_of(Items... items) {
  std::vector<ast::Expr> list;
  list.reserve(sizeof...(items));
  (list.push_back(std::move(items)), ...);
  return list;
}

// loops.cpp: the header of a loop, if one starts here, as a `for_` or `parfor` with all of its ranges.
std::optional<ast::Stmt> loop_header(Cursor& in);

// declarations.cpp
bool at_header_line(const Cursor& in);
void header_line(Cursor& in, ast::Module& module);
void make_sizes_parameters(std::vector<ast::HeaderItem>& header);
std::vector<ast::Declaration> array_declarations(Cursor& in);
ast::Proc proc_header(Cursor& in);
ast::Fn fn_definition(Cursor& in);

// simple_statements.cpp
ast::Stmt simple_statement(Cursor& in);
std::vector<ast::Expr> phase_name(Cursor& in);
// Whether `word` stands here as a keyword, and not as the name of a variable.
bool at_keyword(const Cursor& in, std::string_view word);
// The number of tokens in the closing words that start here, such as `end for`, or 0.
std::size_t closing_words(const Cursor& in);

// statements.cpp
ast::Module module(Cursor& in, std::vector<Diagnostic>& errors);

// slashes.cpp: after an operand, refuses a `//` that looks like a division.
void refuse_slashes_as_division(const Cursor& in);

// mistakes.cpp
// Fails at the next token, with the best account that we have of why it stands where `wanted` should.
[[noreturn]] void unexpected(const Cursor& in, std::string_view wanted, std::string help = {});
[[noreturn]] void not_a_statement(const Cursor& in, const Token& first);
void refuse_foreign_statement(const Cursor& in);
void close_bracket(Cursor& in, const Token& opening, std::string_view closing);
const Token& expect_name(Cursor& in, std::string_view wanted);

}  // namespace pram::syntax
