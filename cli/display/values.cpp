#include "cli/display/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "cli/display/strips.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/inputs/notation.hpp"

namespace pram::cli {
namespace {

struct Entry {
  std::string label;
  const Data* data;
  Style style;
  bool is_symbolic = false;  // an input whose numbers the run replaced
  std::optional<std::string> text;

  bool is_list() const { return data->bounds.size() == 1 && data->size() > 0 && !text; }
  std::string cell(std::size_t at) const {
    return paint(style, is_symbolic ? fmt::format("a{}", at) : to_string(data->at(at)));
  }
};

std::vector<Entry> entries_of(const Header& header, const Options& options,
                              const std::vector<Output>& outputs) {
  std::vector<Entry> entries;
  std::size_t widest = 0;
  const auto add = [&](const char* role, const std::string& name, const Data& data, Style style) {
    entries.push_back({fmt::format("{}  {}", paint(Style::dim, role), name), &data, style});
    widest = std::max(widest, display_width(entries.back().label));
    entries.back().text = as_text(data, notation_of(header, name));
    if (entries.back().text && notation_of(header, name) == Notation::text) {
      entries.back().text = '"' + *entries.back().text + '"';
    }
  };
  bool awaits_symbols = options.op == "symbolic";
  for (const Header::Name& input : header.inputs) {
    add("input ", input.name, options.values.at(input.name), Style::plain);
    if (input.rank > 0) entries.back().is_symbolic = std::exchange(awaits_symbols, false);
  }
  for (const Output& output : outputs) add("output", output.name, output.data, Style::bold);
  for (Entry& entry : entries) entry.label.append(widest - display_width(entry.label), ' ');
  return entries;
}

std::string size_line(const Entry& entry) {
  std::vector<std::string> lengths;
  lengths.reserve(entry.data->bounds.size());
  for (const Bounds& bounds : entry.data->bounds) lengths.push_back(grouped(bounds.length));
  return fmt::format("{:{}}  {}\n", "", display_width(entry.label),
                     paint(Style::dim, fmt::format("({} cells)", fmt::join(lengths, " × "))));
}

std::string lists_text(std::span<const Entry> entries) {
  std::vector<Strip> strips;
  for (const Entry& entry : entries) {
    strips.push_back({entry.label, [&entry](std::size_t at) { return entry.cell(at); }});
  }
  const Selection selection = select_ends(entries[0].data->size(), kMostCellsShown);
  const std::string text = strips_text(strips, selection, Spacing::tight);
  const bool has_wrapped =
      static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) > entries.size();
  if (has_wrapped && entries.size() > 1) return lists_text(entries.first(1)) + lists_text(entries.subspan(1));
  return selection.is_whole() ? text : text + size_line(entries[0]);
}

std::string matrix_text(const Entry& entry) {
  const Shape shape = shape_of(*entry.data);
  const Selection rows = select_ends(shape.rows, kMostRowsShown);
  const Selection columns = select_ends(shape.columns, kMostRowsShown);
  std::vector<Strip> strips;
  std::size_t next = 0;
  for (const std::size_t row : rows.positions) {
    if (row > next) strips.push_back({"", [](std::size_t) { return "⋮"; }});
    strips.push_back({"", [&, row](std::size_t at) { return entry.cell(row * shape.columns + at); }});
    next = row + 1;
  }
  strips[0].label = entry.label;
  return strips_text(strips, columns, Spacing::even) +
         (rows.is_whole() && columns.is_whole() ? "" : size_line(entry));
}

std::string characters_text(const Entry& entry) {
  constexpr std::size_t kMost = 80, kFirst = 60, kLast = 10;
  const std::string text = entry.text.value_or("");
  if (text.size() <= kMost) return fmt::format("{}  {}\n", entry.label, paint(entry.style, text));
  const std::string ends = text.substr(0, kFirst) + " … " + text.substr(text.size() - kLast);
  return fmt::format("{}  {}\n{}", entry.label, paint(entry.style, ends), size_line(entry));
}

std::string single_text(const Entry& entry) {
  if (entry.data->size() == 0) return fmt::format("{}  {}\n", entry.label, paint(Style::dim, "(empty)"));
  if (entry.text) return characters_text(entry);
  return entry.data->bounds.empty() ? fmt::format("{}  {}\n", entry.label, entry.cell(0))
                                    : matrix_text(entry);
}

}  // namespace

std::string values_text(const Header& header, const Options& options, const std::vector<Output>& outputs) {
  const std::vector<Entry> entries = entries_of(header, options, outputs);
  std::string text;
  for (auto first = entries.begin(); first != entries.end();) {
    // Lists of one length stand in columns, so that a cell's output is under its input.
    const auto end = std::find_if(first + 1, entries.end(), [&](const Entry& other) {
      return !first->is_list() || !other.is_list() || other.data->size() != first->data->size();
    });
    text += first->is_list() ? lists_text({first, end}) : single_text(*first);
    first = end;
  }
  return text;
}

}  // namespace pram::cli
