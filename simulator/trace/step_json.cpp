#include "simulator/trace/step_json.hpp"

#include <algorithm>
#include <charconv>

namespace pram::trace {
namespace {

// The numbers in labels such as "i = 3", if each is `prefix` and a small number.
std::vector<std::int64_t> label_numbers(const std::vector<std::string>& labels, std::string_view prefix) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(labels.size());
  for (const std::string& label : labels) {
    if (label.size() <= prefix.size() || label.compare(0, prefix.size(), prefix) != 0) return {};
    std::int32_t number = 0;
    const char* end = label.data() + label.size();
    const auto parsed = std::from_chars(label.data() + prefix.size(), end, number);
    if (parsed.ptr != end || parsed.ec != std::errc()) return {};
    numbers.push_back(number);
  }
  return numbers;
}

void write_labels(JsonStream& out, const std::vector<std::string>& labels) {
  const std::string prefix = labels.size() < 2 ? "" : labels[0].substr(0, labels[0].rfind(' ') + 1);
  const std::vector<std::int64_t> numbers = label_numbers(labels, prefix);
  if (numbers.empty()) {
    out.texts(labels);
    return;
  }
  out.open('{').key("prefix").text(prefix).key("numbers");
  write_sequence(out, numbers);
  out.close('}');
}

void write_party(JsonStream& out, const Race::Access& access) {
  out.open('{').key("kind").text(access.is_write ? "write" : "read").key("step").integer(access.step);
  write_span(out.key("at"), access.span);
  out.close('}');
}

void write_access(JsonStream& out, const Access& access) {
  out.open('{').key("kind").text(access.is_write ? "write" : "read").key("cycle").integer(access.cycle);
  write_span(out.key("at"), access.span);
  write_sequence(out.key("who"), access.who.size(),
                 [&](std::size_t k) { return std::int64_t{access.who[k]}; });
  write_cells(out, access.cells);
  if (access.is_write || !access.values.empty()) {
    out.key("values").open('[');
    for (const Value& value : access.values) out.value(value);
    out.close(']');
  }
  if (!access.sources.empty()) {
    out.key("sources").open('[');
    for (const int source : access.sources) out.integer(source);
    out.close(']');
  }
  out.close('}');
}

}  // namespace

void write_span(JsonStream& out, const Span& span) {
  out.open('[').integer(span.file).integer(span.line).integer(span.begin).integer(span.end).close(']');
}

void write_cells(JsonStream& out, const std::vector<Cell>& cells) {
  const auto in_first_store = [&](const Cell& cell) { return cell.store == cells[0].store; };
  if (std::all_of(cells.begin(), cells.end(), in_first_store)) {
    out.key("store").integer(cells.empty() ? 0 : cells[0].store);
  } else {
    write_sequence(out.key("store"), cells.size(), [&](std::size_t k) { return cells[k].store; });
  }
  write_sequence(out.key("offsets"), cells.size(), [&](std::size_t k) { return cells[k].offset; });
}

void write_race(JsonStream& out, const Race& race) {
  write_party(out.open('{').key("earlier"), race.earlier);
  write_party(out.key("later"), race.later);
  write_span(out.key("spawn"), race.spawn);
  out.close('}');
}

void write_contents(JsonStream& out, const Data& data, bool with_values) {
  out.key("bounds").open('[');
  for (const Bounds& bounds : data.bounds)
    out.open('[').value(bounds.first).integer(bounds.length).close(']');
  out.close(']');
  if (!with_values) return;
  out.key("values").open('[');
  for (std::size_t cell = 0, size = data.size(); cell < size; ++cell) out.value(data.at(cell));
  out.close(']');
}

void write_store(JsonStream& out, const Store& store, bool with_values) {
  out.open('{').key("id").integer(store.id).key("name").text(store.name);
  const Data& data = store.contents;
  const bool is_given = !data.words.empty() || !data.garbage.empty() || data.size() == 0;
  if (!store.is_variable) write_contents(out, data, with_values && is_given);
  out.close('}');
}

void write_batch(JsonStream& out, const Batch& batch) {
  write_span(out.open('{').key("at"), batch.statement);
  out.key("line").integer(batch.caller_line);
  if (!batch.phase.empty()) out.key("phase").texts(batch.phase);
  write_sequence(out.key("processors"), batch.processors);
  write_labels(out.key("labels"), batch.labels);
  out.key("accesses").open('[');
  for (const Access& access : batch.accesses) write_access(out, access);
  out.close(']').close('}');
}

}  // namespace pram::trace
