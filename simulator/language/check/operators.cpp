#include "simulator/language/check/operators.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "simulator/language/check/walk.hpp"
#include "simulator/language/syntax/parser.hpp"
#include "simulator/language/syntax/suggest.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::checked {
namespace {

struct BuiltIn {
  std::string name, definition, identity;
};

// The residue modulo 1,000,000,007 that is nearest to 0, so that small results are exact, negative ones too.
std::string residue(const char* expression) {
  return fmt::format("({} + 500000003) mod 1000000007 - 500000003", expression);
}

std::string exact(const char* expression) { return expression; }

// (a, b) is the map x -> a x + b. The left one is applied first.
std::string affine(std::string (*field)(const char*)) {
  return fmt::format("fn f((a, b), (c, d)) = ({}, {})", field("a * c"), field("b * c + d"));
}

std::string matrix(std::string (*field)(const char*)) {
  return fmt::format("fn f((a, b, c, d), (w, x, y, z)) = ({}, {}, {}, {})", field("a * w + b * y"),
                     field("a * x + b * z"), field("c * w + d * y"), field("c * x + d * z"));
}

const std::vector<BuiltIn>& table() {
  static const std::vector<BuiltIn> operators{
      {"add", "fn f(a, b) = a + b", "0"},
      {"mul", "fn f(a, b) = a * b", "1"},
      {"min", "fn f(a, b) = min(a, b)", "inf"},
      {"max", "fn f(a, b) = max(a, b)", "-inf"},
      {"and", "fn f(a, b) = a & b", "-1"},
      {"or", "fn f(a, b) = a | b", "0"},
      {"xor", "fn f(a, b) = a xor b", "0"},
      {"affine", affine(exact), "(1, 0)"},
      {"matrix", matrix(exact), "(1, 0, 0, 1)"},
      {"affine-mod", affine(residue), "(1, 0)"},
      {"matrix-mod", matrix(residue), "(1, 0, 0, 1)"},
      {"first", "fn f(a, b) = a", ""},
      {"last", "fn f(a, b) = b", ""},
      {"symbolic", "", ""},
  };
  return operators;
}

ast::Module parse_option(const std::string& text, const char* option) {
  std::vector<Diagnostic> errors;
  ast::Module tree = parse(text, kNoFile, errors);
  if (!errors.empty())
    refuse("option", {}, fmt::format("{} cannot be read: {}", option, errors[0].message), errors[0].help);
  if (tree.fns.size() != 1 || !tree.body.empty())
    refuse("option", {}, fmt::format("{} must be one expression", option));
  return tree;
}

}  // namespace

std::vector<std::string> built_in_operators() {
  std::vector<std::string> names;
  for (const BuiltIn& entry : table()) names.push_back(entry.name);
  return names;
}

RunOperator::RunOperator(const Modules& modules, const std::string& name, std::string identity) {
  if (name == "symbolic") return;
  const auto built_in =
      std::find_if(table().begin(), table().end(), [&](const BuiltIn& entry) { return entry.name == name; });
  if (built_in != table().end()) {
    definition_ = parse_option(built_in->definition, "--op");
    file_ = kNoFile;
    if (identity.empty()) identity = built_in->identity;
  } else if (const Definition* own = modules.find(0, name); own != nullptr && own->fn != nullptr) {
    combine_ = own->fn;
    file_ = own->file;
  } else if (name.find('=') != std::string::npos) {
    definition_ = parse_option(name, "--op");
  } else {
    refuse("option", {}, fmt::format("there is no operator named `{}`", name),
           suggestion(name, built_in_operators(),
                      fmt::format("--op takes {}, the name of one of the program's fns, or a text such as "
                                  "'fn f(a, b) = a + b + a*b'",
                                  fmt::join(built_in_operators(), ", "))));
  }
  if (combine_ == nullptr) combine_ = definition_.fns.data();
  if (combine_->parameters.size() != 2) refuse("option", {}, "the fn given to --op must take two operands");
  if (!identity.empty()) identity_ = parse_option("fn identity() = " + identity, "--identity");
}

int RunOperator::operand_width() const {
  int width = 0;
  if (is_symbolic()) return 1;
  any_expression(combine_->parameters[0], [&](const ast::Expr& part) {
    width += is(part, ast::Expr::Kind::name) ? 1 : 0;
    return false;
  });
  return width;
}

}  // namespace pram::checked
