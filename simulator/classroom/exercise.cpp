// Reads an exercise's folder. Every key is checked, since a misspelt one would silently change the marks.
#include "simulator/classroom/exercise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "programs/library.hpp"
#include "simulator/classroom/bounds.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/inputs/option_text.hpp"
#include "simulator/language/syntax/suggest.hpp"

namespace pram::classroom {
namespace {

using Names = std::vector<std::string>;

[[noreturn]] void fail(const toml::node& node, const std::string& message) {
  throw ExerciseError(fmt::format("exercise.toml:{}: {}", node.source().begin.line, message));
}

void require_known(const toml::node& node, const std::string& what, const std::string& word,
                   const Names& known) {
  if (std::find(known.begin(), known.end(), word) != known.end()) return;
  const auto close = closest_name(word, known);
  fail(node, fmt::format("there is no {} `{}`; {}", what, printable(word),
                         close ? fmt::format("did you mean `{}`?", *close)
                               : fmt::format("the choices are {}", fmt::join(known, ", "))));
}

std::string text_of(const toml::node& node, std::string_view key) {
  if (!node.is_string()) fail(node, fmt::format("`{}` takes text in quotes", key));
  return node.as_string()->get();
}

// A table that may hold only the given keys. Each reader leaves its target alone if the key is missing.
class Table {
 public:
  Table(const toml::node& node, const std::string& what, const Names& keys) : table_(node.as_table()) {
    if (!table_)
      fail(node, fmt::format("expected a table of {}s, with the keys {}", what, fmt::join(keys, ", ")));
    for (const auto& entry : *table_) require_known(entry.second, what, std::string(entry.first.str()), keys);
  }

  const toml::node* find(std::string_view key) const { return table_->get(key); }
  const toml::node& place_of(std::string_view key) const { return find(key) ? *find(key) : *table_; }

  void read(std::string_view key, std::string& target) const {
    if (const toml::node* node = find(key)) target = text_of(*node, key);
  }

  void read(std::string_view key, bool& target) const {
    const toml::node* node = find(key);
    if (node && !node->is_boolean()) fail(*node, fmt::format("`{}` is true or false, with no quotes", key));
    if (node) target = node->as_boolean()->get();
  }

  template <class Number>
  void read(std::string_view key, Number& target, std::int64_t least, std::int64_t most) const {
    const toml::node* node = find(key);
    if (!node) return;
    const double value = node->is_number() ? node->value_or(0.0) : NAN;
    const bool fits = std::is_floating_point_v<Number> || value == std::floor(value);
    if (!(fits && value >= static_cast<double>(least) && value <= static_cast<double>(most))) {
      fail(*node, fmt::format("`{}` takes a {}number from {} to {}", key,
                              std::is_floating_point_v<Number> ? "" : "whole ", least, most));
    }
    target = static_cast<Number>(value);
  }

  // The position of the key's word among `choices`; the first is the default.
  std::size_t choice(std::string_view key, const Names& choices) const {
    std::string word = choices.front();
    read(key, word);
    require_known(place_of(key), fmt::format("`{}` setting", key), word, choices);
    return static_cast<std::size_t>(std::find(choices.begin(), choices.end(), word) - choices.begin());
  }

  // A single item stands for a list of one.
  std::vector<const toml::node*> list(std::string_view key) const {
    const toml::node* node = find(key);
    if (!node) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node->as_array()) items.push_back(&item);
    return items;
  }

 private:
  const toml::table* table_;
};

// Mixed signs show an answer that takes 0 for the identity. Products are kept from overflowing.
Operator builtin_operator(std::string name) {
  if (name == "affine" || name == "matrix") name += "-mod";
  static const std::map<std::string, std::string> operands = {
      {"max", "random(-9, 9) - 3 + i div 2"},
      {"min", "random(-9, 9) + 3 - i div 2"},
      {"mul", "(2 * random(0, 1) - 1) * (if i < 8 then random(1, 3) else 1)"},
      {"and", "1023 xor (1 << random(0, 9))"},
      {"or", "1 << random(0, 9)"},
      {"affine-mod", "(random(2, 9), random(1, 9))"},
      {"matrix-mod", "(random(1, 9), random(1, 9), random(1, 9), random(1, 9))"}};
  const auto found = operands.find(name);
  return {name, "", found == operands.end() ? "" : found->second};
}

Operator read_own_operator(const toml::node& node) {
  const Table table(node, "operator key", {"fn", "identity", "operands"});
  if (!table.find("fn")) fail(node, "an operator of your own needs its `fn`");
  Operator own;
  table.read("fn", own.text);
  table.read("identity", own.identity);
  table.read("operands", own.operands);
  return own;
}

void add_operators(const toml::node& node, std::vector<Operator>& operators) {
  if (node.is_table()) return operators.push_back(read_own_operator(node));
  const std::string word = text_of(node, "operators");
  Names known = operator_names();
  known.emplace_back("any");
  require_known(node, "operator", word, known);
  // `first` and `last` are left out of "any", because a right answer may use the identity that they lack.
  const Names any = {"add", "symbolic", "max", "affine", "min", "mul", "xor", "and", "or", "matrix"};
  for (const std::string& name : word == "any" ? any : Names{word})
    operators.push_back(builtin_operator(name));
}

Value read_cell(const toml::node& node) {
  if (node.is_integer()) return node.as_integer()->get();
  if (!node.is_floating_point()) fail(node, "a value is a formula in quotes, a number, or a list of numbers");
  return node.as_floating_point()->get();
}

void add_cells(const toml::array& row, std::vector<Value>& cells) {
  for (const toml::node& cell : row) cells.push_back(read_cell(cell));
}

Data read_array(const toml::array& array) {
  std::vector<Value> cells;
  if (array.empty() || !array.front().is_array()) {
    add_cells(array, cells);
    return Data::array(cells);
  }
  const std::size_t length = array.front().as_array()->size();
  for (const toml::node& row : array) {
    if (!row.is_array() || row.as_array()->size() != length) fail(row, "these rows differ in length");
    add_cells(*row.as_array(), cells);
  }
  Data data = Data::array(cells);
  data.bounds = {{0, static_cast<std::int64_t>(array.size())}, {0, static_cast<std::int64_t>(length)}};
  return data;
}

void read_settings(const toml::node& node, Trial& trial) {
  if (!node.is_table()) fail(node, "`set` takes names, as in set.A = \"random(0, 9)\"");
  for (const auto& entry : *node.as_table()) {
    const std::string name(entry.first.str());
    if (const toml::array* array = entry.second.as_array()) {
      trial.values[name] = read_array(*array);
    } else {
      trial.formulas[name] =
          entry.second.is_string() ? text_of(entry.second, name) : to_string(read_cell(entry.second));
    }
  }
}

// "any" lifts the exercise's own bound.
std::string read_bound(const Table& table, std::string_view key, std::string bound, const std::string& size) {
  table.read(key, bound);
  if (bound == "any") return "";
  if (!bound.empty() && !parse_bound(bound, size)) {
    fail(table.place_of(key),
         fmt::format("the {0} `{1}` is not a growth class in {2}, such as \"{2} log {2}\"; a "
                     "bound in other terms needs its own `{0}` in every [[trial]]",
                     key, printable(bound), size));
  }
  return bound;
}

void read_bounds(const Table& table, const Exercise& exercise, Trial& trial) {
  if (!trial.values.empty()) return;
  trial.work = read_bound(table, "work", exercise.work, exercise.size);
  trial.span = read_bound(table, "span", exercise.span, exercise.size);
}

Trial read_trial(const toml::node& node, const Exercise& exercise) {
  const Table table(node, "[[trial]] key", {"name", "set", "present", "crashes", "work", "span"});
  Trial trial;
  table.read("name", trial.name);
  table.read("present", trial.present);
  trial.crashes = table.choice("crashes", {"none", "any"}) == 1;
  if (const toml::node* settings = table.find("set")) read_settings(*settings, trial);
  read_bounds(table, exercise, trial);
  return trial;
}

void read_trials(const Table& table, Exercise& exercise) {
  std::vector<Trial>& trials = exercise.trials;
  for (const toml::node* node : table.list("trial")) trials.push_back(read_trial(*node, exercise));
  // The first trial is the one tried at most sizes, so it must have no fixed size.
  std::stable_partition(trials.begin(), trials.end(),
                        [](const Trial& trial) { return trial.values.empty(); });
  if (trials.empty() || !trials.front().values.empty()) {
    read_bounds(table, exercise, *trials.insert(trials.begin(), Trial{}));
  }
}

void read_machine(const Table& table, Exercise& exercise) {
  std::string model = "EREW";
  table.read("model", model);
  try {
    exercise.model = inputs::parse_model_name(model);
  } catch (const std::invalid_argument& fault) {
    fail(table.place_of("model"), fmt::format("`model`: {}", fault.what()));
  }
  exercise.garbage = table.choice("memory", {"zero", "garbage"}) == 1;
  table.read("only_processors_write", exercise.only_processors_write);
  table.read("at_most_p_processors", exercise.at_most_p_processors);
  for (const toml::node* node : table.list("allow")) {
    require_known(*node, "library program", exercise.allowed.emplace_back(text_of(*node, "allow")),
                  library_names());
  }
}

void read_sizes(const Table& table, Exercise& exercise) {
  exercise.size = table.choice("size", {"n", "P"}) == 0 ? "n" : "P";
  table.read("smallest", exercise.smallest, 0, 64);
  // Growth cannot be told from fewer than seven doublings.
  table.read("largest", exercise.largest, 128 * std::max<std::int64_t>(1, exercise.smallest), 1 << 20);
  table.read("powers_of_two", exercise.powers_of_two);
  table.read("seed", exercise.seed, 0, 1'000'000'000);
}

void read_costs(const Table& table, Exercise& exercise) {
  table.read("work", exercise.work);
  table.read("span", exercise.span);
  exercise.least_span = read_bound(table, "least_span", "", exercise.size);
  if (const toml::node* node = table.find("points")) {
    const Table points(*node, "[points] key", {kCriterionNames.begin(), kCriterionNames.end()});
    for (const Criterion criterion : kCriteria) {
      points.read(kCriterionNames[criterion], exercise.points[criterion], 0, 1000);
    }
  }
}

const std::string& required_file(const Files& files, const std::string& name) {
  if (files.count(name) > 0) return files.at(name);
  Names others;
  for (const auto& file : files) others.push_back(file.first);
  const auto close = closest_name(name, others);
  throw ExerciseError(fmt::format("there is no {}{}", name, close ? "; rename " + printable(*close) : ""));
}

toml::table parse_toml(const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const bool has_curly_quotes =
        text.find("= “") != std::string::npos || text.find("= ‘") != std::string::npos;
    throw ExerciseError(
        fmt::format("exercise.toml:{}: {}{}", error.source().begin.line, error.description(),
                    has_curly_quotes ? "; TOML needs straight quotes, and not curly ones" : ""));
  }
}

}  // namespace

Exercise read_exercise(std::string name, Files files) {
  for (auto& file : files) {
    // The parser judges a program, whose comments may hold any byte.
    if (!file.first.ends_with(".pram")) require_utf8(printable(file.first), file.second);
    file.second = plain_text(file.second);
  }
  const toml::table root = parse_toml(required_file(files, "exercise.toml"));
  const Table table(root, "key",
                    {"title", "order", "hints", "model", "memory", "allow", "only_processors_write",
                     "at_most_p_processors", "work", "span", "least_span", "points", "size", "smallest",
                     "largest", "powers_of_two", "seed", "operators", "trial"});
  Exercise exercise;
  exercise.title = exercise.name = std::move(name);
  exercise.statement = required_file(files, "statement.md");
  exercise.starter = required_file(files, "starter.pram");
  table.read("title", exercise.title);
  table.read("order", exercise.order, 0, 1'000'000);
  for (const toml::node* node : table.list("hints")) exercise.hints.push_back(text_of(*node, "hints"));
  for (const toml::node* node : table.list("operators")) add_operators(*node, exercise.operators);
  read_machine(table, exercise);
  read_sizes(table, exercise);
  read_costs(table, exercise);
  read_trials(table, exercise);
  exercise.files = std::move(files);
  return exercise;
}

}  // namespace pram::classroom
