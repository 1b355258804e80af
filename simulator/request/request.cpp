#include "simulator/request/request.hpp"

#include <fmt/format.h>

#include "simulator/analysis/associativity.hpp"
#include "simulator/inputs/generate.hpp"
#include "simulator/request/example.hpp"

namespace pram::request {
namespace {

Expected expect(const Program& program, const Options& options, const std::string& name) {
  try {
    return expected_for(program, options, name);
  } catch (const std::invalid_argument& fault) {
    refuse("input", {}, fmt::format("--set: {}", fault.what()),
           name == "n" || name == "P" ? fmt::format("write -{} and its value", name) : "");
  }
}

bool resembles_file_name(const std::string& text) {
  return text.ends_with(".txt") || text.ends_with(".csv") || text.ends_with(".json") ||
         text.ends_with(".npy");
}

Data read_setting(const std::string& name, const std::string& text, const Expected& expected,
                  const FileReader& read_file) {
  if (names_file(text) && read_file) return read_file(name, text.substr(1), expected);
  if (names_file(text)) refuse("input", {}, fmt::format("--set {}: files cannot be read here", name));
  try {
    return read_typed(text.starts_with("@@") ? text.substr(1) : text, expected);
  } catch (const std::invalid_argument& fault) {
    const bool means_file = read_file && resembles_file_name(text);
    refuse("input", {}, fmt::format("--set {}: {}", name, fault.what()),
           means_file ? fmt::format("to read a file, write --set {}=@{}", name, text) : "");
  }
}

// Inputs are invented only when the user asks for that, so that a forgotten --set cannot pass for a result.
void require_inputs(const Program& program, const Options& options) {
  for (const Header::Name& input : program.header().inputs) {
    if (options.values.count(input.name) > 0) continue;
    const char* sample = input.rank == 0 ? "5" : input.rank == 1 ? "3,1,7" : "[[1,2],[3,4]]";
    refuse("input", {}, fmt::format("the input `{}` has no value", input.name),
           fmt::format("give --set {0}={1} or --set {0}=@FILE, or generate it with {2}", input.name, sample,
                       options.values.empty() && input.rank > 0 ? "-n 8" : "--seed 1"));
  }
}

void require_lawful_operator(const Program& program, const Options& options, const Loader& loader) {
  std::optional<Diagnostic> fault = check_operator(program, options, loader);
  if (!fault) return;
  fault->notes.emplace_back("--unchecked-op runs it all the same");
  throw FailedRun{{.status = Status::invalid, .errors = {*fault}}, program.sources()};
}

}  // namespace

bool names_file(const std::string& text) { return text.starts_with('@') && !text.starts_with("@@"); }

Options read_options(const Program& program, const Request& request, const FileReader& read_file) {
  Options options = request.options;
  options.op = request.op.value_or(options.op);
  options.seed = request.seed.value_or(options.seed);
  for (const auto& [name, text] : request.settings) {
    Data data = read_setting(name, text, expect(program, options, name), read_file);
    options.values[name] = std::move(data);
  }
  return options;
}

Options prepare_run(const Program& program, Request request, const Loader& loader,
                    const FileReader& read_file) {
  complete_from_example(program, request);
  Options options = read_options(program, request, read_file);
  if (!options.size && !request.seed) require_inputs(program, options);
  if (Result result = generate_inputs(program, options); result.status != Status::ok) {
    throw FailedRun{std::move(result), program.sources()};
  }
  if (!request.unchecked_op) require_lawful_operator(program, options, loader);
  return options;
}

}  // namespace pram::request
