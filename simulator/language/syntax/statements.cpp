// Blocks, the statements that hold them, and going on after an error.
#include <fmt/format.h>

#include "simulator/language/syntax/grammar.hpp"
#include "simulator/language/syntax/limits.hpp"

namespace pram::syntax {
namespace {

using ast::Block;
using ast::Stmt;
using StmtKind = Stmt::Kind;

struct TooManyErrors {};

// Where a statement stands.
struct Place {
  int indent = 0;         // of its line
  bool top = false;       // outside every block
  bool after_if = false;  // behind the header of an `if` on its line, which takes an `else` on a later line
};

class BlockParser {
 public:
  BlockParser(Cursor& in, std::vector<Diagnostic>& errors) : in_(in), errors_(errors) {}

  ast::Module run() && {
    try {
      module_.body = block(-1, true);
    } catch (const TooManyErrors&) {
      errors_.back().notes.push_back(fmt::format("reading stopped here, after {} errors", kMaxErrors));
    }
    return std::move(module_);
  }

 private:
  void report(Diagnostic diagnostic) {
    errors_.push_back(std::move(diagnostic));
    if (errors_.size() >= kMaxErrors) throw TooManyErrors{};
  }

  // block: the lines that are indented further than `outer`, all alike
  Block block(int outer, bool top = false) {
    Block body;
    Place place{in_.peek().indent, top};
    bool failed = false, closable = false;
    while (in_.peek().indent > outer) {
      if (closing_words(in_) > 0 && in_.peek(closing_words(in_)).ends_line()) {
        closing_line(place, closable || failed);
      } else if (in_.peek().indent > place.indent) {
        report(fault("indentation", in_.peek().span,
                     "this line is indented, but the line above opens no block",
                     "line it up with the line above; a long statement can go on after an operator"));
        indented_block(place.indent);
      } else {
        if (in_.peek().indent < place.indent) realign(place);
        const std::size_t bodies = bodies_;
        failed = !recovering_line(body, place, failed);
        closable = bodies_ > bodies;
      }
    }
    return body;
  }

  Block indented_block(int outer) {
    Cursor::Depth depth(in_);
    depth.nest();
    depth.deepen();
    return block(outer);
  }

  void realign(Place& place) {
    report(fault("indentation", in_.peek().span, "this line's indentation matches no block around it",
                 "line it up with the block that it belongs to"));
    place.indent = in_.peek().indent;
  }

  // Indentation decides where a block ends. A closing line that disagrees with it shows a misunderstanding.
  void closing_line(const Place& place, bool follows_block) {
    const Span start = in_.peek().span;
    const bool bare = in_.at("end") && in_.peek(1).ends_line();
    in_.skip_line();
    const bool last = in_.peek().indent < place.indent || closing_words(in_) > 0;
    if (follows_block || (last && (bare || !place.top))) return;
    report(fault("indentation", in_.span_from(start),
                 "this closes a block, but by the indentation none ends here",
                 "indentation marks the blocks: indent every line of the body further than its header"));
  }

  // After an error, the line's block and its `else` are still read, for the errors that they hold.
  bool recovering_line(Block& body, const Place& place, bool after_error) {
    const bool excused = after_error && in_.at_any({"else", "elif", "}", "until"});
    const std::uint32_t start = in_.peek().span.begin;
    if (!excused) {
      try {
        statements(body, place);
        if (!in_.at_line_start()) end_of_line();
        return true;
      } catch (SyntaxError& error) {
        report(std::move(error.diagnostic));
      }
    }
    if (!in_.at_line_start() || in_.peek().span.begin == start) in_.skip_line();
    if (in_.peek().indent > place.indent) indented_block(place.indent);
    return false;
  }

  void end_of_line() {
    if (!in_.peek().ends_line()) unexpected(in_, "the end of the line");
    in_.next();
  }

  // statements: statement {';' statement} [';']
  void statements(Block& body, const Place& place) {
    do {
      statement(body, place);
    } while (!in_.at_line_start() && in_.accept(";") && !in_.peek().ends_line() &&
             !in_.at_any({"else", "elif"}) && closing_words(in_) == 0);
  }

  void statement(Block& body, const Place& place) {
    if (at_header_line(in_) || in_.at_any({"proc", "procedure", "fn"})) return definition(place);
    if (in_.at_any({"pass", "skip"}) && (in_.peek(1).ends_line() || in_.peek(1).is_any({";", "else"}))) {
      in_.next();
    } else if (in_.at("if")) {
      body.push_back(if_(place));
    } else if (in_.at("while") || (at_keyword(in_, "phase") && !in_.peek(1).is("("))) {
      body.push_back(while_or_phase(place));
    } else if (auto header = loop_header(in_)) {
      body.push_back(loop(std::move(*header), place));
    } else {
      body.push_back(simple_statement(in_));
    }
  }

  // definition: header_line | fn_definition | proc_header body
  void definition(const Place& place) {
    const Token& keyword = in_.peek();
    if (in_.assignment_at(1) > 0) expect_name(in_, "a variable");
    if (!place.top) {
      fail(keyword.span, fmt::format("`{}` cannot stand inside a block", keyword.text),
           "move it to the top level, with no indentation");
    }
    if (keyword.is("fn")) {
      module_.fns.push_back(fn_definition(in_));
      ++bodies_;
    } else if (keyword.is_any({"proc", "procedure"})) {
      ast::Proc proc = proc_header(in_);
      proc.body = body(in_.span_from(keyword.span), place);
      module_.procs.push_back(std::move(proc));
    } else {
      header_line(in_, module_);
    }
  }

  // body: [':' | 'do' | 'then'] (statements [closing_words] | newline block)
  Block body(const Span& header, const Place& place) {
    Cursor::Depth depth(in_);
    depth.nest();
    depth.deepen();
    ++bodies_;
    in_.accept_any({"do", "then"});
    in_.accept(":");
    if (!in_.peek().ends_line()) return body_on_line(place);
    in_.next();
    if (in_.peek().indent > place.indent) return block(place.indent);
    if (in_.at("{")) return {};  // the next line reports it
    report(fault("indentation", header, "this header has no body",
                 "indent the lines that belong to it further than the header; an empty body is `skip`",
                 "an indented line should follow"));
    return {};
  }

  Block body_on_line(const Place& place) {
    if (!in_.previous().is_any({":", "do", "then", "pardo", "parallel", "else"}) && !in_.at("return")) {
      unexpected(in_, "`:` or the end of the line");
    }
    Block body;
    statements(body, {place.indent, false, place.after_if});
    if (in_.at_line_start()) return body;
    for (std::size_t left = closing_words(in_); left > 0; --left) in_.next();
    if (in_.peek().ends_line()) in_.next();
    return body;
  }

  bool at_else_of(const Place& place) const {
    if (in_.at_line_start() && (place.after_if || in_.peek().indent < place.indent)) return false;
    return in_.at_any({"else", "elif"}) || at_keyword(in_, "elseif") || at_keyword(in_, "elsif");
  }

  // if: 'if' expression body {('elif' | 'else' 'if') expression body} ['else' body]
  Stmt if_(const Place& place) {
    Cursor::Depth depth(in_);
    Block arms;
    arms.push_back(arm(place));
    while (at_else_of(place)) {
      if (in_.at("else") && !in_.peek(1).is("if")) {
        arms.back().otherwise = else_(place);
        break;
      }
      depth.deepen();
      arms.push_back(arm(place));
    }
    for (; arms.size() > 1; arms.pop_back())
      arms[arms.size() - 2].otherwise.push_back(std::move(arms.back()));
    return std::move(arms[0]);
  }

  // else: 'else' body [block], since Cormen et al. start a block on the line of its `else`
  Block else_(const Place& place) {
    Block all = body(in_.next().span, place);
    if (!in_.at_line_start() || in_.peek().indent <= place.indent) return all;
    for (Stmt& stmt : indented_block(place.indent)) all.push_back(std::move(stmt));
    return all;
  }

  Stmt arm(const Place& place) {
    const Span start = in_.peek().span;
    if (!in_.accept_phrase({"else", "if"})) in_.next();
    Stmt stmt = test(StmtKind::if_, start);
    stmt.body = body(stmt.span, {place.indent, false, true});
    return stmt;
  }

  Stmt test(StmtKind kind, const Span& start) {
    if (in_.at(":=")) fail(start, fmt::format("`{}` is a keyword, and cannot be a name", in_.quote(start)));
    Stmt stmt{.kind = kind, .values = list_of(expression(in_))};
    stmt.span = in_.span_from(start);
    return stmt;
  }

  // while_or_phase: ('while' expression | 'phase' phase_name) body
  Stmt while_or_phase(const Place& place) {
    const Token& word = in_.next();
    Stmt stmt = word.is("while") ? test(StmtKind::while_, word.span)
                                 : Stmt{.kind = StmtKind::phase, .values = phase_name(in_)};
    stmt.span = in_.span_from(word.span);
    stmt.body = body(stmt.span, place);
    return stmt;
  }

  // loop: loop_header body
  Stmt loop(Stmt header, const Place& place) {
    Cursor::Depth depth(in_);
    for (std::size_t k = 1; k < header.loops.size(); ++k) {
      depth.nest();
      depth.deepen();
    }
    header.body = body(header.span, place);
    for (; header.kind == StmtKind::for_ && header.loops.size() > 1; header.loops.pop_back()) {
      Stmt inner{.kind = StmtKind::for_, .span = header.span};
      inner.loops.push_back(std::move(header.loops.back()));
      inner.body.swap(header.body);
      header.body.push_back(std::move(inner));
    }
    return header;
  }

  Cursor& in_;
  std::vector<Diagnostic>& errors_;
  ast::Module module_;
  std::size_t bodies_ = 0;  // those read so far, each of which a closing line may follow
};

}  // namespace

ast::Module module(Cursor& in, std::vector<Diagnostic>& errors) { return BlockParser(in, errors).run(); }

}  // namespace pram::syntax
