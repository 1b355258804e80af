#include "cli/display/step_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/display/strips.hpp"
#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

// The name of an array or variable, and of a row in an array of several dimensions.
std::string row_name(const Store& store, std::size_t row) {
  const std::vector<Bounds>& bounds = store.contents.bounds;
  std::string name = store.name.empty() ? "(result)" : store.name;
  if (bounds.size() < 2 || store.contents.size() == 0) return name;
  std::string indices = ":";
  for (auto outer = bounds.rbegin() + 1; outer != bounds.rend(); row /= outer++->length) {
    indices = fmt::format("{},{}", outer->first + static_cast<std::int64_t>(row % outer->length), indices);
  }
  return fmt::format("{}[{}]", name, indices);
}

std::string letters(const Mark& mark) {
  if (mark.violated) return "!";
  return std::string(mark.read ? "r" : "") + (mark.written ? "w" : "");
}

Style style_of(const Mark& mark) {
  return mark.violated ? Style::red : mark.written ? Style::yellow : mark.read ? Style::cyan : Style::plain;
}

class ViewWriter {
 public:
  ViewWriter(const MarkedView& marked, std::size_t name_width, std::FILE* stream)
      : view_(*marked.view),
        marks_(marked.marks),
        data_(view_.store.contents),
        name_width_(name_width),
        stream_(stream) {}

  std::string text() const {
    if (view_.store.is_variable) return variable_text();
    return data_.size() == 0 ? label(0) + "  (empty)\n" : array_text();
  }

 private:
  std::string label(std::size_t row) const {
    return fmt::format("  {:{}}", row_name(view_.store, row), name_width_);
  }

  Mark mark_at(std::int64_t offset) const {
    const auto found = marks_.find(offset);
    return found == marks_.end() ? Mark{} : found->second;
  }

  // A very large array comes without its contents.
  std::string value_at(std::int64_t offset) const {
    const auto found = view_.changed.find(offset);
    const std::string text = found != view_.changed.end() ? to_string(found->second)
                             : data_.words.empty()        ? "·"
                                                          : to_string(data_.at(offset));
    return paint(style_of(mark_at(offset)), text, stream_);
  }

  template <class OffsetAt>
  void add_row(std::vector<Strip>& strips, std::string label, OffsetAt offset_at) const {
    strips.push_back({std::move(label), [=, this](std::size_t k) { return value_at(offset_at(k)); }});
    const auto mark = [=, this](std::size_t k) {
      return paint(style_of(mark_at(offset_at(k))), letters(mark_at(offset_at(k))), stream_);
    };
    strips.push_back({"", mark, ""});
  }

  // The copies that the step touched, one for each processor or call.
  std::string variable_text() const {
    std::vector<std::int64_t> offsets;
    for (const auto& entry : marks_) offsets.push_back(entry.first);
    std::vector<Strip> strips;
    add_row(strips, label(0), [&](std::size_t k) { return offsets[k]; });
    return strips_text(strips, select_ends(offsets.size(), kMostRowsShown), Spacing::even);
  }

  template <class PositionOf>
  Selection select(std::size_t length, std::size_t most, PositionOf position_of) const {
    if (length <= most || marks_.empty()) return select_ends(length, most);
    std::set<std::size_t> touched;
    for (auto at = marks_.begin(); at != marks_.end() && touched.size() < 12; ++at) {
      touched.insert(position_of(at->first));
    }
    return {length, {touched.begin(), touched.end()}};
  }

  std::string array_text() const {
    const Shape shape = shape_of(data_);
    const bool is_list = data_.bounds.size() == 1;
    const Selection rows = select(shape.rows, kMostRowsShown, [&](auto at) { return at / shape.columns; });
    const Selection columns = select(shape.columns, is_list ? kMostCellsShown : kMostRowsShown,
                                     [&](auto at) { return at % shape.columns; });
    std::vector<Strip> strips;
    const std::int64_t first = data_.bounds.back().first;
    const auto index = [&](std::int64_t k) {
      return paint(Style::dim, fmt::format("[{}]", first + k), stream_);
    };
    // Only where counting along the row would mislead or tire.
    if (first != 0 || shape.columns > kMostRowsShown) strips.push_back({"", index, ""});
    for (const std::size_t row : rows.positions) {
      add_row(strips, label(row), [=](std::size_t k) { return row * shape.columns + k; });
    }
    return strips_text(strips, columns, Spacing::even);
  }

  const StoreView& view_;
  const Marks& marks_;
  const Data& data_;
  std::size_t name_width_;
  std::FILE* stream_;
};

}  // namespace

std::string views_text(const std::vector<MarkedView>& views, std::FILE* stream) {
  std::size_t width = 0;
  for (const MarkedView& each : views) {
    const Store& store = each.view->store;
    width = std::max(width, display_width(row_name(store, shape_of(store.contents).rows - 1)));
  }
  std::string text;
  for (const MarkedView& each : views) text += ViewWriter(each, width, stream).text();
  return text;
}

}  // namespace pram::cli
