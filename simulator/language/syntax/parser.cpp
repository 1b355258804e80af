#include "simulator/language/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/language/syntax/characters.hpp"
#include "simulator/language/syntax/grammar.hpp"
#include "simulator/language/syntax/layout.hpp"
#include "simulator/language/syntax/limits.hpp"

namespace pram {
namespace {

using namespace syntax;

struct Reading {
  ast::Module module;
  std::vector<Diagnostic> errors;
  std::vector<LineDepth> lines;  // only where tabs and spaces are mixed
};

// A comment may hold any byte, since no token comes of it.
std::optional<Diagnostic> encoding_fault(std::string_view text, int file) {
  const std::string help = "save the program as plain text, with the encoding UTF-8";
  if (text.find('\0') != std::string_view::npos) {
    return fault(
        "encoding", {file, 1, 0, 0},
        "this file holds zero bytes: it is no text, or UTF-16 that is damaged or has no byte-order mark",
        help);
  }
  if (stray_byte(text) == std::string_view::npos) return std::nullopt;
  const Lexed lexed = lex(text, {file, 1, 0, static_cast<std::uint32_t>(text.size())});
  for (const Token& token : lexed.tokens) {
    const std::size_t stray = stray_byte(text.substr(token.span.begin, token.span.end - token.span.begin));
    if (stray == std::string_view::npos) continue;
    const auto at = static_cast<std::uint32_t>(token.span.begin + stray);
    return fault("encoding", {file, token.span.line, at, at + 1},
                 "this file's encoding is not UTF-8: it may be Latin-1 or Windows-1252", help,
                 fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(text[at])));
  }
  return std::nullopt;
}

// A name may be defined below its first use, so a first pass gathers the names for the second.
Reading read(std::string_view text, int file, int tab_width) {
  Lexed lexed = lex(text, {file, 1, 0, static_cast<std::uint32_t>(text.size())}, tab_width);
  join_continued_lines(lexed.tokens);
  Names names;
  Reading reading;
  for (int pass = 0; pass < 2; ++pass) {
    reading = {};
    Cursor in(text, lexed.tokens, names);
    reading.module = module(in, reading.errors);
  }
  make_sizes_parameters(reading.module.header);
  reading.module.notes = std::move(lexed.notes);
  if (lexed.indents_with_tabs && lexed.indents_with_spaces) reading.lines = line_depths(lexed.tokens);
  return reading;
}

// With tabs and spaces mixed, the blocks depend on the editor. The program stands if the common widths of a
// tab that make sense of it all agree.
Reading read_at_any_tab_width(std::string_view text, int file) {
  const std::string help = "indent with spaces only, or with tabs only";
  Reading best = read(text, file, 4);
  if (best.lines.empty()) return best;
  for (const int width : {8, 2}) {
    Reading other = read(text, file, width);
    if (other.errors.size() < best.errors.size()) {
      best = std::move(other);
    } else if (other.errors.empty()) {
      const auto differing =
          std::mismatch(best.lines.begin(), best.lines.end(), other.lines.begin(), other.lines.end(),
                        [](const auto& a, const auto& b) { return a.depth == b.depth; });
      if (differing.first == best.lines.end()) continue;
      best.errors = {fault("indentation", differing.first->start,
                           "tabs and spaces are mixed, and this line's block depends on the width of a tab",
                           help)};
      return best;
    }
  }
  for (Diagnostic& error : best.errors) {
    if (error.code == "indentation") error.notes.push_back("this file mixes tabs and spaces: " + help);
  }
  return best;
}

}  // namespace

ast::Module parse(std::string_view text, int file, std::vector<Diagnostic>& errors) {
  if (text.size() > kMaxSourceBytes) {
    errors.push_back(
        fault("limit", {file, 0, 0, 0},
              fmt::format("this program passes the limit of {} MiB on source size", kMaxSourceBytes >> 20),
              "keep data out of the program: declare an `input`, and give it with --set A=@FILE"));
    return {};
  }
  if (auto wrong = encoding_fault(text, file)) {
    errors.push_back(std::move(*wrong));
    return {};
  }
  try {
    Reading reading = read_at_any_tab_width(text, file);
    errors.insert(errors.end(), reading.errors.begin(), reading.errors.end());
    return std::move(reading.module);
  } catch (LimitPassed& passed) {
    errors.push_back(std::move(passed.diagnostic));
    return {};
  }
}

}  // namespace pram
