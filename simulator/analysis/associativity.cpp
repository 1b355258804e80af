// An operator need only be associative on the values that the run can meet: flags of 0 and 1, say. So the
// operands tried are the input's own cells, and what the operator makes of them.
#include "simulator/analysis/associativity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>

#include "simulator/analysis/operands.hpp"
#include "simulator/analysis/operator_bench.hpp"

namespace pram {
namespace {

using Operand = OperatorBench::Operand;
using Operands = OperatorBench::Operands;

constexpr std::size_t kCellsTried = 48, kTriplesARound = 400;
constexpr int kRounds = 4;

// Distinct operands, the simplest first.
class Pool {
 public:
  void add(const Operand& operand) {
    if (operand && seen_.insert(to_string(*operand)).second) operands_.push_back(operand);
  }
  const Operands& operands() const { return operands_; }

 private:
  std::set<std::string> seen_;
  Operands operands_;
};

// The first cells, others from all over the array, and the least and greatest: 0 is an identity for max only
// until one cell is negative.
void add_cells(Pool& pool, const Data& data) {
  const std::size_t half = kCellsTried / 2, stride = data.size() / half + 1;
  for (std::size_t cell = 0; cell < std::min(half, data.size()); ++cell) pool.add(data.at(cell));
  for (std::size_t cell = 0; cell < data.size(); cell += stride) pool.add(data.at(cell));
  if (data.type.is_tuple() || data.words.empty()) return;
  const auto is_less = [&](Word a, Word b) {
    // The bits of two negative reals are in the opposite order.
    return data.type.scalar == Scalar::real && a < 0 && b < 0 ? b < a : a < b;
  };
  const auto ends = std::minmax_element(data.words.begin(), data.words.end(), is_less);
  pool.add(data.at(ends.first - data.words.begin()));
  pool.add(data.at(ends.second - data.words.begin()));
}

// For a program that builds its operands itself. A field of 0 or 1 suits a flag as well as a number.
void add_bits(Pool& pool, int width) {
  for (unsigned bits = 0; bits < 1U << std::min(width, 5); ++bits) {
    std::vector<Value> fields;
    fields.reserve(width);
    for (int field = 0; field < width; ++field) fields.emplace_back(std::int64_t{(bits >> field % 5) & 1});
    pool.add(width == 1 ? fields.front() : Value(fields));
  }
}

Pool first_operands(const Program& program, const Options& options) {
  const int width = operand_width(program, options);
  Pool pool;
  for (const Header::Name& input : program.header().inputs) {
    const auto found = options.values.find(input.name);
    if (input.rank == 0 || found == options.values.end()) continue;
    if (static_cast<int>(found->second.type.width()) != width) continue;
    add_cells(pool, found->second);
    return pool;
  }
  add_bits(pool, width);
  return pool;
}

double magnitude(const Value& value) {
  double largest = 0;
  if (const auto* fields = value.get_if<std::vector<Value>>()) {
    for (const Value& field : *fields) largest = std::max(largest, magnitude(field));
  }
  if (const auto* integer = value.get_if<std::int64_t>()) largest = std::abs(static_cast<double>(*integer));
  if (const auto* real = value.get_if<double>(); real && std::isfinite(*real)) largest = std::abs(*real);
  return largest;
}

double as_real(const Value& value) {
  const auto* real = value.get_if<double>();
  return real ? *real : static_cast<double>(std::get<std::int64_t>(value));
}

// Reals may differ by their rounding, which follows `scale`, the size of the operands.
bool agree(const Value& a, const Value& b, double scale) {
  const auto *a_fields = a.get_if<std::vector<Value>>(), *b_fields = b.get_if<std::vector<Value>>();
  if (a_fields || b_fields) {
    return a_fields && b_fields &&
           std::equal(a_fields->begin(), a_fields->end(), b_fields->begin(), b_fields->end(),
                      [&](const Value& x, const Value& y) { return agree(x, y, scale); });
  }
  if (!a.get_if<double>() && !b.get_if<double>()) return to_string(a) == to_string(b);
  const double tolerance = 1e-9 * std::max({scale, magnitude(a), magnitude(b)});
  return as_real(a) == as_real(b) || std::abs(as_real(a) - as_real(b)) <= tolerance;
}

bool differ(const Operand& a, const Operand& b, std::initializer_list<Operand> operands) {
  double scale = 0;
  for (const Operand& operand : operands) scale = std::max(scale, operand ? magnitude(*operand) : 0);
  return a && b && !agree(*a, *b, scale);
}

std::string text(const Operand& operand) { return operand ? to_string(*operand) : "?"; }

struct Triples {
  Operands a, b, c;
};

// Neighbours first, since they make the most natural example, and then any three.
Triples choose_triples(const Operands& pool, std::mt19937& random) {
  Triples triples;
  const std::size_t size = pool.size(), count = std::min(kTriplesARound, 4 * size * size * size);
  for (std::size_t k = 0; k < count; ++k) {
    const auto pick = [&](std::size_t place) {
      return pool[(k < kCellsTried ? k + place : random()) % size];
    };
    triples.a.push_back(pick(0));
    triples.b.push_back(pick(1));
    triples.c.push_back(pick(2));
  }
  return triples;
}

std::string grouping_fault(const std::string& name, const std::array<std::string, 5>& values) {
  const char* form =
      name == "op"
          ? "the operator is not associative: ({1} ⊕ {2}) ⊕ {3} is {4}, but {1} ⊕ ({2} ⊕ {3}) is {5}"
          : "`{0}` is not associative: {0}({0}({1}, {2}), {3}) is {4}, but {0}({1}, {0}({2}, {3})) is {5}";
  return fmt::format(fmt::runtime(form), name, values[0], values[1], values[2], values[3], values[4]);
}

// Adds the results to the pool, for the next round.
std::optional<Diagnostic> test_grouping(const OperatorBench& bench, const std::string& name, Pool& pool,
                                        std::mt19937& random) {
  const auto [a, b, c] = choose_triples(pool.operands(), random);
  const Operands ab = bench.combine(a, b), bc = bench.combine(b, c);
  const Operands left = bench.combine(ab, c), right = bench.combine(a, bc);
  for (std::size_t k = 0; k < a.size(); ++k) {
    pool.add(left[k]);
    if (!differ(left[k], right[k], {a[k], b[k], c[k], ab[k], bc[k]})) continue;
    return Diagnostic{
        .code = "not-associative",
        .message = grouping_fault(name, {text(a[k]), text(b[k]), text(c[k]), text(left[k]), text(right[k])}),
        .notes = {"a parallel scan or sum groups its operands differently from a serial loop, so the two "
                  "would disagree"},
        .help = "carry enough in a tuple to make it associative, as (sum, count) does for a mean"};
  }
  return std::nullopt;
}

std::optional<Diagnostic> test_identity(const OperatorBench& bench, Operands operands) {
  operands.push_back(bench.identity());  // which is an operand too, and the only one if the input is empty
  const Operands identity(operands.size(), operands.back());
  for (const bool is_left : {true, false}) {
    const Operands &left = is_left ? identity : operands, &right = is_left ? operands : identity;
    const Operands results = bench.combine(left, right);
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (!differ(results[k], operands[k], {})) continue;
      return Diagnostic{.code = "not-identity",
                        .message = fmt::format("{} is not the operator's identity: {} ⊕ {} is {}, and not {}",
                                               text(identity[k]), text(left[k]), text(right[k]),
                                               text(results[k]), text(operands[k])),
                        .help = "an identity changes no operand, on either side; `scan` works without one"};
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> test_rounds(const OperatorBench& bench, const std::string& name, Pool& pool) {
  std::mt19937 random(1);
  std::optional<Diagnostic> fault;
  for (int round = 0; round < kRounds && !fault; ++round) fault = test_grouping(bench, name, pool, random);
  return fault;
}

std::optional<Diagnostic> check_run_operator(const Program& program, const Options& options,
                                             const Loader& loader) {
  const std::vector<std::string> built_in = operator_names();
  const bool is_built_in = std::find(built_in.begin(), built_in.end(), options.op) != built_in.end();
  if (!program.header().uses_operator || (is_built_in && options.identity.empty())) return std::nullopt;
  const OperatorBench bench(program, options, loader, "op");
  Pool pool = first_operands(program, options);
  std::optional<Diagnostic> fault = is_built_in ? std::nullopt : test_rounds(bench, "op", pool);
  if (!fault && !options.identity.empty()) fault = test_identity(bench, pool.operands());
  const std::optional<Span> definition = is_built_in ? std::nullopt : bench.definition();
  if (fault && definition) fault->labels.push_back({*definition, "--op makes this ⊕"});
  return fault;
}

std::optional<Diagnostic> check_handed_fns(const Program& program, const Options& options,
                                           const Loader& loader) {
  const std::vector<Header::Operator>& operators = program.header().operators;
  if (operators.empty()) return std::nullopt;
  const std::vector<std::vector<Value>> samples = sample_operands(program, options);
  for (std::size_t k = 0; k < operators.size(); ++k) {
    if (samples[k].empty()) continue;
    Pool pool;
    for (const Value& value : samples[k]) pool.add(value);
    const OperatorBench bench(program, options, loader, operators[k].name);
    std::optional<Diagnostic> fault = test_rounds(bench, operators[k].name, pool);
    if (!fault) continue;
    if (const std::optional<Span> definition = bench.definition()) fault->labels.push_back({*definition, ""});
    fault->labels.push_back({operators[k].handed, "this call needs it to be associative"});
    return fault;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> check_operator(const Program& program, const Options& options,
                                         const Loader& loader) {
  if (!program.errors().empty() || options.op == "symbolic") return std::nullopt;
  const std::optional<Diagnostic> fault = check_run_operator(program, options, loader);
  return fault ? fault : check_handed_fns(program, options, loader);
}

}  // namespace pram
