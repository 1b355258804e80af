#include "cli/display/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cli/display/listing.hpp"
#include "cli/display/step_view.hpp"
#include "cli/framework/terminal.hpp"

namespace pram::cli {
namespace {

constexpr std::int64_t kMostProcessors = 1 << 16, kMostCells = 1 << 20;
constexpr std::size_t kMostStatements = 4, kMostTakers = 3, kMostOtherStores = 12;

struct PastWindow {};

// The processors that take one line.
struct Takers {
  std::vector<std::string> first;
  std::size_t count = 0;

  void add(const Batch& batch) {
    count += batch.labels.size();
    for (std::size_t k = 0; k < batch.labels.size() && first.size() < kMostTakers; ++k) {
      first.push_back(batch.labels[k]);
    }
  }

  std::string text() const {
    const std::string more = count > first.size() ? fmt::format(" and {} more", count - first.size()) : "";
    return printable(fmt::format("{}{}", fmt::join(first, "; "), more));
  }
};

class StepPrinter : public Observer {
 public:
  StepPrinter(const Program& program, trace::Window window, std::FILE* stream)
      : program_(program), window_(window), stream_(stream) {
    for (const Source& source : program.sources()) lines_.push_back(source_lines(source.text));
  }

  bool wants_detail(std::int64_t step) override { return step >= window_.first; }
  std::int64_t most_processors() const override { return kMostProcessors; }
  std::int64_t most_cells() const override { return kMostCells; }

  void on_start(const std::vector<Store>& stores) override {
    announce(stores);
    for (const Store& store : stores) header_ids_.push_back(store.id);
    fmt::print(stream_, "{}\n\n", paint(Style::dim, "marks: r read, w written, ! violation", stream_));
    if (window_.first > 1 || stores.empty()) return;
    fmt::print(stream_, "{}\n{}\n", paint(Style::bold, "at the start", stream_), stores_text({}));
  }

  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    if (summary.number > window_.last) throw PastWindow{};
    if (summary.number < window_.first) return;
    std::string text = heading(summary);
    if (detail) {
      announce(detail->stores);
      text += statements_text(*detail);
      text += stores_text(apply(*detail));
      text += race_text(*detail);
    } else {
      text += fmt::format("  (cells are not shown above {} processors)\n", grouped(kMostProcessors));
    }
    fmt::print(stream_, "{}\n", text);
  }

 private:
  using Touches = std::map<std::int64_t, Marks>;  // by store

  void announce(const std::vector<Store>& stores) {
    for (const Store& store : stores) views_[store.id] = {store};
  }

  std::string heading(const StepSummary& summary) const {
    std::string text = paint(Style::bold, fmt::format("step {}", summary.number), stream_);
    text += " · " + counted(summary.active, "processor");
    if (!summary.phase.empty()) text += printable(fmt::format(" · {}", fmt::join(summary.phase, " › ")));
    if (summary.failed.empty()) return text + '\n';
    const std::string crashed = summary.failed.size() > 8
                                    ? counted(summary.failed.size(), "processor")
                                    : fmt::format("{}", fmt::join(summary.failed, ", "));
    return fmt::format("{} · {}\n", text, paint(Style::red, "crashed: " + crashed, stream_));
  }

  std::string place_text(const Span& span) const {
    const std::string file = span.file == 0 ? "line " : printable(program_.sources()[span.file].name) + ':';
    return file + std::to_string(span.line);
  }

  std::string statement_text(const Span& span) const {
    std::string line = line_at(lines_[span.file], span.line);
    line.erase(0, line.find_first_not_of(' '));
    return fmt::format("  {} {}", paint(Style::dim, place_text(span) + " |", stream_), line);
  }

  // Where statements run side by side, each says who takes it.
  std::string statements_text(const StepDetail& detail) const {
    std::map<std::pair<int, int>, Takers> by_line;
    for (const Batch& batch : detail.batches) {
      by_line[{batch.statement.file, batch.statement.line}].add(batch);
    }
    std::string text;
    std::size_t shown = 0;
    for (const auto& [place, takers] : by_line) {
      if (++shown > kMostStatements) return text + "  …\n";
      text += statement_text({place.first, place.second});
      if (by_line.size() > 1) text += paint(Style::dim, "   by " + takers.text(), stream_);
      text += '\n';
    }
    return text;
  }

  std::string access_text(const Race::Access& access) const {
    return fmt::format("{} in step {} ({})", access.is_write ? "written" : "read", access.step,
                       place_text(access.span));
  }

  // The marks show only the later access.
  std::string race_text(const StepDetail& detail) const {
    for (const StepViolation& fault : detail.violations) {
      const std::optional<Race>& race = fault.violation.race;
      if (!race) continue;
      return fmt::format("  {} {} is {} and {}, with no `sync` for the `spawn` ({})\n",
                         paint(Style::red, "race:", stream_), printable(fault.violation.cell),
                         access_text(race->earlier), access_text(race->later), place_text(race->spawn));
    }
    return "";
  }

  void apply(const Access& access, Touches& touches) {
    for (std::size_t k = 0; k < access.values.size(); ++k) {
      const Cell& cell = access.cells[k];
      Mark& mark = touches[cell.store][cell.offset];
      (access.is_write ? mark.written : mark.read) = true;
      if (access.is_write || !mark.written) views_[cell.store].changed[cell.offset] = access.values[k];
    }
  }

  Touches apply(const StepDetail& detail) {
    Touches touches;
    std::multimap<int, const Access*> by_cycle;  // of two arms' writes to a cell, the later cycle's stays
    for (const Batch& batch : detail.batches) {
      for (const Access& access : batch.accesses) by_cycle.emplace(access.cycle, &access);
    }
    for (const auto& [cycle, access] : by_cycle) apply(*access, touches);
    for (const CellValue& won : detail.resolved) views_[won.cell.store].changed[won.cell.offset] = won.value;
    for (const StepViolation& fault : detail.violations)
      touches[fault.cell.store][fault.cell.offset].violated = true;
    return touches;
  }

  // The header's arrays are always shown, and the others when a step touches them.
  std::string stores_text(Touches touches) {
    std::vector<MarkedView> shown;
    for (const std::int64_t id : header_ids_) {
      if (!views_[id].store.is_variable || touches.count(id) > 0) shown.push_back({&views_[id], touches[id]});
      touches.erase(id);
    }
    const std::size_t most = shown.size() + kMostOtherStores;
    for (auto& [id, marks] : touches) {
      if (shown.size() == most) return views_text(shown, stream_) + "  …\n";
      shown.push_back({&views_[id], std::move(marks)});
    }
    return views_text(shown, stream_);
  }

  const Program& program_;
  trace::Window window_;
  std::FILE* stream_;
  std::vector<std::vector<std::string>> lines_;  // by file
  std::map<std::int64_t, StoreView> views_;
  std::vector<std::int64_t> header_ids_;
};

}  // namespace

bool print_steps(const Program& program, const Options& options, trace::Window window, std::FILE* stream) {
  StepPrinter printer(program, window, stream);
  try {
    run(program, options, &printer);
    return false;
  } catch (const PastWindow&) {
    return true;
  }
}

}  // namespace pram::cli
