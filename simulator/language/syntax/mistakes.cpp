// What a writer probably meant, where the text fits no rule.
#include <fmt/format.h>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::syntax {
namespace {

struct Advice {
  std::string_view spellings;  // each between spaces
  std::string_view message, help;
};

constexpr Advice kForeignSigns[] = {
    {" && ", "`{}` is not an operator here", "write `and`"},
    {" || ", "`{}` is not an operator here", "write `or`"},
    {" ! ", "`{}` is not an operator here", "write `not`, or `!=` for \"differs from\""},
    {" ~ ", "`{}` is not an operator here",
     "write `not x` for the opposite truth, or `x xor -1` to flip the bits"},
    {" ** ", "`{}` is not an operator here", "write `^` for a power, as in `2^d`"},
    {" ? ", "`{}` is not an operator here", "write `if c then a else b`"},
    {" { } ", "blocks are marked by indentation, and not by `{}`",
     "leave out the braces, end the header with `:`, and indent its body"},
    {" /* ", "`{}` does not start a comment here", "start each line of a comment with `#`"},
    {" . ", "`{}` has no meaning here",
     "a range is `a..b`, an array's length is `len(A)`, and `a, b := pair` takes a tuple apart"},
    {" \\ ", "`{}` has no meaning here", "a line goes on after an operator, or inside brackets"},
    {" ▷ ⊲ ▹ ► ", "`{}` does not start a comment here", "write `#`"},
    {" ⊗ ⊙ ∘ ◦ ○ ", "`{}` is not an operator here", "the run's operator is `a ⊕ b`, or `op(a, b)`"},
    {" √ ", "`{}` is not an operator here", "write `sqrt(x)`"},
    {" ⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁿ ⁱ ", "the raised `{}` is not read as a power", "write `^`, as in `n^2`"},
    {" ₀ ₁ ₂ ₃ ₄ ₅ ₆ ₇ ₈ ₉ ", "the lowered `{}` is not read as an index",
     "a cell is written `A[1]`, and the logarithm to base 2 is `lg n`"},
};

// These words are ordinary names, so they are looked up only where they cannot be one.
constexpr Advice kForeignOpenings[] = {
    {" def function func fun void sub algorithm ", "`{}` does not start a definition here",
     "write `proc name(A[1..n], k):`, or `fn name(x) = expression`"},
    {" int long float double real integer bool boolean var auto const local ", "no `{}` is written here",
     "a variable needs no declaration: write `x := 0`. An array is declared by `array A[n]`"},
    {" shared global nonlocal ", "no `{}` is written here",
     "arrays are always shared, and procedures see the header's names; declare one by `array A[n]`"},
    {" private ", "no `{}` is written here", "`let x := 0` gives each processor its own variable"},
    {" set call ", "no `{}` is written here", "leave it out"},
    {" import include from ", "`{}` does not bring in a file here", "write `use scan`"},
    {" forall foreach ", "`{}` does not start a loop here",
     "write `parfor i in 1..n:` for one processor an index, or `for i in 1..n:` for one after another"},
    {" repeat until loop ", "there is no `{}` loop here", "write `while condition:`, or `for i in 1..n:`"},
    {" break continue goto exit ", "there is no `{}` here",
     "let the `while` test end the loop, or `return` from a procedure"},
    {" begin ", "blocks are marked by indentation, and not by `{}`", "leave it out"},
    {" switch case match ", "there is no `{}` here", "write `if`, `elif` and `else`"},
    {" exchange ", "there is no `{}` here",
     "write `a, b := b, a` for values, or `swap(X, Y)` for whole arrays"},
    {" next ", "`{}` does not close a loop here", "leave it out: the loop ends where its indentation does"},
    {" barrier ", "there is no `{}` here",
     "leave it out: the processors of a `parfor` already run in lock step"},
};

template <std::size_t size>
void consult(const Advice (&table)[size], const Token& token) {
  const std::string key = " " + lower_case(token.text) + " ";
  for (const Advice& advice : table) {
    if (advice.spellings.find(key) == std::string_view::npos) continue;
    fail_foreign(token.span, fmt::format(fmt::runtime(advice.message), token.text), std::string(advice.help));
  }
}

Span spanning(const Token& first, const Token& last) {
  return {first.span.file, first.span.line, first.span.begin, last.span.end};
}

void explain_unreadable(const Cursor& in) {
  const Token& token = in.peek();
  if (token.kind == Token::Kind::unclosed_text) {
    fail(token.span, "this text has no closing quote", "close it on the same line");
  }
  if (token.kind == Token::Kind::symbol || token.kind == Token::Kind::stray) consult(kForeignSigns, token);
  if (token.kind != Token::Kind::stray) return;
  const char32_t code = character_at(token.text, 0).code;
  const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(code));
  fail(token.span,
       is_control(code) ? fmt::format("the control character {} has no meaning in a program", number)
                        : fmt::format("`{}` ({}) has no meaning in a program", token.text, number),
       "delete it, or put it in a comment, after `#`");
}

bool ends_operand(const Token& token) {
  return token.is_name() || token.kind == Token::Kind::number || token.bracket() < 0;
}

void explain_glued_number(const Cursor& in, const Token& number, const Token& word) {
  const Span span = spanning(number, word);
  const std::string& name = word.text;
  const bool digits_follow = name.size() > 1 && is_digit(name[1]);
  if ((digits_follow && name[0] == '_') ||
      (number.text == "0" && name.size() > 1 && (name[0] == 'x' || name[0] == 'b'))) {
    fail_foreign(span, fmt::format("`{}` is not a number here", in.quote(span)),
                 "write plain decimal digits, as in `1000000`, or a power, as in `10^6`");
  }
  throw SyntaxError{fault("missing-operator", span,
                          fmt::format("`{}` needs an operator between its parts", in.quote(span)),
                          fmt::format("write `{0}*{1}` for a product or `{0}^{1}` for a power: text pasted "
                                      "from a PDF loses its exponents",
                                      in.quote(number.span), in.quote(word.span)))};
}

void explain_missing_operator(const Cursor& in) {
  const Token &left = in.previous(), &right = in.peek();
  const bool operand_next = right.is_name() || right.kind == Token::Kind::number || right.bracket() > 0;
  if (in.at_line_start() || !ends_operand(left) || !operand_next || right.is("[")) return;
  if (left.kind == Token::Kind::number && right.is_name()) {
    if (left.span.end == right.span.begin) explain_glued_number(in, left, right);
    if (in.assignment_at(1) == 0 && in.defines(right.text) && !in.peek(1).is("[")) {
      explain_glued_number(in, left, right);
    }
  }
  if (!right.is_any({"(", "⌊", "⌈", "lg", "log"})) return;
  throw SyntaxError{
      fault("missing-operator", spanning(left, right), "an operator is missing here",
            "a product needs its `*` and a power its `^`, as in `2 * (i + 1)` and `2^(d + 1)`")};
}

void explain_misplaced(const Cursor& in, std::string_view wanted) {
  const Token& token = in.peek();
  const bool wants_value = wanted == "a value";
  if (token.is("=") && in.previous().is("=="))
    fail_foreign(token.span, "`===` is not an operator here", "write `==`");
  if (wants_value && in.previous().is("=") && token.is_any({"<", ">"})) {
    fail(spanning(in.previous(), token), "these signs are the wrong way round",
         fmt::format("write `{}=`", token.text));
  }
  if (wants_value && token.is("[")) {
    fail_foreign(
        token.span, "an array cannot be written out in a program",
        "declare it by `array A[n]` and assign its cells, or make it an `input` and give it with --set");
  }
  if (wants_value && token.is(")") && in.previous().is("+")) {
    fail(token.span, "this `+` has no operand", "the run's operator is `a ⊕ b`, or `op(a, b)`");
  }
  if (wants_value && token.is("|"))
    fail(token.span, "bars do not give a size here", "write `abs(x)` or `len(A)`");
  if (wants_value && token.is("spawn")) {
    fail(token.span, "`spawn` cannot stand inside an expression",
         "write `x := spawn f(...)`, then `sync`, and then use `x`");
  }
  if (wants_value && token.kind == Token::Kind::text) {
    fail(token.span, "a text is not a value",
         "text can only be printed, or name a phase; values are numbers");
  }
  if (!wants_value && token.is("if") && ends_operand(in.previous())) {
    fail_foreign(token.span, "the condition comes first here", "write `if c then a else b`");
  }
  if (!wants_value && token.is(":=") && wanted != "`=`" && ends_operand(in.previous())) {
    fail(token.span, "an assignment cannot stand here",
         "compare with `==`. A body on its header's line needs `:` before it, and two statements need `;`");
  }
}

// x += 1 and x++
void explain_update(const Cursor& in, const Span& target) {
  const Token &sign = in.peek(), &after = in.peek(1);
  if (!sign.is_any({"+", "-", "*", "/", "%", "^", "&", "|", "<<", ">>", "⊕"}) || !in.touches_next()) return;
  const bool by_one = sign.is_any({"+", "-"}) && after.is(sign.text);
  if (!by_one && !after.is("=")) return;
  std::size_t last = 2;
  while (!in.peek(last + 1).ends_line() && !in.peek(last + 1).is(";")) ++last;
  std::string operand = by_one                   ? "1"
                        : in.peek(2).ends_line() ? "..."
                                                 : in.quote(spanning(in.peek(2), in.peek(last)));
  if (!by_one && last > 2 && !sign.is("+") && operand.find(' ') != std::string::npos)
    operand = "(" + operand + ")";
  fail_foreign(spanning(sign, after), fmt::format("`{}{}` is not an operator here", sign.text, after.text),
               fmt::format("write `{0} := {0} {1} {2}`", in.quote(target), sign.text, operand));
}

void explain_hyphen(const Cursor& in) {
  if (in.previous().span.end != in.peek().span.begin || !in.at("-") || !in.touches_next() ||
      !in.peek(1).is_name())
    return;
  fail(in.peek().span, "a name cannot hold a hyphen",
       "join its words with `_`; a procedure starts with `proc`");
}

void explain_misspelt_keyword(const Token& word) {
  static const std::vector<std::string> keywords{"parfor", "for",   "while",  "if",    "elif",     "else",
                                                 "proc",   "fn",    "return", "array", "input",    "output",
                                                 "param",  "model", "memory", "use",   "phase",    "assert",
                                                 "print",  "spawn", "sync",   "let",   "procedure"};
  const auto close = closest_name(lower_case(word.text), keywords);
  if (!close) return;
  fail(word.span, fmt::format("no statement starts with `{}`", word.text),
       fmt::format("did you mean `{}`?", *close));
}

std::string describe(const Cursor& in) {
  return in.peek().ends_line() ? "the line ends" : fmt::format("found `{}`", in.quote(in.peek().span));
}

}  // namespace

void unexpected(const Cursor& in, std::string_view wanted, std::string help) {
  const Token& token = in.peek();
  explain_unreadable(in);
  explain_missing_operator(in);
  if (help.empty()) explain_misplaced(in, wanted);
  if (token.bracket() < 0 && wanted.find("end of the line") != std::string_view::npos) {
    fail(token.span, fmt::format("this `{}` closes nothing", token.text),
         "delete it, or add the opening bracket");
  }
  if (help.empty() && token.ends_line() && wanted == "a value") {
    help = "finish the expression; if it goes on in the next line, indent that line further";
  }
  if (help.empty() && token.is_reserved() && wanted == "a value") {
    help = fmt::format("`{}` is a keyword in any letter case, and cannot be a name", lower_case(token.text));
  }
  if (help.empty() && wanted == "the end of the line")
    help = "add the missing operator, start a new line here, or start a comment with `#`";
  if (help.empty() && wanted == "`:` or the end of the line") help = "end the header with `:`";
  fail(token.span, fmt::format("expected {}, but {}", wanted, describe(in)), std::move(help));
}

void not_a_statement(const Cursor& in, const Token& first) {
  const Span read = in.span_from(first.span);
  explain_update(in, read);
  if (in.at("==")) {
    fail(in.peek().span, "`==` compares, and the answer is not used",
         fmt::format("to assign, write `{} := ...`", in.quote(read)));
  }
  if (&in.previous() == &first) {
    if (!in.defines(first.text)) explain_hyphen(in);
    if (!in.defines(first.text) || in.peek().is_name()) consult(kForeignOpenings, first);
    if (!in.defines(first.text)) explain_misspelt_keyword(first);
    if (in.peek().ends_line()) {
      fail(first.span, fmt::format("`{}` alone is not a statement", in.quote(read)),
           fmt::format(
               "call a procedure as `{0}()`, assign with `{0} := ...`, or show a value with `print {0}`",
               in.quote(read)));
    }
  }
  unexpected(in, "`:=`", "a statement assigns, as in `x := x + 1`, or calls a procedure");
}

void refuse_foreign_statement(const Cursor& in) {
  const Token& token = in.peek();
  if (in.assignment_at(1) > 0 && token.is_reserved()) return;
  if (token.is_any({"else", "elif"})) {
    fail(token.span, fmt::format("this `{}` belongs to no `if`", token.text),
         "line it up with its `if`, directly after that `if`'s body");
  }
  if (token.is_any({"do", "then", "pardo"})) {
    fail(token.span, fmt::format("`{}` cannot start a statement", token.text),
         "it ends the header of a loop or an `if`, on the header's own line");
  }
  if (token.kind == Token::Kind::number) {
    fail(token.span, "a statement cannot start with a number",
         "if this is a line number from a book, delete it; an assignment has its variable on the left");
  }
  if (!token.is_name() && !token.is("(")) unexpected(in, "a statement");
}

void close_bracket(Cursor& in, const Token& opening, std::string_view closing) {
  if (in.accept(closing)) return;
  if (in.peek().ends_line() || in.peek().bracket() < 0 || in.at_any({":", ":=", "do", "then"})) {
    Diagnostic unclosed =
        fault("syntax", opening.span, fmt::format("this `{}` is never closed", opening.text),
              fmt::format("add the missing `{}`", closing));
    unclosed.labels.push_back({in.peek().span, fmt::format("`{}` should come by here", closing)});
    if (in.previous().before_slashes) unclosed.help = "`//` starts a comment; to divide, write `div`";
    if (in.at(":") && closing == ")" && in.peek(1).is_name()) {
      unclosed.notes.emplace_back("no types are written here, and a slice takes square brackets");
    }
    throw SyntaxError{std::move(unclosed)};
  }
  unexpected(in, fmt::format("`,` or `{}`", closing));
}

const Token& expect_name(Cursor& in, std::string_view wanted) {
  const Token& token = in.peek();
  if (token.is_reserved()) {
    fail(token.span, fmt::format("`{}` is a keyword, and cannot be a name", token.text),
         "choose another name; keywords are reserved in any letter case");
  }
  if (!token.is_name()) unexpected(in, wanted);
  return in.next();
}

}  // namespace pram::syntax
