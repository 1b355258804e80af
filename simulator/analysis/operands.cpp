#include "simulator/analysis/operands.hpp"

#include <algorithm>
#include <map>

namespace pram {
namespace {

using Samples = std::vector<std::vector<Value>>;

constexpr std::int64_t kShortInput = 1024, kWidestStep = 1 << 14, kStepsOfALine = 40;
constexpr std::size_t kValuesOfARead = 12, kEnoughValues = 240;

struct Enough {};

class OperandWatcher : public Observer {
 public:
  explicit OperandWatcher(const Header& header)
      : samples(header.operators.size()), operators_(header.operators) {}

  // Detail is dear. Which line a step takes is known only afterwards, but a scan stays on one for many steps.
  bool wants_detail(std::int64_t /*step*/) override {
    const bool is_wanted =
        std::any_of(operators_.begin(), operators_.end(), [&](const Header::Operator& each) {
          return each.handed.line == line_ ||
                 std::any_of(each.operands.begin(), each.operands.end(),
                             [&](const auto& operand) { return is_from(operand, line_); });
        });
    return is_wanted && ++detailed_steps_[line_] <= kStepsOfALine;
  }
  std::int64_t most_processors() const override { return kWidestStep; }
  std::int64_t most_cells() const override { return 0; }
  void on_start(const std::vector<Store>& /*stores*/) override {}

  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    line_ = summary.line;
    if (!detail) return;
    for (const Batch& batch : detail->batches) {
      for (const Access& access : batch.accesses) take(access, batch.caller_line);
    }
    const auto is_full = [](const std::vector<Value>& values) { return values.size() >= kEnoughValues; };
    if (std::all_of(samples.begin(), samples.end(), is_full)) throw Enough{};
  }

  Samples samples;

 private:
  static bool is_from(const Header::Operator::Operand& operand, int line) {
    return operand.line == 0 || operand.line == line;
  }

  void take(const Access& access, int line) {
    const auto is_read = [&](const Header::Operator::Operand& operand) {
      const Span& span = operand.span;
      return !access.is_write && is_from(operand, line) && span.file == access.span.file &&
             span.begin == access.span.begin && span.end == access.span.end;
    };
    const std::vector<Value>& values = access.values;
    for (std::size_t k = 0; k < operators_.size(); ++k) {
      if (std::none_of(operators_[k].operands.begin(), operators_[k].operands.end(), is_read)) continue;
      for (std::size_t at = 0; at < values.size(); at += values.size() / kValuesOfARead + 1) {
        if (!values[at].get_if<Garbage>()) samples[k].push_back(values[at]);
      }
    }
  }

  const std::vector<Header::Operator>& operators_;
  std::map<int, std::int64_t> detailed_steps_;  // by line
  int line_ = 0;
};

Samples watch(const Program& program, Options options) {
  options.cost_model = CostModel::pram;
  options.keep_outputs = false;
  options.progress = nullptr;
  // The run itself reports a loop that never ends.
  options.limits.loop_turns = std::min<std::int64_t>(options.limits.loop_turns, 2'000'000);
  OperandWatcher watcher(program.header());
  try {
    run(program, options, &watcher);
  } catch (const Enough&) {
    // The rest of the run would only repeat what is known.
  }
  return std::move(watcher.samples);
}

// The first cells of each long row. Nothing if there is none.
std::optional<Options> shortened(const Options& options) {
  const auto is_long = [](const Data& data) {
    return data.bounds.size() == 1 && data.bounds[0].length > kShortInput;
  };
  bool is_shorter = options.size > kShortInput;
  for (const auto& value : options.values) is_shorter = is_shorter || is_long(value.second);
  if (!is_shorter) return std::nullopt;
  Options brief{.size = options.size ? std::optional(std::min(*options.size, kShortInput)) : std::nullopt,
                .processors = options.processors,
                .model = options.model,
                .garbage = options.garbage,
                .op = options.op,
                .identity = options.identity,
                .seed = options.seed};
  for (const auto& value : options.values) {
    std::vector<Value> cells;
    for (std::size_t k = 0; is_long(value.second) && k < kShortInput; ++k)
      cells.push_back(value.second.at(k));
    brief.values[value.first] = cells.empty() ? value.second : Data::array(cells);
  }
  return brief;
}

}  // namespace

// A short run costs next to nothing, but not every input can be cut: links may lead into the part that is
// gone.
Samples sample_operands(const Program& program, const Options& options) {
  if (const std::optional<Options> brief = shortened(options)) {
    Samples samples = watch(program, *brief);
    if (std::any_of(samples.begin(), samples.end(), [](const auto& values) { return !values.empty(); }))
      return samples;
  }
  return watch(program, options);
}

}  // namespace pram
