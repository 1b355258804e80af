#include "simulator/inputs/generate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "simulator/inputs/generate_kinds.hpp"
#include "simulator/language/syntax/suggest.hpp"
#include "simulator/text/refusal.hpp"

namespace pram {
namespace {

// `#: generate INPUT KIND ARGUMENTS`
struct Recipe {
  std::string input, kind, arguments;
  Span span;
};

std::string choices(const std::string& written, const std::vector<std::string>& known) {
  if (const auto closest = closest_name(written, known)) return fmt::format("did you mean `{}`?", *closest);
  return fmt::format("the choices are {}", fmt::join(known, ", "));
}

Recipe read_recipe(const Note& note) {
  Recipe recipe{.span = note.span};
  std::istringstream words(note.text);
  std::getline(words >> recipe.input >> recipe.kind >> std::ws, recipe.arguments);
  return recipe;
}

std::vector<Recipe> read_recipes(const Header& header) {
  std::vector<std::string> inputs;
  inputs.reserve(header.inputs.size());
  for (const Header::Name& input : header.inputs) inputs.push_back(input.name);
  std::vector<Recipe> recipes;
  for (const Note& note : header.notes) {
    if (note.key != "generate") continue;
    Recipe recipe = read_recipe(note);
    if (std::find(inputs.begin(), inputs.end(), recipe.input) == inputs.end()) {
      refuse("bad-note", recipe.span, fmt::format("there is no input `{}` to generate", recipe.input),
             choices(recipe.input, inputs));
    }
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

// With no note, the first array holds operands of ⊕, which may be tuples.
Recipe recipe_for(const InputShape& input, const std::vector<Recipe>& recipes, const InputShapes& shapes,
                  int width, std::int64_t largest) {
  for (const Recipe& recipe : recipes) {
    if (recipe.input == input.name) return recipe;
  }
  const auto first_array = std::find_if(shapes.inputs.begin(), shapes.inputs.end(),
                                        [](const InputShape& other) { return !other.bounds.empty(); });
  const bool holds_operands = first_array == shapes.inputs.end() || first_array->name == input.name;
  if (holds_operands && width > 1) return {input.name, "operands"};
  return {input.name, "range", fmt::format("0 {}", largest)};
}

const GenerateKind& find_kind(const Recipe& recipe) {
  std::vector<std::string> names;
  for (const GenerateKind& kind : generate_kinds()) {
    if (kind.name == recipe.kind) return kind;
    names.emplace_back(kind.name);
  }
  refuse("bad-note", recipe.span,
         fmt::format("`{}` is not a kind of input that can be generated", recipe.kind),
         choices(recipe.kind, names));
}

std::int64_t argument_value(const std::string& word, const Recipe& recipe,
                            const std::vector<Output>& parameters) {
  std::int64_t number = 0;
  const char* const end = word.data() + word.size();
  const std::from_chars_result read = std::from_chars(word.data(), end, number);
  if (read.ec == std::errc() && read.ptr == end) return number;
  for (const Output& parameter : parameters) {
    if (parameter.name == word && parameter.data.type.scalar == Scalar::integer)
      return parameter.data.words[0];
  }
  refuse("bad-note", recipe.span,
         fmt::format("`{}` is neither an integer nor a parameter or size that holds one", word));
}

std::vector<std::int64_t> read_numbers(const Recipe& recipe, const GenerateKind& kind,
                                       const std::vector<Output>& parameters) {
  if (kind.takes_letters) return {};
  std::vector<std::int64_t> numbers;
  std::istringstream words(recipe.arguments);
  for (std::string word; words >> word;) numbers.push_back(argument_value(word, recipe, parameters));
  if (numbers.size() < kind.fewest_numbers || numbers.size() > kind.most_numbers) {
    refuse("bad-note", recipe.span, fmt::format("`{}` has the wrong number of arguments", kind.name),
           fmt::format("write `#: generate {} {}{}{}`", recipe.input, kind.name,
                       kind.usage.empty() ? "" : " ", kind.usage));
  }
  return numbers;
}

// FNV-1a, since std::hash differs between platforms.
std::uint64_t seed_for(const std::string& name, std::uint64_t seed) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash + seed;
}

// A real, so that no product of lengths can overflow.
double cell_count(const InputShape& input) {
  double cells = 1;
  for (const Bounds& bounds : input.bounds) cells *= static_cast<double>(bounds.length);
  return cells;
}

struct Job {
  const InputShape* input;
  Recipe recipe;
  int width;
};

void check_room(const std::vector<Job>& jobs, const Limits& limits) {
  double words = 0;
  for (const Job& job : jobs) words += cell_count(*job.input) * job.width;
  const auto room = std::min<std::uint64_t>(limits.cells, std::vector<Word>().max_size());
  if (words <= static_cast<double>(room)) return;
  refuse("limit", {},
         fmt::format("the inputs would take {:.0f} cells, and the limit is {}; --max-cells raises it", words,
                     room),
         "try a smaller -n");
}

Data generate(const Job& job, const std::vector<Output>& parameters, const Options& options) {
  const std::uint64_t seed = options.seed;
  const GenerateKind& kind = find_kind(job.recipe);
  const std::vector<Bounds>& bounds = job.input->bounds;
  const Bounds row = bounds.empty() ? Bounds{0, 1} : bounds.back();
  const GenerateRequest request{.cells = static_cast<std::size_t>(cell_count(*job.input)),
                                .row_length = static_cast<std::size_t>(row.length),
                                .first_index = row.first,
                                .operand_width = job.width,
                                .op = options.op,
                                .numbers = read_numbers(job.recipe, kind, parameters),
                                .letters = job.recipe.arguments,
                                .run_seed = seed,
                                .seed = seed_for(job.input->name, seed)};
  try {
    Data data = kind.make(request);
    data.bounds = bounds;
    return data;
  } catch (const std::invalid_argument& fault) {
    refuse("bad-note", job.recipe.span,
           fmt::format("`{}` cannot be generated: {}", job.input->name, fault.what()));
  }
}

std::map<std::string, Data> generate_missing(const Program& program, const Options& options,
                                             const InputShapes& shapes, Unnoted unnoted) {
  const std::int64_t largest =
      std::max<std::int64_t>(9, unnoted == Unnoted::keys ? options.size.value_or(0) - 1 : 0);
  const std::vector<Recipe> recipes = read_recipes(program.header());
  const int width = program.header().uses_operator ? operand_width(program, options) : 1;
  std::vector<Job> jobs;
  for (const InputShape& input : shapes.inputs) {
    if (options.values.count(input.name) > 0) continue;
    const Recipe recipe = recipe_for(input, recipes, shapes, width, largest);
    jobs.push_back({&input, recipe, recipe.kind == "operands" ? width : 1});
  }
  check_room(jobs, options.limits);
  std::map<std::string, Data> values;
  for (const Job& job : jobs) values[job.input->name] = generate(job, shapes.result.parameters, options);
  return values;
}

}  // namespace

std::vector<std::string> unnoted_inputs(const Program& program, const Options& options) {
  const Header& header = program.header();
  std::vector<std::string> names;
  for (const Header::Name& input : header.inputs) {
    const bool is_noted = std::any_of(header.notes.begin(), header.notes.end(), [&](const Note& note) {
      return note.key == "generate" && read_recipe(note).input == input.name;
    });
    if (!is_noted && options.values.count(input.name) == 0) names.push_back(input.name);
  }
  return names;
}

Result generate_inputs(const Program& program, Options& options, Unnoted unnoted) {
  InputShapes shapes = input_shapes(program, options);
  if (shapes.result.status != Status::ok) return std::move(shapes.result);
  try {
    options.values.merge(generate_missing(program, options, shapes, unnoted));
  } catch (const Refusal& refused) {
    shapes.result.status = status_of(refused);
    shapes.result.errors.push_back(refused.diagnostic);
  }
  return std::move(shapes.result);
}

}  // namespace pram
