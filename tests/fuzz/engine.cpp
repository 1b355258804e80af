// Any program ends with a status; the fast paths change no result; and the trace of the run is one that we
// read.
#include <nlohmann/json.hpp>
#include <sstream>

#include "programs/library.hpp"
#include "simulator/inputs/generate.hpp"
#include "simulator/report/result_json.hpp"
#include "simulator/trace/reader.hpp"
#include "simulator/trace/recorder.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pram::fuzz {
namespace {

Options options_from(std::string_view& bytes) {
  constexpr int kSizes[] = {0, 1, 4, 5, 8, 16, 33};
  const std::vector<std::string> operators = operator_names();
  Options options;
  options.limits = {
      .cells = 5000, .processors = 500, .work = 3000, .loop_turns = 500, .call_depth = 40, .live_calls = 100};
  options.size = kSizes[choose(bytes, std::size(kSizes))];
  if (const unsigned model = choose(bytes, 10); model < 8) options.model = static_cast<Model>(model);
  if (const unsigned op = choose(bytes, 32); op < operators.size()) options.op = operators[op];
  if (choose(bytes, 8) == 1) options.garbage = true;
  if (choose(bytes, 4) == 1) options.adversary = {Adversary::Kind::rate, 0.1};
  if (choose(bytes, 8) == 1) options.cost_model = static_cast<CostModel>(choose(bytes, 3));
  options.keep_going = choose(bytes, 2) == 1;
  options.by_line = true;
  return options;
}

std::string report(Result result, const Program& program) {
  if (result.status == Status::limit) return {};  // the memory in use depends on the path
  result.seconds = 0;
  std::ostringstream text;
  write_result(text, result, program.sources());
  return text.str();
}

Result run_and_check_trace(const Program& program, const Options& options) {
  std::string text;
  const auto recorder = trace::make_recorder(program, options, {.window = {1, 4}},
                                             [&](std::string_view piece) { text += piece; });
  Result result = run(program, options, recorder.get());
  recorder->finish(result);
  if (result.status != Status::invalid) trace::check_trace(text);
  return result;
}

}  // namespace

void try_input(std::string_view bytes) {
  Options options = options_from(bytes);
  const Program program({"fuzz.pram", std::string(bytes)}, library_loader());
  if (!program.errors().empty() || generate_inputs(program, options).status != Status::ok) return;
  const std::string fast = report(run(program, options), program);
  options.fast_paths = false;
  options.tile = 3;
  const std::string plain = report(run_and_check_trace(program, options), program);
  if (fast.empty() || plain.empty()) return;
  if (fast != plain) std::fprintf(stderr, "%s%s", fast.c_str(), plain.c_str());
  require(fast == plain, "the fast paths change no result");
}

}  // namespace pram::fuzz
