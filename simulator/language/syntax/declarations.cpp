// The header's lines, and the heads of procedures and functions.
#include <fmt/format.h>

#include <algorithm>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::syntax {
namespace {

using ast::Declaration;
using ast::Expr;
using ast::HeaderItem;

template <class Visit>
void for_each_name(const Expr& expr, const Visit& visit) {
  if (expr.kind == Expr::Kind::name) visit(expr.name);
  for (const Expr& operand : expr.operands) for_each_name(operand, visit);
}

// dimension: expression | expression '..' expression
Expr dimension(Cursor& in) {
  constexpr auto kForm = "write a length, as in `A[n]`, or both ends, as in `A[1..n]`";
  if (in.at("]")) fail(in.peek().span, "these brackets need the array's bounds", kForm);
  Expr bounds = subscript(in);
  for_each_name(bounds, [&](const std::string& name) { in.define(name); });
  if (bounds.kind != Expr::Kind::range) return bounds;
  const auto given = [&](int part) { return bounds.operands[part].kind != Expr::Kind::omitted; };
  if (!given(0) || !given(1)) fail(bounds.span, "an array's bounds need both ends", kForm);
  if (given(2) || bounds.downward) fail(bounds.span, "an array's bounds rise in steps of 1", kForm);
  return bounds;
}

// declaration: name {'[' dimension {',' dimension} ']'}
Declaration declaration(Cursor& in) {
  const Token& name = expect_name(in, "a name");
  if (name.is_any({"int", "float", "double", "real", "integer", "array"}) && in.peek().is_name()) {
    fail_foreign(name.span, "no types are written here", fmt::format("leave out `{}`", name.text));
  }
  in.define(name.text);
  Declaration declared{name.text, name.span, {}};
  while (in.at("[")) {
    const Token& opening = in.next();
    do {
      declared.dimensions.push_back(dimension(in));
    } while (in.accept(","));
    close_bracket(in, opening, "]");
  }
  declared.span = in.span_from(name.span);
  return declared;
}

// header_items: declaration ['=' expression] {',' declaration ['=' expression]}
void header_items(Cursor& in, HeaderItem::Kind kind, ast::Module& module) {
  const bool is_param = kind == HeaderItem::Kind::param;
  do {
    HeaderItem item{kind, declaration(in), {}};
    const std::string& name = item.declaration.name;
    if (is_param && !item.declaration.dimensions.empty()) {
      fail(item.declaration.span, "a parameter is a single value", "declare an array with `input`");
    }
    if (!is_param && in.assignment_at() > 0) {
      fail(in.peek().span, "only a `param` takes a value in the header",
           kind == HeaderItem::Kind::input
               ? fmt::format("give it when you run the program, with --set {}=...", name)
               : fmt::format("assign `{}` on a line of its own", name));
    }
    if (in.accept_assignment()) item.value = expression(in);
    if (in.peek().kind == Token::Kind::word && !is_param) {
      fail(in.peek().span, "the header lists names, with commas between them",
           "write it as in `input A[1..n], key` or `output B[1..n]`, and put a description after `#`");
    }
    module.header.push_back(std::move(item));
  } while (in.accept(","));
}

// model: word {['-'] word}
Model model(Cursor& in) {
  const std::string choices =
      "the models are EREW, CREW, and CRCW-common, -arbitrary, -priority, -sum, -min and -max";
  const Span start = in.peek().span;
  if (in.peek().kind != Token::Kind::word) unexpected(in, "the name of a model", choices);
  std::string name = in.next().text;
  while (in.peek(in.at("-") ? 1 : 0).kind == Token::Kind::word) {
    in.accept("-");
    name += "-" + in.next().text;
  }
  std::vector<std::string> names;
  for (const ModelRules& rules : kModels) {
    if (lower_case(rules.name) == lower_case(name)) return rules.model;
    names.emplace_back(rules.name);
  }
  const Span span = in.span_from(start);
  if (lower_case(name) == "crcw") fail(span, "CRCW needs a rule for what a concurrent write leaves", choices);
  const auto close = closest_name(name, names);
  fail(span, fmt::format("there is no model called `{}`", in.quote(span)),
       close ? fmt::format("did you mean `{}`? In all, {}", *close, choices) : choices);
}

// memory: 'zero' | 'garbage'
bool memory_is_garbage(Cursor& in) {
  if (!in.at_any({"zero", "garbage"})) unexpected(in, "`zero` or `garbage`");
  return in.next().is("garbage");
}

template <class T>
void set_once(const Cursor& in, const Token& keyword, std::optional<T>& setting, T value) {
  if (setting && *setting != value) {
    fail(in.span_from(keyword.span), fmt::format("this contradicts an earlier `{}` line", keyword.text),
         fmt::format("keep one of them; --{} tries another for one run", lower_case(keyword.text)));
  }
  setting = value;
}

// use: a file's name, bare or in quotes, with or without `.pram`
ast::Use use(Cursor& in) {
  constexpr auto kForm = "name a library program or a file beside this one, as in `use scan`";
  const Span start = in.peek().span;
  if (in.peek().ends_line() || in.at_any({",", ";"})) unexpected(in, "the name of a program", kForm);
  std::string name;
  do {
    name += in.next().text;
  } while (in.previous().span.end == in.peek().span.begin && !in.peek().ends_line() &&
           !in.at_any({",", ";"}));
  constexpr std::string_view kSuffix = ".pram";
  if (name.ends_with(kSuffix)) name.resize(name.size() - kSuffix.size());
  if (name.empty() || name[0] == '.' || name.find_first_of("/\\:") != std::string::npos) {
    fail(in.span_from(start), "`use` takes a name, and not a path", kForm);
  }
  return {name, in.span_from(start)};
}

// patterns: '(' [pattern {',' pattern}] ')', where a pattern is a name or patterns
std::vector<Expr> patterns(Cursor& in) {
  const Token& opening = in.next();
  Cursor::Depth depth(in);
  depth.nest();
  std::vector<Expr> items;
  do {
    const Span start = in.peek().span;
    if (in.at("(")) {
      std::vector<Expr> fields = patterns(in);
      items.push_back(fields.size() == 1 ? std::move(fields[0])
                                         : node(in, Expr::Kind::tuple, start, std::move(fields)));
      continue;
    }
    items.push_back({.kind = Expr::Kind::name, .span = start, .name = expect_name(in, "a parameter").text});
    in.define(items.back().name);
    if (in.at("[")) fail(in.peek().span, "a `fn` cannot take an array", "make it a `proc`");
  } while (in.accept(","));
  close_bracket(in, opening, ")");
  return items;
}

}  // namespace

bool at_header_line(const Cursor& in) {
  if (in.peek(1).is("(") && in.defines(in.peek().text)) return false;
  return in.at_any({"model", "memory", "input", "output", "param", "use"}) &&
         at_keyword(in, lower_case(in.peek().text));
}

// header_line: 'model' model | 'memory' memory | 'use' use {',' use} | ('input' | 'output' | 'param')
// header_items
void header_line(Cursor& in, ast::Module& module) {
  const Token& keyword = in.next();
  in.accept(":");
  if (keyword.is("model")) return set_once(in, keyword, module.model, model(in));
  if (keyword.is("memory")) return set_once(in, keyword, module.garbage, memory_is_garbage(in));
  if (keyword.is("input")) return header_items(in, HeaderItem::Kind::input, module);
  if (keyword.is("output")) return header_items(in, HeaderItem::Kind::output, module);
  if (keyword.is("param")) return header_items(in, HeaderItem::Kind::param, module);
  do {
    module.uses.push_back(use(in));
  } while (in.accept(","));
}

// Books write `input n, A[1..n]`. Such an `n` is a size, which the array's data can decide, and not data
// itself.
void make_sizes_parameters(std::vector<HeaderItem>& header) {
  Names sizes;
  for (const HeaderItem& item : header) {
    if (item.kind != HeaderItem::Kind::input) continue;
    for (const Expr& bounds : item.declaration.dimensions) {
      for_each_name(bounds, [&](const std::string& name) { sizes.insert(name); });
    }
  }
  for (HeaderItem& item : header) {
    const bool is_scalar_input = item.kind == HeaderItem::Kind::input && item.declaration.dimensions.empty();
    if (is_scalar_input && sizes.count(item.declaration.name) > 0) item.kind = HeaderItem::Kind::param;
  }
}

// array_declarations: declaration {',' declaration}
std::vector<Declaration> array_declarations(Cursor& in) {
  std::vector<Declaration> arrays;
  do {
    arrays.push_back(declaration(in));
    const Declaration& array = arrays.back();
    if (array.dimensions.empty()) {
      fail(array.span, fmt::format("the array `{}` needs bounds", array.name),
           fmt::format("write `{0}[n]` for cells 0 to n - 1, or `{0}[1..n]`", array.name));
    }
    if (in.assignment_at() > 0) {
      fail(in.peek().span, "an array is declared and filled in separate statements",
           fmt::format("on the next line, write `{}[:] := ...`", array.name));
    }
  } while (in.accept(","));
  return arrays;
}

// proc_header: 'proc' name ['(' [declaration {',' declaration}] ')']
ast::Proc proc_header(Cursor& in) {
  in.next();
  const Token& name = expect_name(in, "the procedure's name");
  in.define(name.text);
  if (in.at("-")) fail(in.peek().span, "a name cannot hold a hyphen", "join its words with `_`");
  ast::Proc proc{name.text, name.span, {}, {}};
  if (!in.at("(") || in.accept_phrase({"(", ")"})) return proc;
  const Token& opening = in.next();
  do {
    proc.parameters.push_back(declaration(in));
  } while (in.accept(","));
  close_bracket(in, opening, ")");
  return proc;
}

// fn_definition: 'fn' name patterns '=' expression
ast::Fn fn_definition(Cursor& in) {
  constexpr auto kForm =
      "a function is one expression, as in `fn twice(x) = 2 * x`; for statements, write a `proc`";
  in.next();
  const Token& name = expect_name(in, "the function's name");
  in.define(name.text);
  if (!in.at("(")) unexpected(in, "`(`", kForm);
  ast::Fn fn{name.text, name.span, {}, {}};
  if (!in.accept_phrase({"(", ")"})) fn.parameters = patterns(in);
  if (!in.accept_assignment()) unexpected(in, "`=`", kForm);
  fn.body = expression(in);
  return fn;
}

}  // namespace pram::syntax
