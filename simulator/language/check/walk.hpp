// Questions about a piece of the syntax tree.
#pragma once

#include <algorithm>
#include <functional>

#include "simulator/language/check/modules.hpp"

namespace pram::checked {

using ExprTest = std::function<bool(const ast::Expr&)>;
using StmtTest = std::function<bool(const ast::Stmt&)>;

inline bool any_expression(const ast::Expr& expr, const ExprTest& test) {
  return test(expr) || std::any_of(expr.operands.begin(), expr.operands.end(),
                                   [&](const ast::Expr& operand) { return any_expression(operand, test); });
}

inline bool any_statement(const ast::Block& block, const StmtTest& test) {
  return std::any_of(block.begin(), block.end(), [&](const ast::Stmt& stmt) {
    return test(stmt) || any_statement(stmt.body, test) || any_statement(stmt.otherwise, test);
  });
}

inline bool any_expression(const ast::Block& block, const ExprTest& test) {
  const auto in = [&](const ast::Expr& expr) { return any_expression(expr, test); };
  const auto among = [&](const std::vector<ast::Expr>& exprs) {
    return std::any_of(exprs.begin(), exprs.end(), in);
  };
  return any_statement(block, [&](const ast::Stmt& stmt) {
    return among(stmt.targets) || among(stmt.values) ||
           std::any_of(stmt.loops.begin(), stmt.loops.end(),
                       [&](const ast::Loop& loop) { return in(loop.range); }) ||
           std::any_of(stmt.arrays.begin(), stmt.arrays.end(),
                       [&](const auto& array) { return among(array.dimensions); });
  });
}

inline bool anywhere(const Definition& definition, const ExprTest& test) {
  return definition.proc != nullptr ? any_expression(definition.proc->body, test)
                                    : any_expression(definition.fn->body, test);
}

inline bool holds(const ast::Block& block, ast::Stmt::Kind kind) {
  return any_statement(block, [&](const ast::Stmt& stmt) { return stmt.kind == kind; });
}

inline bool is(const ast::Expr& expr, ast::Expr::Kind kind) { return expr.kind == kind; }

inline bool is_binary(const ast::Expr& expr, ast::Operator op) {
  return is(expr, ast::Expr::Kind::binary) && expr.operators[0] == op;
}

inline bool has_range(const ast::Expr& index) {
  return std::any_of(index.operands.begin(), index.operands.end(),
                     [](const ast::Expr& operand) { return is(operand, ast::Expr::Kind::range); });
}

inline bool is_over_processors(const ast::Loop& loop) { return is(loop.range, ast::Expr::Kind::omitted); }

}  // namespace pram::checked
