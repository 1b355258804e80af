// The many ways in which textbooks head a loop.
#include <fmt/format.h>

#include "simulator/language/syntax/grammar.hpp"

namespace pram::syntax {
namespace {

using ast::Expr;
using ast::Loop;

constexpr auto kLoopForm = "a loop is written `for i in 1..n:`, and includes both ends";

Loop loop_over(Cursor& in, const Token& index, Expr range) {
  in.define(index.text);
  return {index.text, index.span, std::move(range)};
}

[[noreturn]] void explain_missing_range(const Cursor& in, const Token& index, const Expr& found) {
  if (found.kind == Expr::Kind::call && found.name == "range" && !found.operands.empty()) {
    const auto& parts = found.operands;
    const std::string first = parts.size() > 1 ? in.quote(parts[0].span) : "0";
    const std::string by = parts.size() > 2 ? " by " + in.quote(parts[2].span) : "";
    const bool falls = by.rfind(" by -", 0) == 0;
    fail_foreign(found.span, "there is no `range` here: a range is written with `..`",
                 fmt::format("write `{} in {} .. {} {} 1{}`; both ends are included", index.text, first,
                             in.quote(parts[parts.size() > 1 ? 1 : 0].span), falls ? '+' : '-', by));
  }
  if (found.kind == Expr::Kind::name && (in.peek().ends_line() || (in.at(":") && in.peek(1).ends_line()))) {
    fail(found.span, fmt::format("a loop runs over a range of numbers, and `{}` is not one", found.name),
         fmt::format("give both ends, as in `{} in 0 .. n - 1`, or write `p in processors`", index.text));
  }
  unexpected(in, "`..` or `to`", kLoopForm);
}

// named_range: name ('in' | ':=' | 'from') (expression range_from | 'processors')
Loop named_range(Cursor& in) {
  const Token& index = in.next();
  if (!in.accept_assignment()) in.next();
  if (in.at("processors") && (in.peek(1).ends_line() || in.peek(1).is_any({":", ",", "do", "pardo", "in"}))) {
    in.next();
    return loop_over(in, index, {});
  }
  if (in.at_any({"[", "{"})) fail(in.peek().span, "a loop's range takes no brackets", kLoopForm);
  const Span start = in.peek().span;
  Expr first = expression(in);
  if (!at_range_sign(in)) explain_missing_range(in, index, first);
  Expr range = range_from(in, start, std::move(first));
  if (range.operands[1].kind == Expr::Kind::omitted)
    fail(range.span, "this range has no last value", kLoopForm);
  return loop_over(in, index, std::move(range));
}

// Whether the inequality is strict.
bool less_sign(Cursor& in) {
  if (!in.at_any({"<", "<="})) unexpected(in, "`<=`", "write `for 1 <= i <= n`, or `for i in 1..n`");
  return in.next().is("<");
}

Expr moved_by_one(const Cursor& in, ast::Operator op, Expr end) {
  const Span span = end.span;
  Expr moved =
      binary(in, op, span, std::move(end), {.kind = Expr::Kind::integer, .span = span, .integer = 1});
  moved.span = span;
  return moved;
}

// inequalities: bound ('<=' | '<') name {',' name} ('<=' | '<') bound stride
void inequalities(Cursor& in, std::vector<Loop>& loops) {
  constexpr std::size_t kMostIndices = 8;  // each gets its own copy of the range
  const Span start = in.peek().span;
  Expr first = bound(in);
  if (first.kind == Expr::Kind::tuple || (first.kind == Expr::Kind::name && in.at(","))) {
    fail(first.span, "each index needs a range of its own",
         "write `i in 1..n, j in 1..n`, or `1 <= i, j <= n`");
  }
  if (first.kind == Expr::Kind::name && !in.at_any({"<", "<="})) unexpected(in, "`in`", kLoopForm);
  if (less_sign(in)) first = moved_by_one(in, ast::Operator::add, std::move(first));
  std::vector<const Token*> indices;
  do {
    indices.push_back(&expect_name(in, "the loop's index"));
  } while (indices.size() < kMostIndices && in.accept(","));
  const bool strict = less_sign(in);
  Expr last = bound(in);
  if (strict) last = moved_by_one(in, ast::Operator::subtract, std::move(last));
  Expr step = stride(in);
  const Expr range =
      node(in, Expr::Kind::range, start, list_of(std::move(first), std::move(last), std::move(step)));
  for (const Token* index : indices) loops.push_back(loop_over(in, *index, range));
}

void refuse_c_loop(const Cursor& in) {
  if (!in.at("(")) return;
  std::size_t ahead = 1;
  for (int open = 1; open > 0 && !in.peek(ahead).ends_line(); open += in.peek(ahead++).bracket()) {
    if (in.peek(ahead).is(";")) fail_foreign(in.peek().span, "this is a loop in the style of C", kLoopForm);
    if (in.peek(ahead).is_any({"in", "to", ":="})) {
      fail(in.peek().span, "a loop's header takes no brackets", kLoopForm);
    }
  }
}

// ranges: (named_range | inequalities) {',' (named_range | inequalities)}
std::vector<Loop> ranges(Cursor& in) {
  Cursor::Depth depth(in);
  std::vector<Loop> loops;
  do {
    depth.nest();
    refuse_c_loop(in);
    const bool named = in.peek(1).is_any({"in", "from"}) || in.assignment_at(1) > 0;
    if (in.peek().ends_line() || in.at(":") || (in.peek().is_reserved() && !in.at("if")) ||
        (named && !in.peek().is_name() && in.peek().kind != Token::Kind::number)) {
      expect_name(in, "the loop's index");
    }
    if (named && in.peek().is_name()) {
      loops.push_back(named_range(in));
    } else {
      inequalities(in, loops);
    }
  } while (in.accept(","));
  return loops;
}

bool accept_parallel_for(Cursor& in) {
  return in.accept("parfor") || in.accept_phrase({"par", "-", "for"}) ||
         in.accept_phrase({"parallel", "for"}) || in.accept_phrase({"parallel", "-", "for"}) ||
         in.accept_phrase({"in", "parallel", "for"}) || in.accept_phrase({"in", "parallel", ",", "for"});
}

bool accept_parallel_ending(Cursor& in) {
  return in.accept("pardo") || in.accept_phrase({"in", "parallel"}) ||
         in.accept_phrase({"do", "in", "parallel"}) || in.accept("parallel");
}

// The `all` or `each` of `for all i in 1..n pardo`.
bool accept_quantifier(Cursor& in) {
  const Token& after = in.peek(1);
  const bool index_follows = (after.is_name() && !after.is("from")) || after.kind == Token::Kind::number;
  return index_follows && in.accept_any({"all", "each"});
}

}  // namespace

// loop_header: ('for' | parallel_for) ['all' | 'each'] ranges [parallel_ending]
std::optional<ast::Stmt> loop_header(Cursor& in) {
  const Span start = in.peek().span;
  bool parallel = accept_parallel_for(in);
  if (!parallel && !in.accept("for")) return std::nullopt;
  const bool for_all = accept_quantifier(in) && in.previous().is("all");
  ast::Stmt loop;
  loop.loops = ranges(in);
  loop.span = in.span_from(start);
  parallel |= accept_parallel_ending(in);
  if (for_all && !parallel) {
    fail(loop.span, "`for all` is a parallel loop in some books and a sequential one in others",
         "write `parfor` for one processor an index, or `for` for one index after another");
  }
  for (const Loop& one : loop.loops) {
    if (parallel || one.range.kind != Expr::Kind::omitted) continue;
    fail(loop.span, "only a parallel loop can run over `processors`",
         fmt::format("write `parfor {0} in processors`, or `for {0} in 0 .. P - 1`", one.name));
  }
  loop.kind = parallel ? ast::Stmt::Kind::parfor : ast::Stmt::Kind::for_;
  return loop;
}

}  // namespace pram::syntax
