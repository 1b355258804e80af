#include "simulator/analysis/specification.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pram {
namespace {

using Kind = Specification::Kind;

// A cell of the output, which must hold a0..a(count - 1).
struct Demand {
  std::size_t cell = 0;
  std::int64_t count = 0;
};

Symbol prefix(std::int64_t count) { return count == 0 ? Symbol{} : Symbol{{{0, count - 1}}}; }

bool is_prefix(const Value& value, std::int64_t count) {
  const auto* symbol = value.get_if<Symbol>();
  if (!symbol || symbol->truncated || symbol->pieces.size() != (count == 0 ? 0 : 1)) return false;
  return std::all_of(symbol->pieces.begin(), symbol->pieces.end(), [&](const Symbol::Piece& piece) {
    return !piece.is_number && piece.first == 0 && piece.last == count - 1;
  });
}

bool holds_number(const Value& value) {
  const auto* symbol = value.get_if<Symbol>();
  if (!symbol) return value.get_if<std::int64_t>() || value.get_if<double>();
  return std::any_of(symbol->pieces.begin(), symbol->pieces.end(),
                     [](const Symbol::Piece& piece) { return piece.is_number; });
}

std::optional<Symbol::BadJoin> bad_join(const Value& value) {
  const auto* symbol = value.get_if<Symbol>();
  return symbol ? symbol->bad_join : std::nullopt;
}

std::vector<Demand> demands(const Specification& specification, std::size_t cells, std::int64_t size) {
  if (specification.kind == Kind::reduce)
    return {{specification.cell == Specification::Cell::last ? cells - 1 : 0, size}};
  std::vector<Demand> all(cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    all[cell] = {cell, static_cast<std::int64_t>(cell) + (specification.kind == Kind::scan ? 1 : 0)};
  }
  return all;
}

std::optional<Diagnostic> shape_fault(const Specification& specification, const Output& output,
                                      std::int64_t size) {
  const auto cells = static_cast<std::int64_t>(output.data.size());
  const std::size_t rank = output.data.bounds.size();
  Diagnostic fault{.code = "wrong-result"};
  if (specification.kind == Kind::reduce) {
    if (cells == 1 || (cells > 1 && specification.cell != Specification::Cell::only)) return std::nullopt;
    fault.message = fmt::format("`{}` has {} cells, and a reduction gives one value", output.name, cells);
    fault.help = "if the total is left in one of them, say which: --cell first or --cell last";
    return fault;
  }
  if (rank == 1 && cells == size) return std::nullopt;
  const std::string shape = rank == 1 ? fmt::format("has {} cells", cells) : "is not a row of cells";
  fault.message = fmt::format("`{}` {}, and a {} gives one for each operand", output.name, shape,
                              to_string(specification.kind));
  return fault;
}

// The line without its indentation.
Span whole_line(const std::string& text, int line) {
  std::size_t begin = 0;
  for (int k = 1; k < line && begin < text.size(); ++k)
    begin = std::min(text.find('\n', begin), text.size() - 1) + 1;
  const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
  begin = std::min(text.find_first_not_of(" \t", begin), end);
  return {0, line, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

constexpr auto kNumberHelp =
    "a number is right for one operator at most: start from `identity`, or from an operand. A cell that was "
    "never written holds the number 0";

struct Explanation {
  std::string what, help;
};

Explanation explain(const Symbol::BadJoin& join) {
  const Symbol::Piece &left = join.left, &right = join.right;
  if (left.is_number || right.is_number) return {"one of which is a number, and not an operand", kNumberHelp};
  if (right.last < left.first) {
    return {"in the wrong order",
            "put the earlier piece on the left of ⊕: addition hides the mistake, but not every operator "
            "commutes"};
  }
  if (left.last + 1 < right.first) {
    return {fmt::format("which leaves out {}", to_string(Symbol::Piece{left.last + 1, right.first - 1}))};
  }
  const Symbol::Piece both{std::max(left.first, right.first), std::min(left.last, right.last)};
  return {fmt::format("which counts {} twice", to_string(both))};
}

Mismatch describe(const Output& output, const Demand& demand, const Source& source) {
  const Value value = output.data.at(demand.cell);
  WrongCell cell{output.name, to_string(value), to_string(Value(prefix(demand.count))), bad_join(value)};
  if (output.data.bounds.size() == 1) {
    cell.name += fmt::format("[{}]", output.data.bounds[0].first + static_cast<std::int64_t>(demand.cell));
  }
  Diagnostic fault{
      .code = "wrong-result",
      .message = fmt::format("`{}` ends as {}, and should be {}", cell.name, cell.holds, cell.wanted)};
  if (cell.bad_join) {
    const Symbol::BadJoin& join = *cell.bad_join;
    const Explanation why = explain(join);
    fault.labels = {
        {whole_line(source.text, join.line),
         fmt::format("joins {} ⊕ {}, {}", to_string(join.left), to_string(join.right), why.what)}};
    fault.moment = fmt::format("step {}", join.step);
    fault.help = why.help;
  } else if (holds_number(value)) {
    fault.help = kNumberHelp;
  } else {
    fault.notes = {value.get_if<Garbage>()
                       ? "the cell was never written"
                       : "no ⊕ behind it joined the wrong pieces, so a step is missing, or one too many"};
  }
  return {fault, cell};
}

}  // namespace

std::vector<std::string> specification_names() { return {"scan", "prescan", "reduce"}; }

std::string to_string(Specification::Kind kind) {
  return specification_names()[static_cast<std::size_t>(kind)];
}

std::string to_string(const Symbol::Piece& piece) { return to_string(Value(Symbol{{piece}})); }

std::vector<const Output*> candidate_outputs(const Specification& specification, const Result& result) {
  const bool wants_array =
      specification.kind != Kind::reduce || specification.cell != Specification::Cell::only;
  std::vector<const Output*> named, shaped;
  for (const Output& output : result.outputs) {
    if (!specification.output.empty() && output.name != specification.output) continue;
    named.push_back(&output);
    if (output.data.bounds.empty() != wants_array) shaped.push_back(&output);
  }
  return shaped.empty() ? named : shaped;
}

std::optional<Mismatch> judge(const Specification& specification, const Output& output, std::int64_t size,
                              const Source& source) {
  if (auto fault = shape_fault(specification, output, size)) return Mismatch{std::move(*fault)};
  std::optional<Demand> first_wrong;
  std::int64_t first_step = 0;
  for (const Demand& demand : demands(specification, output.data.size(), size)) {
    const Value value = output.data.at(demand.cell);
    if (is_prefix(value, demand.count)) continue;
    const std::int64_t step = bad_join(value).value_or(Symbol::BadJoin{.step = INT64_MAX}).step;
    if (first_wrong && step >= first_step) continue;
    first_wrong = demand;
    first_step = step;
  }
  if (!first_wrong) return std::nullopt;
  return describe(output, *first_wrong, source);
}

}  // namespace pram
