// A diagnostic as a terminal shows it.
#include <fmt/format.h>

#include <algorithm>

#include "pram/diagnostic.hpp"
#include "simulator/text/characters.hpp"

namespace pram {
namespace {

constexpr std::string_view kBold = "1", kRed = "1;31", kBlue = "1;34", kGreen = "1;32";

// Programs, names and file names come from users, and must not be able to command the terminal.
std::string harmless(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    if (c.code == '\t') {
      shown += "    ";
    } else if (!is_invisible(c.code)) {
      shown += c.valid && (c.code == '\n' || !is_control(c.code)) ? text.substr(at, c.size) : "\uFFFD";
    }
    at += c.size;
  }
  return shown;
}

// The line on which a span starts, cut where the span starts and ends.
struct Excerpt {
  std::string_view before, marked, after;
};

Excerpt excerpt(std::string_view text, const Span& span) {
  const std::size_t begin = std::min<std::size_t>(span.begin, text.size());
  const std::size_t last_break = begin == 0 ? std::string_view::npos : text.find_last_of("\r\n", begin - 1);
  const std::size_t line_begin = last_break == std::string_view::npos ? 0 : last_break + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", begin), text.size());
  const std::size_t end = std::clamp<std::size_t>(span.end, begin, line_end);
  return {text.substr(line_begin, begin - line_begin), text.substr(begin, end - begin),
          text.substr(end, line_end - end)};
}

std::string head(std::string_view text, std::size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && continues_character(text[size])) --size;
  return std::string(text.substr(0, size)) + "...";
}

std::string tail(std::string_view text, std::size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && continues_character(text[text.size() - size])) --size;
  return "..." + std::string(text.substr(text.size() - size));
}

class Renderer {
 public:
  Renderer(const Diagnostic& diagnostic, const std::vector<Source>& sources, bool colour)
      : diagnostic_(diagnostic), sources_(sources), colour_(colour) {
    for (const Label& label : diagnostic.labels) {
      if (has_place(label)) gutter_ = std::max(gutter_, std::to_string(label.span.line).size() + 1);
    }
  }

  std::string run() && {
    const std::string& code = diagnostic_.code;
    out_ = paint(kRed, code.empty() ? "error" : "error[" + code + "]") +
           paint(kBold, ": " + full_message(diagnostic_)) + "\n";
    for (const Label& label : diagnostic_.labels) {
      if (has_place(label)) show(label);
    }
    if (!shown_ && !diagnostic_.moment.empty())
      out_ += paint(kBlue, "  --> ") + paint("", diagnostic_.moment) + "\n";
    for (const std::string& note : diagnostic_.notes)
      out_ += paint(kBold, "note") + paint("", ": " + note) + "\n";
    const std::string help = full_help(diagnostic_);
    if (!help.empty()) out_ += paint(kGreen, "help") + paint("", ": " + help) + "\n";
    return std::move(out_);
  }

 private:
  bool has_place(const Label& label) const {
    return label.span.line > 0 && static_cast<std::size_t>(label.span.file) < sources_.size();
  }

  std::string paint(std::string_view style, std::string_view text) const {
    const std::string safe = harmless(text);
    return colour_ && !style.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", style, safe) : safe;
  }

  void show(const Label& label) {
    const Source& source = sources_[label.span.file];
    const Excerpt line = excerpt(source.text, label.span);
    if (!shown_ || shown_->file != label.span.file) {
      const std::string moment = shown_ || diagnostic_.moment.empty() ? "" : "   " + diagnostic_.moment;
      out_ += paint(kBlue, std::string(gutter_, ' ') + "--> ");
      out_ += paint("", fmt::format("{}:{}:{}{}", source.name, label.span.line,
                                    column_in_line(source.text, label.span.begin), moment)) +
              "\n";
    }
    mark(line, label);
    shown_ = &label.span;
  }

  // A long line is shown as a window around the mark. Labels that follow one another on a line share it.
  void mark(const Excerpt& line, const Label& label) {
    const bool fits = line.before.size() + line.marked.size() + line.after.size() <= 140;
    const std::string before = harmless(fits ? line.before : tail(line.before, 40));
    const std::string marked = harmless(fits ? line.marked : head(line.marked, 60));
    const std::string after = harmless(fits ? line.after : head(line.after, 30));
    if (!fits || !shown_ || shown_->file != label.span.file || shown_->line != label.span.line) {
      out_ += paint(kBlue, fmt::format("{:>{}} | ", label.span.line, gutter_));
      out_ += before + marked + after + "\n";
    }
    std::string marks(std::max<std::size_t>(display_width(marked), 1), shown_ ? '-' : '^');
    if (!label.text.empty()) marks += " " + label.text;
    out_ += paint(kBlue, std::string(gutter_, ' ') + " | ") + std::string(display_width(before), ' ');
    out_ += paint(shown_ ? kBlue : kRed, marks) + "\n";
  }

  const Diagnostic& diagnostic_;
  const std::vector<Source>& sources_;
  bool colour_;
  std::size_t gutter_ = 2;
  const Span* shown_ = nullptr;  // the last label's
  std::string out_;
};

}  // namespace

// A limit's message names the option that raises it. Any other escape is the last resort in the help.
std::string full_message(const Diagnostic& diagnostic) {
  const bool has_escape = diagnostic.code == "limit" && !diagnostic.escape.empty();
  return has_escape ? diagnostic.message + "; " + diagnostic.escape : diagnostic.message;
}

std::string full_help(const Diagnostic& diagnostic) {
  std::string help = diagnostic.help;
  if (!diagnostic.library.empty()) help += " (`use " + diagnostic.library + "`)";
  if (diagnostic.code != "limit" && !diagnostic.escape.empty()) help += ", or " + diagnostic.escape;
  return help;
}

std::string render(const Diagnostic& diagnostic, const std::vector<Source>& sources, bool colour) {
  return Renderer(diagnostic, sources, colour).run();
}

}  // namespace pram
