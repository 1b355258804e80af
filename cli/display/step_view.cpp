#include "cli/display/step_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/display/strips.hpp"
#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

std::string name_of(const Store& store) { return store.name.empty() ? "(result)" : store.name; }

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
      : view_(*marked.view), marks_(marked.marks), data_(view_.store.contents), stream_(stream) {
    const std::string name = name_of(view_.store);
    label_ = "  " + name + std::string(name_width - display_width(name), ' ');
  }

  std::string text() const {
    if (view_.store.is_variable) return variable_text();
    return data_.size() == 0 ? label_ + "  (empty)\n" : array_text();
  }

 private:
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
    strips.push_back({"",
                      [=, this](std::size_t k) {
                        const Mark mark = mark_at(offset_at(k));
                        const std::string text = paint(style_of(mark), letters(mark), stream_);
                        return text.empty() ? "  " : text;  // wide enough that the columns stay in place
                      },
                      ""});
  }

  // The copies that the step touched, one for each processor or call.
  std::string variable_text() const {
    std::vector<std::int64_t> offsets;
    for (const auto& entry : marks_) offsets.push_back(entry.first);
    std::vector<Strip> strips;
    add_row(strips, label_, [&](std::size_t k) { return offsets[k]; });
    return strips_text(strips, select_ends(offsets.size(), kMostRowsShown));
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
    if (!is_list || shape.columns > kMostRowsShown) {
      strips.push_back(
          {is_list ? "" : label_, [&](std::size_t k) { return index_text(data_.bounds.back(), k); }});
    }
    for (const std::size_t row : rows.positions) {
      add_row(strips, is_list ? label_ : "  " + row_label(row),
              [=](std::size_t k) { return row * shape.columns + k; });
    }
    return strips_text(strips, columns);
  }

  std::string index_text(const Bounds& bounds, std::size_t position) const {
    return paint(Style::dim, std::to_string(bounds.first + static_cast<std::int64_t>(position)), stream_);
  }

  std::string row_label(std::size_t row) const {
    std::string label;
    for (auto bounds = data_.bounds.rbegin() + 1; bounds != data_.bounds.rend(); ++bounds) {
      label.insert(0, index_text(*bounds, row % bounds->length) + (label.empty() ? "" : ","));
      row /= bounds->length;
    }
    return label;
  }

  const StoreView& view_;
  const Marks& marks_;
  const Data& data_;
  std::FILE* stream_;
  std::string label_;
};

}  // namespace

std::string views_text(const std::vector<MarkedView>& views, std::FILE* stream) {
  std::size_t width = 0;
  for (const MarkedView& each : views) width = std::max(width, display_width(name_of(each.view->store)));
  std::string text;
  for (const MarkedView& each : views) text += ViewWriter(each, width, stream).text();
  return text;
}

}  // namespace pram::cli
