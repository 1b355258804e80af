#include "tests/syntax/tree.hpp"

#include "simulator/language/syntax/parser.hpp"

namespace pram::testing {
namespace {

using namespace ast;

// In the order of `Operator`.
constexpr const char* kSigns[] = {"+",  "-",   "*",   "/",   "div", "mod",   "^",   "⊕",  "<<",
                                  ">>", "&",   "xor", "|",   "==",  "!=",    "<",   "<=", ">",
                                  ">=", "and", "or",  "not", "-",   "floor", "ceil"};

std::string show(const Expr& expr);
std::string show(const Declaration& declaration);
std::string show(const Loop& loop);
std::string show(const Stmt& stmt);

template <class Item>
std::string list(const std::vector<Item>& items, const char* separator = ", ") {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : separator) + show(item);
  return text;
}

std::string sign(const Expr& expr, std::size_t k) { return kSigns[static_cast<int>(expr.operators[k])]; }

std::string chain(const Expr& expr) {
  std::string text = "(" + show(expr.operands[0]);
  for (std::size_t k = 1; k < expr.operands.size(); ++k) {
    text += " " + sign(expr, k - 1) + " " + show(expr.operands[k]);
  }
  return text + ")";
}

std::string show(const Expr& expr) {
  const auto part = [&](int k) { return show(expr.operands[k]); };
  switch (expr.kind) {
    case Expr::Kind::omitted: return "";
    case Expr::Kind::integer: return std::to_string(expr.integer);
    case Expr::Kind::real: return std::to_string(expr.real);
    case Expr::Kind::text: return '"' + expr.name + '"';
    case Expr::Kind::name: return expr.name;
    case Expr::Kind::tuple: return "(" + list(expr.operands) + ")";
    case Expr::Kind::unary: return sign(expr, 0) + "(" + part(0) + ")";
    case Expr::Kind::binary:
    case Expr::Kind::comparison: return chain(expr);
    case Expr::Kind::conditional: return "(if " + part(0) + " then " + part(1) + " else " + part(2) + ")";
    case Expr::Kind::call: return expr.name + "(" + list(expr.operands) + ")";
    case Expr::Kind::index: return expr.name + "[" + list(expr.operands) + "]";
    case Expr::Kind::range: break;
  }
  return part(0) + (expr.downward ? " downto " : "..") + part(1) + (part(2).empty() ? "" : " by " + part(2));
}

std::string show(const Declaration& declaration) {
  return declaration.name + (declaration.dimensions.empty() ? "" : "[" + list(declaration.dimensions) + "]");
}

std::string show(const Loop& loop) {
  return loop.name + " in " + (loop.range.kind == Expr::Kind::omitted ? "processors" : show(loop.range));
}

std::string braces(const Block& block) { return " {" + list(block, "; ") + "}"; }

std::string show(const Stmt& stmt) {
  const std::string values = list(stmt.values);
  const std::string targets = stmt.targets.empty() ? "" : list(stmt.targets) + " := ";
  switch (stmt.kind) {
    case Stmt::Kind::assign: return (stmt.is_let ? "let " : "") + targets + values;
    case Stmt::Kind::call: return list(stmt.values);
    case Stmt::Kind::spawn: return targets + "spawn " + values;
    case Stmt::Kind::sync: return "sync";
    case Stmt::Kind::if_:
      return "if " + values + braces(stmt.body) +
             (stmt.otherwise.empty() ? "" : " else" + braces(stmt.otherwise));
    case Stmt::Kind::while_: return "while " + values + braces(stmt.body);
    case Stmt::Kind::for_: return "for " + list(stmt.loops) + braces(stmt.body);
    case Stmt::Kind::parfor: return "parfor " + list(stmt.loops) + braces(stmt.body);
    case Stmt::Kind::array: return "array " + list(stmt.arrays);
    case Stmt::Kind::return_: return "return " + values;
    case Stmt::Kind::swap: return "swap " + values;
    case Stmt::Kind::phase: return "phase " + values + braces(stmt.body);
    case Stmt::Kind::assert_: return "assert " + values;
    case Stmt::Kind::print: break;
  }
  return "print " + values;
}

std::string show(const Module& module) {
  constexpr const char* kKinds[] = {"input ", "output ", "param "};
  std::string text;
  if (module.model) text += "model " + std::to_string(static_cast<int>(*module.model)) + "; ";
  if (module.garbage) text += *module.garbage ? "memory garbage; " : "memory zero; ";
  for (const Use& use : module.uses) text += "use " + use.name + "; ";
  for (const HeaderItem& item : module.header) {
    const std::string value = show(item.value);
    text += kKinds[static_cast<int>(item.kind)] + show(item.declaration) +
            (value.empty() ? "" : " = " + value) + "; ";
  }
  for (const Fn& fn : module.fns)
    text += "fn " + fn.name + "(" + list(fn.parameters) + ") = " + show(fn.body) + "; ";
  for (const Proc& proc : module.procs) {
    text += "proc " + proc.name + "(" + list(proc.parameters) + ")" + braces(proc.body) + "; ";
  }
  return text + list(module.body, "; ");
}

}  // namespace

std::string tree(const std::string& text) {
  std::vector<Diagnostic> errors;
  const Module module = parse(text, 0, errors);
  if (errors.empty()) return show(module);
  std::string shown;
  for (const Diagnostic& error : errors) shown += render(error, {{"test.pram", text}});
  return shown;
}

std::vector<Diagnostic> errors_of(const std::string& text) {
  std::vector<Diagnostic> errors;
  parse(text, 0, errors);
  return errors;
}

}  // namespace pram::testing
